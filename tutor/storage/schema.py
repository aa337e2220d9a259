"""Brings a database to the current schema."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from tutor.storage.database import Database


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("tutor.migrations")).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    with database.engine.begin() as connection:
        # Processes that start together take turns, and a migration that fails leaves nothing behind.
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if database.is_sqlite else "SELECT pg_advisory_xact_lock(1999)"
        )
        command.upgrade(alembic_config(connection), "head")
