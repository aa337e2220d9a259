"""Keeps a folder of the cache within its size."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

_LONGEST_WRITE = timedelta(days=1)
"""A hidden entry that is older than this was left by a process that was killed while writing it."""


def prune(folder: Path, max_bytes: float, max_age: timedelta = timedelta.max) -> None:
    """Delete the folder's least recently used files and subfolders, until the rest are within both limits.

    Whoever uses an entry must touch it. Hidden entries are still being written, and are left for a day.
    Whatever cannot be read or deleted is passed over.
    """
    entries = []
    for entry in _entries_of(folder):
        with suppress(OSError):  # Another process may have just deleted it.
            age = time.time() - entry.stat().st_mtime
            if not entry.name.startswith("."):
                parts = entry.iterdir() if entry.is_dir() else [entry]
                entries.append((age, sum(each.stat().st_size for each in parts), entry))
            elif age > _LONGEST_WRITE.total_seconds():
                _delete(entry)
    total = 0
    for age, size, entry in sorted(entries):
        total += size
        if total > max_bytes or age > max_age.total_seconds():
            _delete(entry)


def _entries_of(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []


def _delete(entry: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
