"""`tutor score`: score a table of answers."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli._options import FILE, table_options
from tutor.cli._output import stdout_is_a_file
from tutor.cli._progress import terminal_progress
from tutor.errors import TutorError

if TYPE_CHECKING:
    from tutor.files.tables import TableFormat

FORMATS: "dict[str, TableFormat]" = {".tsv": "tsv", ".xlsx": "xlsx"}


@click.command("score")
@table_options
@click.option("--matcher", metavar="NAME", help="The matcher.  [default: the script's own, or semantic]")
@click.option("--marks", type=FILE, help="Your own marks to learn from: question_id, answer, mark (0 to 1).")
@click.option("--threshold", type=click.FloatRange(0, 1), help="Replaces the matcher's own threshold.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="A .csv, .tsv or .xlsx file to write.  [default: CSV on stdout]",
)
def command(questions: Path, answers: Path, out: Path | None, **options: Any) -> None:
    """Score a table of answers.

    QUESTIONS is a curriculum script, or a table with question_id, question and reference. ANSWERS is a table
    with question_id and answer. Its rows come back in order with score (0 to 1), verdict, compatibility and
    coverage added.

    \b
    Example:
      tutor score questions.csv answers.csv --out scored.xlsx
    """
    from tutor.files.output import write_whole
    from tutor.files.tables import write_table
    from tutor.lab.scoring import score_table

    if out:
        _check_destination(out, [questions, answers, options["marks"]])
    with terminal_progress() as progress:
        scored = score_table(questions, answers, progress=progress, **options)
    if scored.usage:
        click.echo(scored.usage, err=True)
    format = FORMATS.get(out.suffix.lower(), "csv") if out else "csv"
    data = write_table(
        scored.columns, scored.rows, format, bom="if needed" if out or stdout_is_a_file() else False
    )
    if out:
        write_whole({out: data})
        click.echo(f"Scored {len(scored.assessments):,} answers into {out}.", err=True)
    else:
        click.echo(data, nl=False)


def _check_destination(out: Path, inputs: list[Path | None]) -> None:
    """Refuse an output file that cannot be used, before the slow work of scoring begins."""
    if out.exists() and any(each and out.samefile(each) for each in inputs):
        raise TutorError(f"{out}: the scores would overwrite this input. Choose another name for --out.")
    if out.suffix.lower() in (".xls", ".xlsm", ".ods", ".json", ".parquet"):
        raise TutorError(f"{out}: scores are written as .csv, .tsv or .xlsx.")
    out.parent.mkdir(parents=True, exist_ok=True)
