"""Ids of courses and their parts. They appear in addresses, so they hold few kinds of character."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator

MAX_ID_LENGTH = 64

_ID = re.compile(r"\w[\w.\-]*")
_STEM_LENGTH = 40


def is_id(text: str) -> bool:
    return len(text) <= MAX_ID_LENGTH and bool(_ID.fullmatch(text))


def one_id_two_texts(question_id: str, line: int) -> str:
    """Word the message for a table that gave this id to another question on that line."""
    return (
        f"Question {question_id[:60]!r} has another text on line {line}. Give each question its own id. "
        "A spreadsheet turns 1.10 into 1.1 unless the column is formatted as text."
    )


def new_id(text: str, taken: Container[str] = (), fallback: str = "item") -> str:
    """Make a readable id from the first words of `text`, with a number if it is taken."""
    return next(each for each in numbered(id_stem(text, fallback)) if each not in taken)


def id_stem(text: str, fallback: str) -> str:
    unaccented = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text[:200].lower()))
    stem = "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", unicodedata.normalize("NFC", unaccented))) or fallback
    return stem[: _STEM_LENGTH + 1].rsplit("-", 1)[0] if len(stem) > _STEM_LENGTH else stem


def numbered(stem: str) -> Iterator[str]:
    """Yield "stem", "stem-2", "stem-3" and so on."""
    return itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each typed name to its commonest spelling, so that "Sea", "sea" and "Sea." name one thing."""
    keys = {name: _spelling_key(name) for name, _ in Counter(names).most_common()}
    usual: dict[str, str] = {}
    return {name: usual.setdefault(key, name) for name, key in keys.items()}


def _spelling_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")
