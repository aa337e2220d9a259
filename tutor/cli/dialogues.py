"""`tutor dialogues`: the dialogues of students who opted in to research."""

from collections import Counter
from pathlib import Path

import click

from tutor.cli._progress import terminal_progress
from tutor.files.output import write_whole

_OUT = click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write.  [default: stdout]",
)


@click.group("dialogues")
def command() -> None:
    """Export or re-score dialogues for research.

    Only students who opted in are included. They have pseudonyms, and names and email addresses are taken
    out of the text. Keep the output from their instructors, who could tell who took part.

    \b
    Example:
      tutor dialogues list
    """


@command.command("list")
def list_courses() -> None:
    """List the courses of the classes that allow research.

    Each line has a course's id, the number of students who take part, and its title.

    \b
    Example:
      tutor dialogues list
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.dialogue_data.shared import participants, research_courses

    with open_installation().database.reading() as session:
        courses, counts = session.scalars(research_courses(None)).all(), participants(session)
    for course in courses:
        click.echo(f"{course.slug}\t{counts.get(course.id, 0)}\t{course.title}")
    if not courses:
        click.echo("No class allows research. An instructor turns it on in the class's settings.", err=True)


@command.command()
@click.argument("course")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "datashop"]),
    default="csv",
    show_default=True,
    help="datashop is DataShop's tab-delimited import format.",
)
@_OUT
def export(course: str, kind: str, out: Path) -> None:
    """Write a course's shared turns as a table.

    COURSE is an id that `tutor dialogues list` prints.

    \b
    Example:
      tutor dialogues export computer-literacy --format datashop --out transactions.txt
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.dialogue_data.datashop import export_datashop
    from tutor.lab.dialogue_data.export import export_csv
    from tutor.lab.dialogue_data.shared import research_course

    with open_installation().database.reading() as session:
        export_turns = export_csv if kind == "csv" else export_datashop
        data = export_turns(session, research_course(session, None, course))
    _write(out, data)


@command.command()
@click.argument("course")
@click.option("--matcher", metavar="NAME", required=True, help="The matcher to try.")
@click.option(
    "--threshold", type=click.FloatRange(0, 1), help="The threshold to try.  [default: the matcher's own]"
)
@_OUT
def rescore(course: str, matcher: str, threshold: float | None, out: Path) -> None:
    """Judge a course's shared turns with another matcher.

    This writes each turn as CSV, with what the tutor would have done differently. No dialogue or grade
    changes.

    \b
    Example:
      tutor dialogues rescore computer-literacy --matcher lsa --out rescored.csv
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.dialogue_data import rescoring
    from tutor.lab.dialogue_data.shared import research_course

    installation = open_installation()
    with installation.database.reading() as session, terminal_progress() as progress:
        found = research_course(session, None, course)
        rows = [
            each.row for each in rescoring.rescore(installation, session, found, matcher, threshold, progress)
        ]
    _write(out, rescoring.rescored_csv(rows))
    tally = Counter(name for row in rows for name in row.differs.split())
    differing = ", ".join(f"{name} {tally[name]:,}" for name in rescoring.ASPECTS)
    click.echo(f"Turns: {len(rows):,}. Would have differed: {differing}.", err=True)


def _write(out: Path, data: bytes) -> None:
    if out == Path("-"):
        click.echo(data, nl=False)
    else:
        write_whole({out: data})
