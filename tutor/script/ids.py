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


def new_id(text: str, taken: Container[str] = (), fallback: str = "item") -> str:
    """A readable id from the first words of `text`, numbered if it is taken."""
    unaccented = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text[:200].lower()))
    slug = "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", unicodedata.normalize("NFC", unaccented))) or fallback
    if len(slug) > _SLUG_LENGTH:
        slug = slug[: _SLUG_LENGTH + 1].rsplit("-", 1)[0]
    candidates = itertools.chain([slug], (f"{slug}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)
