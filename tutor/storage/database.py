"""Connections and transactions, alike on SQLite and PostgreSQL.

On both, a read sees whatever is committed and takes no lock, so a slow matcher never holds up a writer.
Unique constraints and conditional updates settle races.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from tutor.errors import TutorError
from tutor.storage.models.base import Base
from tutor.storage.outages import explain_outage

LOCK_WAIT_SECONDS = 20
CONNECT_SECONDS = 5


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _checked(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        patience = {"timeout": LOCK_WAIT_SECONDS} if self.is_sqlite else {"connect_timeout": CONNECT_SECONDS}
        try:
            self.engine = create_engine(
                self.url,
                connect_args=patience,
                pool_size=8,
                max_overflow=24,
                pool_pre_ping=not self.is_sqlite,
                hide_parameters=True,  # Parameters hold students' text, and errors are logged.
            )
        except ImportError as error:
            raise TutorError('PostgreSQL needs its driver. Run: pip install "psycopg[binary]"') from error
        event.listen(self.engine, "connect", _configure_sqlite if self.is_sqlite else _configure_postgres)
        self.session = sessionmaker(self.engine, expire_on_commit=False)

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        """Close the connections, which also merges SQLite's log back into the database's file."""
        self.engine.dispose()

    def __str__(self) -> str:
        """Say where the database is, without its password."""
        server = f"{self.url.host or 'this machine'}{f':{self.url.port}' if self.url.port else ''}"
        return str(self.url.database) if self.is_sqlite else f"{self.url.database} on {server}"

    def connect(self) -> Connection:
        """Return a connection, or raise an error that tells an operator why there is none."""
        try:
            return self.engine.connect()
        except DBAPIError as error:
            reason = explain_outage(error) if self.is_sqlite else str(error.orig).partition("\n")[0]
            raise TutorError(f"The database {self} cannot be opened. {reason}") from error

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self.session() as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Yield a session that commits if the block ends without an error."""
        with self.session() as session:
            yield session
            session.commit()


def sqlite_file(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)))


def _checked(text: str | URL) -> URL:
    # The message leaves the address out, since it may hold a password.
    refusal = TutorError(
        "The database's address (TUTOR_DATABASE_URL) must look like postgresql://USER:PASSWORD@HOST/NAME"
        " or sqlite:////FOLDER/FILE."
    )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise refusal from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise refusal
    return url


def _configure_postgres(connection: DBAPIConnection, _: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # FULL puts each commit on disk before it returns, so a turn that got a reply survives a power cut.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def insert_if_absent(session: Session, model: type[Base], /, **values: Any) -> None:
    """Insert a row unless one with the same unique key exists, or is being inserted by someone else."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    session.execute(dialect.insert(model).values(**values).on_conflict_do_nothing())


def hold_named_lock(connection: Connection, name: str) -> None:
    """Begin a transaction that waits for any other of the same name, in any process."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))
