"""A backup is one SQLite file that holds the whole installation as it was at one moment."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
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


def backup_path(label: str, folder: Path | None = None) -> Path:
    """Return an unused path for a backup, by default in the data folder's `backups`."""
    if folder is None:
        folder = settings.home() / "backups"
        folder.mkdir(exist_ok=True)
    return folder / f"{label}-{now():%Y-%m-%d-%H%M%S-%f}.db"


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


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yield an empty file that only its owner can read.

    It goes when the block ends, with SQLite's side files.
    """
    if not folder.is_dir():
        raise TutorError(f"{folder}: there is no such folder.")
    with tempfile.TemporaryDirectory(dir=folder, prefix=".tutor-") as scratch:
        path = Path(scratch, "partial.db")
        path.touch(mode=0o600)
        yield path


def put_in_place(finished: Path, path: Path) -> None:
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)
