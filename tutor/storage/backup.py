"""A backup is one SQLite file that holds the whole installation as it was at one moment."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import delete

from tutor import settings
from tutor.errors import TutorError
from tutor.progress import Progress, no_progress
from tutor.storage.copying import copy_rows, tables_of
from tutor.storage.database import Database, sqlite_file
from tutor.storage.models.base import now
from tutor.storage.models.llm import KEY_SETTING
from tutor.storage.models.system import Setting
from tutor.storage.revisions import changing_schema, refuse_newer, revision_of, upgrade

SCRATCH_PREFIX = ".tutor-"
_TIME_IN_NAME = "%Y-%m-%d-%H%M%S-%f"


def backups_folder() -> Path:
    return settings.home() / "backups"


def backup_path(label: str, folder: Path | None = None) -> Path:
    """Return an unused path for a backup, by default in the data folder's `backups`."""
    if folder is None:
        folder = backups_folder()
        folder.mkdir(exist_ok=True)
    return folder / f"{label}-{now():{_TIME_IN_NAME}}.db"


def time_in_name(path: Path) -> datetime | None:
    """Return the time at which `backup_path` gave this name, or None if someone else chose the name."""
    stamp = "-".join(path.stem.split("-")[-len(_TIME_IN_NAME.split("-")) :])
    try:
        return datetime.strptime(stamp, _TIME_IN_NAME).replace(tzinfo=UTC)
    except ValueError:
        return None


def back_up(
    database: Database, path: Path, progress: Progress = no_progress, *, with_key: bool = True
) -> None:
    """Write a backup while others go on reading and writing. The file appears only once it is whole.

    The language model's key can spend money elsewhere, so a copy that may travel is made without it.
    """
    if path.exists():
        raise TutorError(f"{path}: this file exists, and a backup never replaces one. Choose another name.")
    with database.connect() as source, scratch_file(path.parent) as partial:
        if not database.is_sqlite:
            source.execution_options(isolation_level="REPEATABLE READ")
        if not (revision := revision_of(source)):
            raise TutorError(f"{database}: there is no installation here. Check TUTOR_HOME.")
        progress("Copying the database", 0)
        if database.is_sqlite:
            source.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        else:
            refuse_newer(revision, database)
            with sqlite_file(partial) as copy, changing_schema(copy) as target:
                upgrade(target, revision)
                copy_rows(tables_of(target), source, target, progress)
        if not with_key:
            with sqlite_file(partial) as copy, copy.writing() as session:
                session.execute(delete(Setting).filter_by(key=KEY_SETTING))
        put_in_place(partial, path)


def sound_revision(path: Path) -> str | None:
    """Return the backup's revision, or None if the file is damaged or is no backup."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            revision = connection.execute("SELECT version_num FROM alembic_version").fetchone()
            if revision and connection.execute("PRAGMA integrity_check").fetchone() == ("ok",):
                return str(revision[0])
    except sqlite3.DatabaseError:
        pass
    return None


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yield an empty file that only its owner can read.

    It goes when the block ends, with SQLite's side files.
    """
    if not folder.is_dir():
        raise TutorError(f"{folder}: there is no such folder.")
    with tempfile.TemporaryDirectory(dir=folder, prefix=SCRATCH_PREFIX) as scratch:
        path = Path(scratch, "partial.db")
        path.touch(mode=0o600)
        yield path


def put_in_place(finished: Path, path: Path) -> None:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)
