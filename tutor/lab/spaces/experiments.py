"""Each experiment from a space and a file to its figures, tables and plot."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, dataclass, fields
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tutor.errors import TutorError
from tutor.files.output import write_whole
from tutor.files.tables import write_table
from tutor.files.tables.writer import HeaderAndRows
from tutor.lab.spaces.dimensions import dimension_curve
from tutor.lab.spaces.learning_grid import AVERAGES, CONTEXTS, grid_cells, learning_trials
from tutor.lab.spaces.word_tests import (
    SynonymResult,
    pair_test,
    read_synonym_items,
    read_word_pairs,
    synonym_test,
)
from tutor.lsa.space import Space
from tutor.progress import Progress, no_progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@dataclass(frozen=True)
class ExperimentResult:
    """This holds an experiment's figures and tables, and the function that draws its plot."""

    name: str
    space: Space
    figures: dict[str, Any]
    tables: dict[str, HeaderAndRows]
    plot: "Callable[[], Canvas]"

    def as_json(self) -> str:
        """Serialise the figures, with the space and the release that they depend on."""
        space = {"id": self.space.id, "corpus_hash": self.space.corpus_hash, **asdict(self.space.settings)}
        return json.dumps({**self.figures, "space": space, "version": version("latent-tutor")}, indent=2)

    def save(self, folder: Path | str) -> None:
        """Write NAME.json, NAME.svg, NAME.png and each table as CSV."""
        from tutor.lab.report.canvas import render

        chart = render(self.plot)
        files = {
            f"{name}.csv": write_table(*rows, "csv", bom="if needed") for name, rows in self.tables.items()
        }
        files |= {f"{self.name}.svg": chart.svg, f"{self.name}.png": chart.png}
        files[f"{self.name}.json"] = self.as_json().encode()
        write_whole({Path(folder, name): data for name, data in files.items()})


def run_synonyms(space: Space, items: Path | str, *, reduced: bool = True) -> ExperimentResult:
    r"""Take a multiple-choice synonym test, as Landauer and Dumais (1997) did with the TOEFL's.

    Args:
        space: The space that answers each item with the choice nearest to its stem.
        items: A table with `stem`, `choice_1`, `choice_2` and so on, and `answer`.
        reduced: False compares the words without the SVD.

    Example:
        >>> from pathlib import Path
        >>> from tutor.lsa.build import build_space
        >>> space = build_space(["Cats are felines.", "Felines are cats.", "Dogs bark.", "Dogs bark."])
        >>> _ = Path("items.csv").write_text("stem,choice_1,choice_2,answer\ncats,dogs,felines,felines")
        >>> figures = run_synonyms(space, "items.csv").figures
        >>> figures["accuracy"], figures["chance"]
        (1.0, 0.5)
    """
    result = synonym_test(space, read_synonym_items(items), reduced=reduced)
    figures = {**_scores(result), "items": len(result.items), "reduced": reduced}
    figures["unknown"] = sum(not each.known for each in result.items)
    rows = [(e.item.stem, e.item.answer, int(e.known), e.cosines[0], e.credit, e.z) for e in result.items]
    tables: dict[str, HeaderAndRows] = {
        "synonyms-items": (("stem", "answer", "known", "cosine", "credit", "z"), rows)
    }
    return ExperimentResult("synonyms", space, figures, tables, lambda: _plots().plot_synonyms(result))


def run_pairs(space: Space, pairs: Path | str, *, reduced: bool = True) -> ExperimentResult:
    r"""Correlate the cosines of word pairs with people's scores of their similarity.

    Args:
        space: The space. A pair with a word that it lacks is left out.
        pairs: A table with `word_1`, `word_2` and `score`.
        reduced: False compares the words without the SVD.

    Example:
        >>> from pathlib import Path
        >>> from tutor.lsa.build import build_space
        >>> space = build_space(["Cats are felines.", "Felines are cats.", "Dogs bark.", "Dogs bark."])
        >>> _ = Path("pairs.csv").write_text("word_1,word_2,score\ncats,felines,9\ncats,bark,1\nemus,dogs,2")
        >>> figures = run_pairs(space, "pairs.csv").figures
        >>> figures["spearman"], figures["pairs"], figures["unknown"]
        (1.0, 2, 1)
    """
    result = pair_test(space, read_word_pairs(pairs), reduced=reduced)
    figures = {"spearman": result.spearman, "pearson": result.pearson, "pairs": len(result.pairs)}
    figures |= {"unknown": result.unknown, "reduced": reduced}
    rows = [(*astuple(pair), cosine) for pair, cosine in zip(result.pairs, result.cosines, strict=True)]
    tables: dict[str, HeaderAndRows] = {"pairs-cosines": (("word_1", "word_2", "score", "cosine"), rows)}
    return ExperimentResult("pairs", space, figures, tables, lambda: _plots().plot_pairs(result))


