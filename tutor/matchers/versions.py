"""Version stamps that change whenever a result can."""

import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_JUDGING = ("text", "matchers", "assessment", "dialogue", "classroom/turn")


def digest(files: Iterable[Path]) -> str:
    """Return a short hash of the files' contents, which are read a block at a time."""
    whole = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:12]


@cache
def rules_version() -> str:
    """Return a hash of the code and word lists that stand between a text and its credit."""
    found = (file for folder in _JUDGING for file in (_PACKAGE / folder).rglob("*"))
    return digest(sorted(file for file in found if file.suffix in (".py", ".toml", ".txt")))


@cache
def release_version() -> str:
    """Hash every file of the package, and the names and versions of the installed libraries."""
    files = sorted(each for each in _PACKAGE.rglob("*.*") if each.is_file() and each.suffix != ".pyc")
    libraries = sorted({each.name for folder in sys.path for each in Path(folder).glob("*.dist-info")})
    return hashlib.sha256(repr((digest(files), libraries)).encode()).hexdigest()[:12]
