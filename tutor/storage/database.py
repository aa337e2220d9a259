"""Connections and transactions, alike on SQLite and PostgreSQL.

On both, a read sees whatever is committed and takes no lock, so a slow matcher never holds up a writer.
Unique constraints and conditional updates settle races.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session, sessionmaker

from tutor.storage.models.base import Base

LOCK_WAIT_SECONDS = 20


class Database:
    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        if self.url.drivername in ("postgres", "postgresql"):
            self.url = self.url.set(drivername="postgresql+psycopg")
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            self.url,
            connect_args={"timeout": LOCK_WAIT_SECONDS} if self.is_sqlite else {},
            pool_size=8,
            max_overflow=24,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,  # Parameters hold students' text, and errors are logged.
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
        self.session = sessionmaker(self.engine, expire_on_commit=False)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self.session() as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A session that commits if the block ends without an error."""
        with self.session() as session:
            yield session
            session.commit()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # FULL puts each commit on disk before it returns, so a turn that got a reply survives a power cut.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def insert_if_absent(session: Session, model: type[Base], /, **values: Any) -> None:
    """Insert a row unless one with the same unique key exists, or is being inserted by someone else."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    session.execute(dialect.insert(model).values(**values).on_conflict_do_nothing())


def take_turns(connection: Connection, name: str) -> None:
    """Begin a transaction that waits for any other of the same name, in any process."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))
