"""Puts a backup, or another database, in a database's place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import inspect, text
from sqlalchemy.exc import DataError

from tutor import settings
from tutor.errors import TutorError
from tutor.progress import Progress, no_progress
from tutor.storage.backup import back_up, backup_path, put_in_place, scratch_file, sound_revision
from tutor.storage.copying import copy_rows, tables_of
from tutor.storage.database import Database, sqlite_file
from tutor.storage.revisions import changing_schema, refuse_newer, revision_of, upgrade

_SQLITE_SIDE_FILES = ("-wal", "-shm")
_OTHER_CLIENTS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)


def restore(
    database: Database, backup: Path, *, replace: bool = False, progress: Progress = no_progress
) -> Path | None:
    """Restore the backup, and return the file that keeps what the database held, if it held anything."""
    _refuse_while_in_use(database)
    if (occupied := _is_occupied(database)) and not replace:
        raise TutorError(
            f"{database} already holds an installation. Add --replace to put this in its place."
            " What it holds now is then saved first."
        )
    with _upgraded_copy(backup, _file_of(database).parent if database.is_sqlite else settings.home()) as copy:
        if database.is_sqlite:
            return _swap_files(database, copy, occupied)
        kept = backup_path("before-restore") if occupied else None
        if kept:
            back_up(database, kept, progress)
        _load(database, copy, progress)
        return kept


def move_installation(
    source: Database, target: Database, *, replace: bool, progress: Progress
) -> Path | None:
    """Copy an installation to another database. The source is left as it is."""
    if source.url == target.url:
        raise TutorError(f"The installation is already in {target}.")
    _refuse_while_in_use(source)  # Work done there after the copy would be left behind.
    with scratch_file(settings.home()) as scratch:
        snapshot = scratch.with_name("snapshot.db")
        back_up(source, snapshot, progress)
        return restore(target, snapshot, replace=replace, progress=progress)


@contextmanager
def _upgraded_copy(backup: Path, folder: Path) -> Iterator[Path]:
    with scratch_file(folder) as path:
        shutil.copyfile(backup, path)
        # The file of a server that was killed is only whole together with its log.
        if (log := Path(f"{backup}-wal")).exists():
            shutil.copyfile(log, f"{path}-wal")
        if not (revision := sound_revision(path)):
            raise TutorError(
                f"{backup}: this is not a Latent Tutor backup, or it is damaged. Nothing was changed."
            )
        refuse_newer(revision, backup)
        with sqlite_file(path) as copy, changing_schema(copy) as connection:
            upgrade(connection)
        yield path


def _swap_files(database: Database, copy: Path, occupied: bool) -> Path | None:
    """Put the copy in place. The old file is set aside unread, since it may be damaged or too new."""
    database.engine.dispose()
    file = _file_of(database)
    kept = backup_path("before-restore") if occupied else None
    for suffix in ("", *_SQLITE_SIDE_FILES):
        part = Path(f"{file}{suffix}")
        if kept and part.exists():
            shutil.move(part, f"{kept}{suffix}")
        part.unlink(missing_ok=True)
    put_in_place(copy, file)
    return kept


def _load(database: Database, copy: Path, progress: Progress) -> None:
    with sqlite_file(copy) as opened, opened.connect() as source, changing_schema(database) as target:
        upgrade(target)
        try:
            copy_rows(tables_of(source), source, target, progress)
        except DataError as error:
            raise TutorError(f"PostgreSQL refused a value: {error.orig}. Nothing was changed.") from error


def _is_occupied(database: Database) -> bool:
    if database.is_sqlite:
        return _file_of(database).exists() and _file_of(database).stat().st_size > 0
    with database.connect() as connection:
        if revision_of(connection):
            return True
        if inspect(connection).get_table_names():
            raise TutorError(f"{database} holds another program's tables. Choose an empty database.")
        return False


def _refuse_while_in_use(database: Database) -> None:
    """Refuse while a server is running, since it would go on using its cached courses and secret key."""
    database.engine.dispose()
    if database.is_sqlite:
        in_use = _file_of(database).exists() and _is_open_elsewhere(_file_of(database))
    else:
        with database.connect() as connection:
            in_use = bool(connection.scalar(_OTHER_CLIENTS))
    if in_use:
        raise TutorError(f"{database} is in use. Stop every `tutor serve` and `tutor worker` first.")


def _is_open_elsewhere(file: Path) -> bool:
    with closing(sqlite3.connect(file, timeout=0)) as connection:
        try:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _file_of(database: Database) -> Path:
    return Path(database.url.database or "").absolute()
