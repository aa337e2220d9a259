"""Ids of courses and their parts. They appear in addresses, so they hold few kinds of character."""

import itertools
import re
import unicodedata
from collections.abc import Container

MAX_ID_LENGTH = 64

_ID = re.compile(r"\w[\w.\-]*")
_SLUG_LENGTH = 40


def is_id(text: str) -> bool:
    return len(text) <= MAX_ID_LENGTH and bool(_ID.fullmatch(text))


def one_id_two_texts(question_id: str, line: int) -> str:
    """What to say of a table that gave this id to another question on that line."""
    return (
        f"Question {question_id[:60]!r} has another text on line {line}. Give each question its own id. "
        "A spreadsheet turns 1.10 into 1.1 unless the column is formatted as text."
    )


def new_id(text: str, taken: Container[str] = (), fallback: str = "item") -> str:
    """A readable id from the first words of `text`, numbered if it is taken."""
    unaccented = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text[:200].lower()))
    slug = "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", unicodedata.normalize("NFC", unaccented))) or fallback
    if len(slug) > _SLUG_LENGTH:
        slug = slug[: _SLUG_LENGTH + 1].rsplit("-", 1)[0]
    candidates = itertools.chain([slug], (f"{slug}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)
