"""The report's figures."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter

from tutor.lab.comparison.results import Figure, Findings, Slice, Sweep
from tutor.lab.comparison.study import MAJORITY_BASELINE
from tutor.lab.report.canvas import COLOURS, INK, MARKERS, MUTED, Chart, panels, render
from tutor.lab.report.wording import MEASURE_TITLES, SWEEP_TITLES, decimal

MAX_LABEL_LENGTH = 26
MIN_CHARTED = 30
"""A band with fewer answers is not drawn, as its wide interval would squash the others."""


def draw_charts(findings: Findings) -> dict[str, Chart]:
    """Draw the report's figures, keyed by names such as `agreement` and `sweep-dimensions`."""
    painter = _Painter(findings)
    drawings: dict[str, Callable[[], Canvas]] = {"agreement": painter.agreement}
    if findings.curves:
        drawings["curves"] = painter.curves
    bands = [part for part in findings.breakdowns[0].slices if part.answers >= MIN_CHARTED]
    if len(bands) > 1:
        drawings["length"] = partial(painter.breakdown, bands)
    drawings |= {f"sweep-{sweep.over}": partial(painter.sweep, sweep) for sweep in findings.sweeps}
    return {name: render(draw) for name, draw in drawings.items()}


class _Painter:
    """This draws a comparison's figures, giving each contender the same colour and marker in all of them."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._scores = [
            each for each in findings.results if each.measure == "score" and each.name != MAJORITY_BASELINE
        ]
        # A matcher keeps its look from one figure to the next.
        names = [curve.matcher for curve in findings.curves]
        names += [each.name for each in self._scores if each.kind == "outside"]
        self._looks: dict[str, dict[str, Any]] = {
            name: {"color": COLOURS[at % len(COLOURS)], "marker": MARKERS[at % len(MARKERS)]}
            for at, name in enumerate(names)
        }

    def agreement(self) -> Canvas:
        humans = self._findings.humans.one_rater
        canvas, sides = panels(1 if humans.value is None else 2, 1.25 + 0.46 * len(self._scores))
        others = {each.name: each for each in self._findings.results if each.measure == "compatibility"}
        for row, result in enumerate(self._scores):
            colour, other = self._look(result.name)["color"], others.get(result.name)
            for axes, field in zip(sides, ("pearson", "one_rater"), strict=False):
                _dot(axes, getattr(result, field), row - 0.17 * bool(other), colour, filled=True)
                if other:
                    _dot(axes, getattr(other, field), row + 0.17, colour, filled=False)
        several = len(self._findings.data.raters) > 1
        sides[0].set_title("With the raters’ mean" if several else "With the ratings")
        sides[0].set_yticks(range(len(self._scores)), [_label(each.name) for each in self._scores])
        sides[0].set_ylim(len(self._scores) - 0.5, -0.6)
        keys = [
            Line2D([], [], color=MUTED, marker="o", label="Score"),
            Line2D(
                [], [], color=MUTED, marker="o", markerfacecolor="white", linewidth=0.8, label="Compatibility"
            ),
        ]
        if humans.value is not None:
            sides[1].set_title("With one rater")
            label = f"One rater with another ({decimal(humans.value)})"
            keys.append(sides[1].axvline(humans.value, color=INK, linestyle="--", linewidth=1, label=label))
            if humans.low is not None and humans.high is not None:
                sides[1].axvspan(humans.low, humans.high, color=INK, alpha=0.07, linewidth=0)
        left, right = (
            min(0, *(each.get_xlim()[0] for each in sides)),
            max(each.get_xlim()[1] for each in sides),
        )
        for axes in sides:
            axes.set(xlim=(left, right + 0.07), xlabel="Pearson’s r")
            axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: decimal(value)))
            axes.tick_params(axis="y", length=0)
            axes.grid(axis="x")
        canvas.legend(handles=keys, loc="outside lower center", ncols=3)
        return canvas

    def curves(self) -> Canvas:
        canvas, (axes,) = panels(1, 4.4)
        for curve in self._findings.curves:
            look = self._look(curve.matcher)
            x, r = np.array([(each.threshold, each.r) for each in curve.points], float).T
            axes.plot(x, r, linewidth=1.3, markersize=3.5, label=_label(curve.matcher), **look)
            if curve.no_threshold_reason:
                continue  # Marking the top of such a curve would seem to suggest it.
            if curve.plateau:
                flat = (x >= curve.plateau[0]) & (x <= curve.plateau[1])
                axes.plot(
                    x[flat], r[flat], color=look["color"], linewidth=8, alpha=0.22, solid_capstyle="round"
                )
            elif curve.peak and curve.peak.r is not None:
                axes.plot(
                    curve.peak.threshold, curve.peak.r, "o", markersize=11, mfc="none", mec=look["color"]
                )
        humans = self._findings.humans.one_rater.value
        if humans is not None:
            axes.axhline(humans, color=INK, linestyle="--", linewidth=1, label=f"raters ({decimal(humans)})")
        axes.set(xlim=(0, 1), xlabel="Threshold", xticks=np.linspace(0, 1, 11))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: decimal(value)))
        return _finish(canvas, [axes], "Compatibility’s r with the ratings")

    def breakdown(self, slices: list[Slice]) -> Canvas:
        canvas, (axes,) = panels(1, 3.6)
        names = [each.name for each in self._scores]
        self._lines(axes, {name: [part.r["score"][name] for part in slices] for name in names})
        ticks = [f"{_label(part.value)}\nn = {part.answers:,}" for part in slices]
        axes.set_xticks(range(len(ticks)), ticks)
        return _finish(canvas, [axes], "The score’s r with the ratings")

    def sweep(self, sweep: Sweep) -> Canvas:
        canvas, sides = panels(2, 3.5)
        settings = list(dict.fromkeys(point.setting for point in sweep.points))
        for axes, measure in zip(sides, ("score", "compatibility"), strict=True):
            series: dict[str, list[Figure]] = {}
            for point in sweep.points:
                series.setdefault(point.matcher, []).append(getattr(point, measure))
            self._lines(axes, series)
            axes.set_xticks(range(len(settings)), [setting.partition(" (")[0] for setting in settings])
            axes.set(title=MEASURE_TITLES[measure], xlabel=SWEEP_TITLES[sweep.over])
        return _finish(canvas, sides, "r with the ratings")

    def _lines(self, axes: Axes, series: dict[str, list[Figure]]) -> None:
        """Plot each series, shifted a little so that the intervals do not hide each other."""
        for at, (name, figures) in enumerate(series.items()):
            value, low, high = np.array([(each.value, each.low, each.high) for each in figures], float).T
            x = np.arange(len(figures)) + (at - (len(series) - 1) / 2) * 0.05
            axes.vlines(x, low, high, color=self._look(name)["color"], alpha=0.3, linewidth=1)
            axes.plot(x, value, linewidth=1.3, label=_label(name), **self._look(name))
            axes.set_xlim(-0.4, len(figures) - 0.6)

    def _look(self, name: str) -> dict[str, Any]:
        return self._looks.get(name, {"color": MUTED, "marker": ".", "linestyle": ":"})


def _dot(axes: Axes, figure: Figure, y: float, colour: str, *, filled: bool) -> None:
    if figure.value is None:
        return
    if figure.low is not None and figure.high is not None:
        axes.plot([figure.low, figure.high], [y, y], color=colour, linewidth=1.8 if filled else 0.8)
    axes.plot(figure.value, y, "o", color=colour, markersize=6, markerfacecolor=colour if filled else "white")
    end = figure.value if figure.high is None else figure.high
    place: dict[str, Any] = {"xytext": (6, 0), "textcoords": "offset points", "va": "center_baseline"}
    place["bbox"] = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}  # The raters' line may cross it.
    axes.annotate(decimal(figure.value), (end, y), fontsize=8, color=INK if filled else MUTED, **place)


def _finish(canvas: Canvas, sides: Iterable[Axes], y_label: str) -> Canvas:
    first, *others = sides
    for axes in (first, *others):
        axes.grid(axis="y")
    low, high = first.get_ylim()
    first.set(ylabel=y_label, ylim=(max(min(low, 0), -1.02), min(max(high, 0.1) + 0.02, 1.02)))
    first.yaxis.set_major_formatter(FuncFormatter(lambda value, _: decimal(value)))
    canvas.legend(*first.get_legend_handles_labels(), loc="outside right upper")
    return canvas


def _label(text: str) -> str:
    """Make a name short and printable. Matplotlib's legend would skip one that began with an underscore."""
    printable = "".join(each if each.isprintable() else " " for each in text).lstrip("_")
    return printable if len(printable) <= MAX_LABEL_LENGTH else f"{printable[: MAX_LABEL_LENGTH - 1]}…"
