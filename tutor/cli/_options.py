"""Arguments and options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from tutor.lsa.settings import DEFAULT_SETTINGS, MAX_DIMS, WEIGHTINGS

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
OUT_FOLDER = click.Path(file_okay=False, path_type=Path)


def pairs(_context: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    """Parse the values of a repeated NAME=VALUE option."""
    parts = [each.partition("=") for each in given]
    if not all(name.strip() and value.strip() for name, _, value in parts):
        raise click.BadParameter(f"write it as {getattr(option, 'metavar', '')}.")
    return {name.strip(): value.strip() for name, _, value in parts}


def commas(text: str | None) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, (text or "").split(","))))


def table_options(command: Command) -> Command:
    options = [
        click.argument("questions", type=FILE),
        click.argument("answers", type=FILE),
        click.option(
            "--corpus",
            type=FILE_OR_FOLDER,
            multiple=True,
            help="A file or folder to build the space from; may be repeated.  [default: the bundled primer]",
        ),
        click.option("--space", type=FOLDER, help="A space made by `tutor space build`, used as it is."),
        column_options,
    ]
    return _with(options, command)


def space_options(command: Command) -> Command:
    options = [
        click.option(
            "--dims",
            type=click.IntRange(1, MAX_DIMS),
            default=DEFAULT_SETTINGS.dims,
            show_default=True,
            help="The number of dimensions of the space.",
        ),
        click.option(
            "--weighting",
            type=click.Choice(WEIGHTINGS),
            default=DEFAULT_SETTINGS.weighting,
            show_default=True,
            help="How the space weights its counts of words. 1997 is as Landauer and Dumais did.",
        ),
        click.option("--stem", is_flag=True, help="Count the forms of a word as one term of the space."),
    ]
    return _with(options, command)


def column_options(command: Command) -> Command:
    options = [
        click.option(
            "--question-column",
            "question_columns",
            metavar="STANDARD=YOURS",
            multiple=True,
            callback=pairs,
            help="Another name for a column of QUESTIONS, as in reference='Model answer'.",
        ),
        click.option(
            "--answer-column",
            "answer_columns",
            metavar="STANDARD=YOURS",
            multiple=True,
            callback=pairs,
            help="Another name for a column of ANSWERS, as in answer=Response.",
        ),
    ]
    return _with(options, command)


def _with(options: Sequence[Callable[[Command], Command]], command: Command) -> Command:
    for option in reversed(options):
        command = option(command)
    return command
