"""A figure for each experiment."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import NullLocator, PercentFormatter

from tutor.lab.report.canvas import COLOURS, MARKERS, WIDTH_IN_INCHES, panels
from tutor.lab.report.wording import decimal
from tutor.lab.spaces.dimensions import DimensionPoint
from tutor.lab.spaces.learning_grid import Average, GridCell
from tutor.lab.spaces.learning_model import LearningModel
from tutor.lab.spaces.word_tests import PairResult, SynonymResult


def plot_synonyms(result: SynonymResult) -> Canvas:
    canvas, (axes,) = panels(1, 3.6)
    known = [each.cosines for each in result.items if each.known]
    right, wrong = [own[0] for own in known], [cosine for own in known for cosine in own[1:]]
    edges = np.linspace(min([-0.2, *right, *wrong]), 1, 31).tolist()
    for cosines, label, colour in (
        (wrong, "Wrong choices", COLOURS[1]),
        (right, "Right choices", COLOURS[0]),
    ):
        shares = np.full(len(cosines), 1 / max(len(cosines), 1))
        axes.hist(
            cosines, edges, weights=shares, label=f"{label} ({len(cosines):,})", color=colour, alpha=0.6
        )
    axes.set(xlabel="Cosine with the stem", ylabel="Share of choices")
    axes.set_title(f"{result.accuracy:.1%} right, {result.corrected:.1%} corrected for guessing")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()
    return canvas


def plot_pairs(result: PairResult) -> Canvas:
    canvas, (axes,) = panels(1, 4.2)
    axes.scatter([pair.score for pair in result.pairs], result.cosines, s=12, color=COLOURS[0], alpha=0.5)
    axes.set(xlabel="People’s score", ylabel="Cosine")
    axes.set_title(f"Spearman’s ρ = {decimal(result.spearman)} over {len(result.pairs):,} pairs")
    return canvas


def plot_dimensions(points: Sequence[DimensionPoint]) -> Canvas:
    canvas, (axes,) = panels(1, 4)
    dims = [point.dims for point in points if point.dims is not None]
    places = np.array([*dims, 3 * dims[-1]])
    corrected = np.array([point.result.corrected for point in points])
    margins = np.array([1.96 * (p.result.standard_error or 0) / (1 - p.result.chance) for p in points])
    low, high = corrected - margins, corrected + margins
    axes.fill_between(
        dims, low[:-1], high[:-1], color=COLOURS[0], alpha=0.15, linewidth=0, label="95% interval"
    )
    axes.plot(dims, corrected[:-1], marker="o", color=COLOURS[0])
    axes.errorbar(places[-1], corrected[-1], margins[-1], marker="s", color=COLOURS[1], capsize=3)
    ticks = [
        tick for tick in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if dims[0] <= tick <= dims[-1]
    ] or dims
    _log_ticks(axes, [*ticks, places[-1]], [*map(str, ticks), "No reduction"])
    axes.set(xlabel="Dimensions", ylabel="Right, corrected for guessing")
    axes.set_title(f"The synonym test, {len(points[0].result.items):,} items")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="upper left")
    return canvas


def plot_learning(cells: Sequence[GridCell], models: Mapping[Average, LearningModel]) -> Canvas:
    canvas = Canvas(figsize=(WIDTH_IN_INCHES, 4.4), layout="constrained")
    for at, (average, model) in enumerate(models.items(), 1):
        axes = canvas.add_subplot(1, len(models), at)
        _learning_panel(axes, cells, average, model)
    keys, labels = canvas.axes[0].get_legend_handles_labels()
    canvas.legend(keys, labels, loc="outside lower center", ncols=5, title="Documents that hold the word")
    return canvas


def _learning_panel(axes: Axes, cells: Sequence[GridCell], average: Average, model: LearningModel) -> None:
    for at, contexts in enumerate(sorted({cell.contexts for cell in cells})):
        own = [cell for cell in cells if cell.contexts == contexts]
        totals, achieved = [cell.total for cell in own], [cell.achieved for cell in own]
        label = f"S = {contexts}" + f" ({achieved[-1]:.0f} achieved)" * (achieved[-1] < contexts - 0.5)
        colour, marker = COLOURS[at % len(COLOURS)], MARKERS[at % len(MARKERS)]
        axes.plot(totals, [cell.z(average) for cell in own], marker, color=colour, label=label)
        axes.plot(totals, model.z(totals, achieved), color=colour, linewidth=1)
    ticks = sorted({cell.total for cell in cells})
    _log_ticks(axes, ticks, [f"{tick:,}" for tick in ticks])
    axes.tick_params(axis="x", labelrotation=35)
    axes.set(xlabel="All documents, T", ylabel=f"{average.capitalize()} z")
    axes.set_title(f"{average.capitalize()}s, with the fitted model (r = {decimal(model.r)})")


def _log_ticks(axes: Axes, places: Sequence[float], labels: Sequence[str]) -> None:
    axes.set_xscale("log")
    axes.set_xticks(places, labels)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(axis="y")
