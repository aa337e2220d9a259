"""Reads the files in `data/`."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

FOLDER = Path(__file__).with_name("data")


class DataFile:
    """This holds the word lists on one subject.

    A list is a string of words with spaces between them or, if it holds phrases, an array.
    """

    def __init__(self, subject: str) -> None:
        self._entries = tomllib.loads((FOLDER / f"{subject}.toml").read_text("utf-8"))

    def words(self, name: str) -> frozenset[str]:
        return frozenset(self.sequence(name))

    def sequence(self, name: str) -> tuple[str, ...]:
        """Read a list whose order matters."""
        return _listed(self._entries[name])

    def groups(self, name: str) -> list[tuple[str, ...]]:
        """Read an array of lists."""
        return list(map(_listed, self._entries[name]))

    def table(self, name: str) -> dict[str, tuple[str, ...]]:
        """Read a table that has a list under each key."""
        return {key: _listed(words) for key, words in self._entries[name].items()}

    def values(self, name: str) -> dict[str, int]:
        """Read a table that has a number under each word."""
        return dict(self._entries[name])

    def patterns(self, name: str) -> dict[str, str]:
        """Read a table of regular expressions. Line breaks, and the spaces around them, are only layout."""
        return {key: "".join(map(str.strip, text.splitlines())) for key, text in self._entries[name].items()}


def _listed(entry: str | list[str]) -> tuple[str, ...]:
    return tuple(entry.split() if isinstance(entry, str) else entry)


def lines_of(file_name: str) -> list[str]:
    """Read a file that has one entry on each line, without its comments and blank lines."""
    lines = (FOLDER / file_name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def any_of(words: Iterable[str]) -> str:
    """Make a regular expression for any of the words or phrases, which tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"
