"""Keeps a folder of the cache within its size."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path


def prune(folder: Path, max_bytes: float, max_age: timedelta = timedelta.max) -> None:
    """Delete the folder's least recently used files and subfolders, until the rest are within both limits.

    Whoever uses an entry must touch it. Hidden entries are still being written, and are left alone.
    """
    entries = []
    for entry in folder.glob("[!.]*"):
        with suppress(OSError):  # Another process may have just deleted it.
            parts = entry.iterdir() if entry.is_dir() else [entry]
            entries.append(
                (time.time() - entry.stat().st_mtime, sum(each.stat().st_size for each in parts), entry)
            )
    total = 0
    for age, size, entry in sorted(entries):
        total += size
        if total > max_bytes or age > max_age.total_seconds():
            with suppress(OSError):
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
