"""`tutor apply-threshold`: give a course the threshold that a comparison suggests."""

from pathlib import Path

import click

from tutor.cli._options import FOLDER


@click.command("apply-threshold")
@click.argument("report", type=FOLDER)
@click.argument("course")
@click.option(
    "--matcher", metavar="NAME", required=True, help="One of the matchers that the report compared."
)
def command(report: Path, course: str, matcher: str) -> None:
    """Give a course a matcher and its suggested threshold.

    REPORT is a folder that `tutor evaluate` wrote, and COURSE is a course's id. The course gets a new
    version, and dialogues that have begun finish on the old one. Nothing changes if the matcher's scores did
    not clearly rise with the ratings.

    \b
    Example:
      tutor apply-threshold report computer-literacy --matcher semantic
    """
    from sqlalchemy import select

    from tutor.classroom.courses import export_script
    from tutor.classroom.installation import open_installation
    from tutor.files.source import read_bytes
    from tutor.lab import thresholds
    from tutor.lab.comparison.results import METRICS_FILE
    from tutor.lab.comparison.study import PAPER_MATCHERS
    from tutor.lab.dataset import InputFile
    from tutor.storage.models.courses import StoredCourse

    file = report / METRICS_FILE
    curves = thresholds.read_curves(InputFile(str(file), read_bytes(file, thresholds.MAX_METRICS_BYTES)))
    threshold = thresholds.suggested_threshold(curves, matcher)
    installation = open_installation()
    before = export_script(installation, course).settings
    with installation.database.writing() as session:
        stored = session.scalars(select(StoredCourse).where(StoredCourse.slug == course)).one()
        number = thresholds.apply_threshold(session, stored, matcher, threshold).number
    old = "its own threshold" if before.threshold is None else f"{before.threshold:g}"
    click.echo(
        f"Version {number} of {course} uses {matcher} at the threshold {threshold:g}. "
        f"Before, it used {before.matcher_in_use} at {old}.",
        err=True,
    )
    if matcher in PAPER_MATCHERS:
        click.echo(thresholds.NOT_FOR_GRADING, err=True)
