"""The schema's revisions, and the steps from one to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Table, event, text

from tutor.errors import TutorError
from tutor.storage.database import Database, hold_named_lock

MIGRATIONS = files("tutor.migrations")
_COPY_PREFIX = "_alembic_tmp_"


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """Return the revisions that this release knows, the oldest first."""
    newest_first = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    return [script.revision for script in newest_first][::-1]


def revision_of(connection: Connection) -> str | None:
    """Return the database's revision, or None if it has no schema yet."""
    return MigrationContext.configure(connection).get_current_revision()


def refuse_newer(revision: str | None, name: object) -> None:
    if revision and revision not in known_revisions():
        raise TutorError(
            f"{name}: a later release of Latent Tutor made this database (schema {revision})."
            " Upgrade Latent Tutor to open it. Nothing was changed."
        )


@contextmanager
def changing_schema(database: Database) -> Iterator[Connection]:
    """Open one transaction, in one process at a time, so that a failed migration leaves nothing behind."""
    with database.connect() as connection:
        if database.is_sqlite:
            # SQLite alters a table by copying it and dropping the original, which would cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.detach()
        hold_named_lock(connection, "change the schema")
        yield connection
        if database.is_sqlite and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
            raise TutorError(f"{database}: rows of {broken[0]} refer to missing rows. Nothing was changed.")
        connection.commit()


def upgrade(connection: Connection, revision: str = "head") -> None:
    command.upgrade(alembic_config(connection), revision)


@event.listens_for(Table, "before_create")
def _keep_id_counter(table: Table, connection: Connection, **_: object) -> None:
    """Keep AUTOINCREMENT in Alembic's copy of a SQLite table, which would otherwise reuse deleted ids."""
    if not table.name.startswith(_COPY_PREFIX):
        return
    names = {"copy": table.name, "original": table.name.removeprefix(_COPY_PREFIX)}
    if "AUTOINCREMENT" in connection.scalar(
        text("SELECT sql FROM sqlite_master WHERE name = :original"), names
    ):
        table.dialect_options["sqlite"]["autoincrement"] = True
        counter = text(
            "INSERT INTO sqlite_sequence SELECT :copy, seq FROM sqlite_sequence WHERE name = :original"
        )
        connection.execute(counter, names)
