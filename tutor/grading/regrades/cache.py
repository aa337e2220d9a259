"""What earlier previews worked out, so that the next one redoes only what has changed.

Each course or spreadsheet has an SQLite file in the cache folder. A key is a hash of all that its result
depends on, so no result is ever out of date. The values are numbers and ids, and never a student's text.
"""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from tutor.assessment.assess import threshold_for
from tutor.files.pruning import prune
from tutor.matchers.keeping import KeepsResults
from tutor.matchers.protocol import Matcher
from tutor.matchers.versions import release_version
from tutor.script.model import Course
from tutor.settings import make_private, regrades_cache_folder
from tutor.storage.models.regrades import Regrade

MAX_BYTES = 2**30
UNUSED_FILES_KEPT = timedelta(days=14)

_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB NOT NULL);
"""


class PreviewCache:
    """This is a `ResultStore` for any number of threads. A full disk or a damaged file costs only time."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection, self._lock = connection, threading.Lock()

    def get(self, key: object) -> bytes | None:
        found = self._execute("SELECT value FROM results WHERE key = ?", digest_of(key))
        return found[0][0] if found else None

    def put(self, key: object, value: bytes) -> None:
        self._execute("INSERT OR IGNORE INTO results VALUES (?, ?)", digest_of(key), value)

    def serving(self, matcher: Matcher) -> Matcher:
        """Return the matcher, keeping its own slow results here if it can."""
        return matcher.keeping_in(self) if isinstance(matcher, KeepsResults) else matcher

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()

    def _execute(self, statement: str, *values: bytes) -> list[tuple[bytes]]:
        with self._lock, suppress(sqlite3.Error):
            return self._connection.execute(statement, values).fetchall() if self._connection else []
        return []


@contextmanager
def preview_cache(regrade: Regrade) -> Iterator[PreviewCache]:
    """Yield the cache of the regrade's course or spreadsheet. Each release has files of its own."""
    subject = f"sheet-{regrade.sheet_id}" if regrade.sheet_id else f"course-{regrade.course_id}"
    file, connection = regrades_cache_folder() / f"{subject}-{release_version()}.sqlite", None
    with suppress(OSError, sqlite3.Error):
        make_private(file.parent)
        connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        connection.executescript(_SET_UP)
        file.touch()
    cache = PreviewCache(connection)
    try:
        yield cache
    finally:
        cache.close()


def judging_basis(script: Course, matcher: Matcher, space_id: str) -> bytes:
    """Return a hash of all that a judgement depends on, apart from the answer, its question and the marks."""
    settings, versions = script.settings, sorted(matcher.versions().items())
    judge = settings.matcher_in_use, versions, space_id, threshold_for(matcher, settings)
    return digest_of((judge, script.model_dump_json(exclude={"topics"})))


def digest_of(key: object) -> bytes:
    return hashlib.sha256(repr(key).encode()).digest()


def prune_preview_caches() -> None:
    """Delete the files that have long been unused, and the least recently used beyond `MAX_BYTES`."""
    prune(regrades_cache_folder(), MAX_BYTES, UNUSED_FILES_KEPT)
