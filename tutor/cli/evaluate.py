"""`tutor evaluate`: compare matchers with human ratings."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tutor.cli._options import OUT_FOLDER, Command, commas, pairs, space_options, table_options
from tutor.cli._study import run_study
from tutor.errors import TutorError
from tutor.lsa.settings import SpaceSettings, Weighting


def _lists(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for each in given for name in commas(each)))


def _list_option(*names: str, metavar: str, help: str) -> Callable[[Command], Command]:
    """Return an option that takes a list, with commas or by being repeated."""
    return click.option(*names, metavar=metavar, multiple=True, callback=_lists, help=help)


@click.command("evaluate")
@table_options
@click.option("--out", required=True, type=OUT_FOLDER, help="The folder for the report.")
@_list_option("--raters", metavar="A,B", help="The columns of ratings.  [default: rater_*]")
@_list_option(
    "--matcher",
    "matchers",
    metavar="NAME",
    help="A matcher to compare; may be repeated.  "
    "[default: semantic, lexical, lsa, vectors, keyword-weighted and keyword]",
)
@click.option(
    "--rater-group",
    "groups",
    metavar="NAME=A,B",
    multiple=True,
    callback=pairs,
    help="A group of raters, such as the experts; may be repeated.",
)
@click.option("--scale", type=(float, float), metavar="LOW HIGH", help="The ends of the raters' scale.")
@_list_option("--labels", metavar="WORST,...,BEST", help="The raters' labels in order, if they are words.")
@_list_option("--outside", metavar="COLUMN", help="A column of scores made elsewhere, to compete too.")
@_list_option("--group-by", metavar="COLUMN", help="Also report agreement for each value of this column.")
@click.option(
    "--split", metavar="COLUMN", help="A column that says train or test. Only the test rows are reported."
)
@click.option(
    "--sweep",
    "sweeps",
    metavar="NAME[=A,B]",
    multiple=True,
    help="Vary dimensions, corpus, weighting, stemming or marks, over these values or usual ones.",
)
@space_options
@click.option("--resamples", type=int, help="Bootstrap resamples of the questions.  [default: 2000]")
@click.option("--seed", type=int, help="For the folds, the bootstrap and the sweeps.  [default: 0]")
@click.option("--title", help="The report's heading.")
def command(
    out: Path,
    groups: dict[str, str],
    sweeps: tuple[str, ...],
    dims: int,
    weighting: Weighting,
    stem: bool,
    **options: Any,
) -> None:
    """Compare matchers with human ratings.

    QUESTIONS is a curriculum script, or a table with question_id, question and reference. ANSWERS is a table
    with question_id, answer and a column for each rater. Writes report.html, metrics.json and curves.csv,
    with figures, tables and a record for `tutor rerun`.

    \b
    Example:
      tutor example first-try
      tutor evaluate first-try/questions.yaml first-try/answers.csv --out report
    """
    from tutor.lab.comparison.study import Study

    settings = {
        **{name: value for name, value in options.items() if value not in (None, ())},
        "rater_groups": {name: commas(members) for name, members in groups.items()},
        "space_settings": SpaceSettings(dims=dims, weighting=weighting, stem=stem),
        "sweeps": dict(map(_sweep, sweeps)),
    }
    run_study(Study.model_validate(settings), out)


def _sweep(text: str) -> tuple[str, tuple[Any, ...]]:
    from tutor.lab.comparison.study import USUAL_SWEEPS

    name, _, values = text.partition("=")
    name = {"dims": "dimensions", "stem": "stemming"}.get(name, name)
    if name not in USUAL_SWEEPS:
        raise TutorError(f"There is no sweep {name!r}. Choose from {', '.join(USUAL_SWEEPS)}.")
    return name, commas(values) or USUAL_SWEEPS[name]
