from pathlib import Path

import click

from tutor.cli._lab_options import FOLDER


@click.command("apply-threshold")
@click.argument("report", type=FOLDER)
@click.argument("course")
@click.option(
    "--matcher", metavar="NAME", required=True, help="One of the matchers that the report compared."
)
def command(report: Path, course: str, matcher: str) -> None:
    """Have a course use a matcher at the threshold that a comparison suggests.

    REPORT is a folder that `tutor evaluate` wrote. The course gets a new version. Dialogues that have begun
    finish on the old one.

    \b
    Example:
      tutor apply-threshold report computer-literacy --matcher lsa
    """
    from sqlalchemy import select

    from tutor.classroom.courses import export_script
    from tutor.classroom.installation import open_installation
    from tutor.lab.comparison.study import PAPER_MATCHERS
    from tutor.lab.thresholds import NOT_FOR_GRADING, apply_threshold, suggested_threshold
    from tutor.storage.models.courses import Course

    threshold = suggested_threshold(report, matcher)
    installation = open_installation()
    before = export_script(installation, course).settings
    with installation.database.writing() as session:
        stored = session.scalars(select(Course).where(Course.slug == course)).one()
        number = apply_threshold(session, stored, matcher, threshold).number
    old = "its own threshold" if before.threshold is None else f"{before.threshold:g}"
    click.echo(
        f"Version {number} of {course} uses {matcher} at the threshold {threshold:g}. "
        f"Before, it used {before.matcher_in_use} at {old}.",
        err=True,
    )
    if matcher in PAPER_MATCHERS:
        click.echo(NOT_FOR_GRADING, err=True)
