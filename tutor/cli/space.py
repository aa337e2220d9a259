"""`tutor space`: build a semantic space and look into it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli._experiments import EXPERIMENTS
from tutor.cli._options import FILE, FILE_OR_FOLDER, FOLDER, space_options
from tutor.cli._output import stdout_is_a_file
from tutor.cli._progress import terminal_progress
from tutor.errors import TutorError
from tutor.lsa.settings import DEFAULT_SETTINGS, SpaceSettings

if TYPE_CHECKING:
    from tutor.lsa.space import Space

_space = click.argument("folder", metavar="DIR", type=FOLDER)
_as_words = click.option("--words", is_flag=True, help="Compare as words (rows of U S), as `neighbors` does.")


@click.group("space", commands=EXPERIMENTS)
def command() -> None:
    """Build a semantic space, look into it and test it.

    \b
    Example:
      tutor space build readings/ --out my-space
      tutor space neighbors my-space memory
    """


@command.command(context_settings={"show_default": True})
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=FILE_OR_FOLDER)
@click.option("--out", metavar="DIR", required=True, type=Path, help="A new folder, or a space to replace.")
@space_options
@click.option("--stop-list/--no-stop-list", default=True, help="Leave out words such as 'the' and 'of'.")
@click.option(
    "--seed", type=click.IntRange(0), default=DEFAULT_SETTINGS.seed, help="Fixes the SVD's random start."
)
def build(paths: tuple[Path, ...], out: Path, **choices: Any) -> None:
    """Build a space from files or folders.

    Each paragraph is a document. With no PATH, the corpus is the bundled primer on computers.

    \b
    Example:
      tutor space build readings/ notes.pdf --out my-space --dims 300
    """
    from tutor.files.corpus import bundled_corpus, read_corpus
    from tutor.lsa.build import build_space
    from tutor.lsa.store import check_destination, save_space

    settings = SpaceSettings(**choices)
    check_destination(out)
    with terminal_progress() as progress:
        space = build_space(read_corpus(paths, progress) if paths else bundled_corpus(), settings, progress)
    if not space.dims:
        raise TutorError(
            "The corpus is too small for a space, which needs words that are in two paragraphs or more but "
            "not evenly in all. Add text, or put blank lines between its paragraphs."
        )
    save_space(space, out)
    size = f"{len(space.passages):,} documents, {len(space.terms):,} terms, {space.dims} dimensions"
    click.echo(f"Saved {out}: {size}{' (all that it supports)' * (space.dims < settings.dims)}.", err=True)


@command.command()
@_space
@click.argument("text")
@click.argument("others", metavar="TEXT...", nargs=-1, required=True)
@_as_words
def compare(folder: Path, text: str, others: tuple[str, ...], words: bool) -> None:
    """Print the cosine of the first text with each of the others.

    \b
    Example:
      tutor space compare my-space "RAM is fast" "Memory is quick"
    """
    from tutor.lab.spaces.explorer import one_to_many

    for cosine in one_to_many(_open(folder, [text, *others]), text, others, as_words=words):
        click.echo(_cosine(cosine))


@command.command()
@_space
@click.argument("text")
@click.option("-n", "--count", type=click.IntRange(1), default=10, show_default=True, help="How many terms.")
def neighbors(folder: Path, text: str, count: int) -> None:
    """Print the terms nearest to a word or a text.

    \b
    Example:
      tutor space neighbors my-space memory -n 20
    """
    for term, cosine in _found(_open(folder, [text]).neighbors(text, count)):
        click.echo(f"{term}\t{_cosine(cosine)}")


@command.command()
@_space
@click.argument("text")
@click.option(
    "-n", "--count", type=click.IntRange(1), default=5, show_default=True, help="How many paragraphs."
)
def passages(folder: Path, text: str, count: int) -> None:
    """Print the corpus's paragraphs nearest to a text.

    \b
    Example:
      tutor space passages my-space "why does RAM need power"
    """
    from tutor.lab.spaces.explorer import nearest_passages

    for passage in _found(nearest_passages(_open(folder, [text]), text, count)):
        click.echo(f"{_cosine(passage.cosine)}\t{' '.join(passage.text.split())}")


@command.command()
@_space
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@_as_words
def matrix(folder: Path, texts: tuple[str, ...], words: bool) -> None:
    """Print the cosine of each text with each, as CSV.

    \b
    Example:
      tutor space matrix my-space memory disk router --words
    """
    from tutor.files.tables import write_table
    from tutor.lab.spaces.explorer import similarity_matrix

    cosines = similarity_matrix(_open(folder, texts), texts, as_words=words).round(4) + 0.0
    rows = [[text, *row] for text, row in zip(texts, cosines.tolist(), strict=True)]
    click.echo(
        write_table(["text", *texts], rows, "csv", bom="if needed" if stdout_is_a_file() else False), nl=False
    )


@command.command()
@_space
@click.argument("file", type=FILE)
def coherence(folder: Path, file: Path) -> None:
    """Measure the coherence of a document.

    This prints each sentence's cosine with the one before, and then their mean.

    \b
    Example:
      tutor space coherence my-space essay.docx
    """
    from tutor.files.corpus import read_corpus
    from tutor.lab.spaces import explorer

    result = explorer.coherence(_open(folder, []), "\n\n".join(read_corpus([file])))
    if result.mean is None:
        raise TutorError(f"{file}: coherence needs two sentences with words that the space knows.")
    for link in result.links:
        click.echo(f"{'' if link.cosine is None else _cosine(link.cosine)}\t{link.sentence}")
    click.echo(f"{_cosine(result.mean)}\t(mean)")


def _open(folder: Path, texts: Iterable[str]) -> "Space":
    """Load a space, and say which words of the texts it will ignore."""
    from tutor.lab.spaces.explorer import unknown_words
    from tutor.lsa.store import load_space

    space = load_space(folder)
    if unknown := unknown_words(space, " ".join(texts)):
        click.echo(f"Not in this space, so ignored: {', '.join(unknown)}", err=True)
    return space


def _found(results: list[Any]) -> list[Any]:
    if not results:
        raise TutorError("Nothing is near this text: it has no word that the space knows.")
    return results


def _cosine(value: float) -> str:
    return f"{value:z.4f}"
