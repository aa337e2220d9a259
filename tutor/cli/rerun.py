"""`tutor rerun`: repeat a comparison from its record."""

from pathlib import Path
from typing import Any

import click

from tutor.cli._options import FILE, FILE_OR_FOLDER, FOLDER, OUT_FOLDER
from tutor.cli._study import run_study
from tutor.errors import TutorError


@click.command("rerun")
@click.argument("report", type=FILE_OR_FOLDER)
@click.option("--out", required=True, type=OUT_FOLDER, help="The folder for the new report.")
@click.option("--questions", type=FILE, help="Where the questions are now, if they have moved.")
@click.option("--answers", type=FILE, help="Where the answers are now.")
@click.option("--corpus", type=FILE_OR_FOLDER, multiple=True, help="Where the corpus is now.")
@click.option("--space", type=FOLDER, help="Where the saved space is now.")
def command(report: Path, out: Path, **moved: Any) -> None:
    """Repeat a comparison from its record.

    REPORT is a folder that `tutor evaluate` wrote, or its record.json. The data must have the recorded
    hashes. Afterwards it says whether the figures came out the same.

    \b
    Example:
      tutor rerun report --out report-again
    """
    from tutor.lab.comparison.record import StudyRecord

    record = StudyRecord.read(report)
    if out.exists() and out.samefile(report if report.is_dir() else report.parent):
        raise TutorError(
            f"{out}: the rerun would overwrite the report that it checks. Choose another folder."
        )
    study = record.study.model_copy(update={name: path for name, path in moved.items() if path})
    changes = record.changes_in(run_study(study, out, record))
    click.echo("\n".join(changes) or "The correlations and versions are the same as recorded.", err=True)
