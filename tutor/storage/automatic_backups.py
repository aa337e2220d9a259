"""The backups that nobody asked for, in which an erased person's data must not live on.

An upgrade makes one. It may be a site's only backup, so it is never just deleted: a new one takes its place,
and is replaced in its turn. What a restore sets aside is left alone, since that work may be nowhere else.
"""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import quote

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
_BEFORE_UPGRADE = "before-upgrade-from"
_REPLACEMENT = "automatic"
_TABLES_OF_WORK = ("users", "turns", "course_versions")

log = logging.getLogger(__name__)


def back_up_before_upgrade(database: Database, revision: str) -> Path:
    """Save the database, in place of any copies that earlier attempts made of the same rows.

    Call it under the schema's lock. A server whose upgrade fails may be restarted without end.
    """
    label = f"{_BEFORE_UPGRADE}-{revision}"
    backup, earlier = backup_path(label), _made_at(database, label)
    unfinished = backups_folder() / f"{SCRATCH_PREFIX}upgrade"
    shutil.rmtree(unfinished, ignore_errors=True)  # The last attempt may have been killed.
    unfinished.mkdir(exist_ok=True)
    try:
        back_up(database, unfinished / backup.name)
        (unfinished / backup.name).replace(backup)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    if (repeated := [path for path in earlier if _holds_all_of(backup, path)]) and sound_revision(backup):
        for path in repeated:
            with suppress(OSError):  # A spare copy is no reason to stop the upgrade.
                path.unlink()
    return backup


def renew_automatic_backups(database: Database) -> None:
    """Replace those that are `KEPT_DAYS` old with one backup of the database as it is now."""
    kept_for = timedelta(days=KEPT_DAYS)
    oldest_kept = now() - kept_for
    for scratch in backups_folder().glob(f"{SCRATCH_PREFIX}*"):  # A killed backup leaves its unfinished copy.
        with suppress(FileNotFoundError):
            if scratch.stat().st_mtime < oldest_kept.timestamp():
                shutil.rmtree(scratch, ignore_errors=True)

    replacements = _made_at(database, _REPLACEMENT)
    made_at = _made_at(database, _BEFORE_UPGRADE) | replacements
    outdated = [path for path in made_at if made_at[path] < oldest_kept and _descends_from(database, path)]
    if not outdated:
        return
    # An earlier run may have made the replacement, and then failed to delete what it replaces.
    due_at = max(oldest_kept, *(made_at[path] + kept_for for path in outdated))
    made_since = (path for path in replacements if made_at[path] >= due_at and _descends_from(database, path))
    replacement = next(filter(sound_revision, made_since), None) or _new_replacement(database)
    for path in outdated:
        path.unlink(missing_ok=True)
        log.info("The backup %s has been replaced by %s", path, replacement.name)


def _made_at(database: Database, label: str) -> dict[Path, datetime]:
    """Return the time of each backup with this label, unless it was renamed or the site now runs on it."""
    in_use = Path(database.url.database or "").resolve() if database.is_sqlite else None
    spare = (path for path in backups_folder().glob(f"{label}-*.db") if path.resolve() != in_use)
    return {path: time for path in spare if (time := time_in_name(path))}


def _new_replacement(database: Database) -> Path:
    back_up(database, replacement := backup_path(_REPLACEMENT), with_key=False)
    if not sound_revision(replacement):
        replacement.unlink()
        raise TutorError(f"A new backup of {database} is damaged, so the old ones were kept.")
    return replacement


def _existing(path: Path) -> str:
    """Return an address at which SQLite does not create the file, if another worker has just deleted it."""
    return f"file:{quote(path.absolute().as_posix())}?mode=rw"


def _holds_all_of(backup: Path, earlier: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(_existing(backup), uri=True)) as both:
        both.execute("ATTACH ? AS earlier", (_existing(earlier),))
        # SQLite's own tables hold the counters of ids, which a failed upgrade on PostgreSQL can advance.
        tables = "SELECT name FROM earlier.sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        lacking = 'SELECT * FROM earlier."{0}" EXCEPT SELECT * FROM main."{0}" LIMIT 1'
        names = [name for (name,) in both.execute(tables)]
        return not any(both.execute(lacking.format(name)).fetchone() for name in names)
    return False


def _descends_from(database: Database, backup: Path) -> bool:
    """Tell whether the database is the backup's own installation, and has not been put back to before it."""
    try:
        with closing(sqlite3.connect(_existing(backup), uri=True)) as saved:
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
