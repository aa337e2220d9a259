"""`tutor curriculum`: check, store, print, convert and draft curriculum scripts."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli._options import FILE

if TYPE_CHECKING:
    from tutor.script.checks import Flaw
    from tutor.script.model import Course


@click.group("curriculum")
def command() -> None:
    """Check, store, print, convert and draft course scripts.

    \b
    Example:
      tutor curriculum check course.yaml
    """


@command.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """Validate a script and its reading. Nothing is stored.

    \b
    Example:
      tutor curriculum check course.yaml
    """
    from tutor.script.reading import read_reading

    course = _checked(file)
    read_reading(course, file.parent)
    click.echo(f"{file} is valid: {_size(course)}.", err=True)


@command.command()
@click.argument("file", type=FILE)
def load(file: Path) -> None:
    """Store a script as a new version of its course.

    \b
    Example:
      tutor curriculum load course.yaml
    """
    from tutor.classroom.courses import load_script
    from tutor.classroom.installation import open_installation

    course = _checked(file)
    version = load_script(open_installation(), file)
    click.echo(f"Stored version {version.number} of {course.course}: {_size(course)}.", err=True)
    if not course.open:
        click.echo(
            "Guests cannot see it. To let them, add `open: true` to the script and load it again.", err=True
        )


@command.command()
@click.argument("course")
def export(course: str) -> None:
    """Print the latest version of a stored course as YAML.

    \b
    Example:
      tutor curriculum export computer-literacy > course.yaml
    """
    from tutor.classroom.courses import export_script
    from tutor.classroom.installation import open_installation

    _print(export_script(open_installation(), course))


@command.command()
@click.argument("file", type=FILE)
def convert(file: Path) -> None:
    """Print a spreadsheet, a question bank or cards as YAML.

    A bank is Moodle XML, GIFT, QTI or OpenTutor JSON. What is skipped, and what is left to finish,
    is named on stderr.

    \b
    Example:
      tutor curriculum convert bank.gift > course.yaml
    """
    from tutor.files.source import read_bytes
    from tutor.script.importers import MAX_IMPORT_BYTES, import_course

    imported = import_course(str(file), read_bytes(file, MAX_IMPORT_BYTES))
    _print(imported.course)
    for problem in imported.skipped:
        click.echo(f"Skipped: {problem}", err=True)
    for note in imported.notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Converted {_size(imported.course)}.", err=True)


@command.command()
@click.argument("file", type=FILE)
@click.option("--questions", default=10, show_default=True, help="How many questions to ask for.")
@click.option(
    "--request", "wants_request", is_flag=True, help="Print the request for a chat assistant instead."
)
@click.option(
    "--reply", "reply_files", type=FILE, multiple=True, help="A chat assistant's reply. Give each in order."
)
def draft(file: Path, questions: int, wants_request: bool, reply_files: tuple[Path, ...]) -> None:
    """Have a language model draft a script from a chapter.

    The script is printed. The model is the one that an admin or TUTOR_LLM_URL names. With --request and
    --reply, none is called. What failed the checks is left out, and named on stderr.

    \b
    Example:
      tutor curriculum draft chapter.pdf > course.yaml
    """
    from tutor.cli._drafting import draft_file

    draft_file(file, questions, wants_request, reply_files)


def _checked(file: Path) -> "Course":
    """Read a script, and report the faults of its structure, its matcher and its reading all at once."""
    from tutor.script.checks import structure_problems
    from tutor.script.importers import language_notes
    from tutor.script.reading import reading_problems
    from tutor.script.yaml_io import read_script

    def flaws(course: "Course") -> list["Flaw"]:
        return structure_problems(course) + _matcher_problems(course) + reading_problems(course, file.parent)

    course = read_script(file, flaws)
    for note in language_notes(course):
        click.echo(f"Note: {note}", err=True)
    return course


def _matcher_problems(course: "Course") -> list["Flaw"]:
    from tutor.matchers.registry import matcher_names
    from tutor.script.checks import Flaw

    name = course.settings.matcher
    if name is None or name in matcher_names():
        return []
    return [
        Flaw(
            ("settings", "matcher"),
            f"There is no matcher {name!r}. Choose from: {', '.join(matcher_names())}.",
        )
    ]


def _print(course: "Course") -> None:
    from tutor.script.yaml_io import dump_script

    # As bytes, it is UTF-8 whatever the console's encoding.
    click.echo(dump_script(course).encode(), nl=False)


def _size(course: "Course") -> str:
    counts = {
        "topic": len(course.topics),
        "question": len(course.questions),
        "expectation": sum(len(question.expectations) for question in course.questions),
    }
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
