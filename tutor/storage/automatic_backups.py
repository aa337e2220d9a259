"""The backups that nobody asked for, in which an erased person's data must not live on.

An upgrade makes one. It may be a site's only backup, so it is never just deleted: a new one takes its place,
and is replaced in its turn. What a restore sets aside is left alone, since that work may be nowhere else.
"""

import logging
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from tutor.errors import TutorError
from tutor.storage.backup import (
    SCRATCH_PREFIX,
    back_up,
    backup_path,
    backups_folder,
    sound_revision,
    time_in_name,
)
from tutor.storage.copying import last_id_of
from tutor.storage.database import Database
from tutor.storage.models.base import Base, now
from tutor.storage.stored_settings import COOKIE_SECRET, stored_setting

KEPT_DAYS = 30
BEFORE_UPGRADE = "before-upgrade-from"
_REPLACEMENT = "automatic"
_TABLES_OF_WORK = ("users", "turns", "course_versions")

log = logging.getLogger(__name__)


def renew_automatic_backups(database: Database) -> None:
    """Replace those that are `KEPT_DAYS` old with one backup of the database as it is now."""
    folder, oldest_kept = backups_folder(), now() - timedelta(days=KEPT_DAYS)
    for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):  # A backup that was killed leaves its unfinished copy.
        if scratch.stat().st_mtime < oldest_kept.timestamp():
            shutil.rmtree(scratch, ignore_errors=True)

    automatic = (path for label in (BEFORE_UPGRADE, _REPLACEMENT) for path in folder.glob(f"{label}-*.db"))
    old = [path for path in automatic if (made_at := time_in_name(path)) and made_at < oldest_kept]
    if not (outdated := [path for path in old if _descends_from(database, path)]):
        return
    back_up(database, replacement := backup_path(_REPLACEMENT), with_key=False)
    if not sound_revision(replacement):
        replacement.unlink()
        raise TutorError(f"A new backup of {database} is damaged, so the old ones were kept.")
    for path in outdated:
        path.unlink(missing_ok=True)
        log.info("The backup %s has been replaced by %s", path, replacement.name)


def _descends_from(database: Database, backup: Path) -> bool:
    """Tell whether the database is the backup's own installation, and has not been put back to before it."""
    try:
        with closing(sqlite3.connect(backup)) as saved:
            secret = dict(saved.execute("SELECT key, value FROM settings")).get(COOKIE_SECRET)
            last_ids = dict(saved.execute("SELECT name, seq FROM sqlite_sequence"))
    except sqlite3.DatabaseError:
        log.warning("The backup %s cannot be read, so it is left for you to delete.", backup)
        return False
    with database.reading() as session:
        is_same_installation = secret is not None and secret == stored_setting(session, COOKIE_SECRET)
        return is_same_installation and all(
            (last_id_of(session.connection(), Base.metadata.tables[name]) or 0) >= last_ids.get(name, 0)
            for name in _TABLES_OF_WORK
        )