def run_dimensions(
    space: Space, items: Path | str, steps: Sequence[int] = (), progress: Progress = no_progress
) -> ExperimentResult:
    r"""Take a synonym test at each number of dimensions and with no reduction (Landauer and Dumais 1997).

    Args:
        space: The space, which is truncated for each step.
        items: The table that `run_synonyms` takes.
        steps: The numbers of dimensions. The default runs from 2 to all that the space has.

    Example:
        >>> from pathlib import Path
        >>> from tutor.lsa.build import build_space
        >>> space = build_space(["Cats are felines.", "Felines are cats.", "Dogs bark.", "Dogs bark."])
        >>> _ = Path("items.csv").write_text("stem,choice_1,choice_2,answer\ncats,dogs,felines,felines")
        >>> curve = run_dimensions(space, "items.csv", steps=[2]).figures["curve"]
        >>> [(point["dims"], point["accuracy"]) for point in curve]
        [(2, 1.0), (None, 1.0)]
    """
    if not space.dims:
        raise TutorError("This space has no dimensions: its corpus is too small.")
    points = dimension_curve(space, read_synonym_items(items), steps, progress)
    curve = [{"dims": point.dims, **_scores(point.result)} for point in points]
    tables: dict[str, HeaderAndRows] = {
        "dimensions-curve": (list(curve[0]), [list(each.values()) for each in curve])
    }
    return ExperimentResult(
        "dimensions", space, {"curve": curve}, tables, lambda: _plots().plot_dimensions(points)
    )


def run_learning(
    space: Space,
    items: Path | str,
    *,
    totals: Sequence[int] = (),
    contexts: Sequence[int] = CONTEXTS,
    sets: int = 4,
    seed: int = 0,
    progress: Progress = no_progress,
) -> ExperimentResult:
    r"""Measure how much of a word's meaning comes from its own contexts, and how much from all other text.

    This is the simulation of vocabulary learning of Landauer and Dumais (1997). It rebuilds the space for
    each set of items, total and number of contexts, and fits z = a log(bT) log(cS) to the results.

    Args:
        space: The space whose corpus and settings are used.
        items: The table that `run_synonyms` takes, with three choices or more.
        totals: The sizes T of corpus, in documents. The default is five, from a twelfth of it to all.
        contexts: The numbers S of documents that hold the word being learned.
        sets: The most sets of items to test.
        seed: The seed of the samples of items and documents.

    Example:
        >>> from pathlib import Path
        >>> from tutor.files.corpus import bundled_corpus
        >>> from tutor.lsa.build import build_space
        >>> from tutor.lsa.space import SpaceSettings
        >>> space = build_space(bundled_corpus(), SpaceSettings(dims=20))
        >>> rows = "stem,choice_1,choice_2,choice_3,answer\npicture,image,fan,printer,image"
        >>> _ = Path("items.csv").write_text(rows)
        >>> result = run_learning(space, "items.csv", totals=[200, 300], contexts=[2, 4])
        >>> [(cell["total"], cell["contexts"]) for cell in result.figures["cells"]]
        [(200, 2), (200, 4), (300, 2), (300, 4)]
    """
    # SciPy's optimizer is slow to import, and only this experiment needs it.
    from tutor.lab.spaces.learning_model import PAPER_MODEL, fit_learning_model, learning_rate, word_shares

    read = read_synonym_items(items)
    trials = learning_trials(
        space, read, totals=totals, contexts=contexts, sets=sets, seed=seed, progress=progress
    )
    cells, shares = grid_cells(trials), word_shares(space)
    models = {average: fit_learning_model(cells, average) for average in AVERAGES}
    figures = {
        "fits": {
            name: asdict(model) | asdict(learning_rate(model, shares)) for name, model in models.items()
        },
        "rate_by_the_papers_model": asdict(learning_rate(PAPER_MODEL, shares)),
        "cells": [asdict(cell) for cell in cells],
        "sets": sets,
        "seed": seed,
    }
    tables = {"learning-grid": _rows(cells), "learning-trials": _rows(trials)}
    return ExperimentResult("learning", space, figures, tables, lambda: _plots().plot_learning(cells, models))


def _scores(result: SynonymResult) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(result) if field.name != "items"}


def _rows(records: Sequence[Any]) -> HeaderAndRows:
    return [field.name for field in fields(records[0])], [astuple(record) for record in records]


def _plots() -> ModuleType:
    """Import the plots only when one is wanted, since Matplotlib is slow to load."""
    from tutor.lab.spaces import plots

    return plots
