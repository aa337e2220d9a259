"""Version stamps that change whenever a result can."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_JUDGING = ("text", "matchers", "assessment", "dialogue")


def digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:12]


@cache
def rules_version() -> str:
    """A hash of the code and word lists that stand between a text and its credit."""
    found = (file for folder in _JUDGING for file in (_PACKAGE / folder).rglob("*"))
    return digest(sorted(file for file in found if file.suffix in (".py", ".toml", ".txt")))
