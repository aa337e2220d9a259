"""Copies every row from one database to another of the same schema, whichever kind each is."""

from typing import Any

from sqlalchemy import JSON, Connection, LargeBinary, MetaData, Table, event, func, select, text

from tutor.progress import Progress

ROWS_AT_A_TIME = 1000


def tables_of(sqlite: Connection) -> list[Table]:
    """Return the tables of any revision, parents first, with types that suit both kinds of database."""
    metadata = MetaData()
    event.listen(metadata, "column_reflect", _make_portable)
    metadata.reflect(sqlite, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


def copy_rows(tables: list[Table], source: Connection, target: Connection, progress: Progress) -> None:
    """Replace the target's rows with the source's, within the target's transaction."""
    for table in reversed(tables):
        target.execute(table.delete())
    for done, table in enumerate(tables):
        progress(f"Copying {table.name}", done / len(tables))
        holds_files = any(isinstance(column.type, LargeBinary) for column in table.columns)
        rows = select(table).order_by(*table.primary_key)
        rows = rows.execution_options(yield_per=1 if holds_files else ROWS_AT_A_TIME)
        for batch in source.execute(rows).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
        if last_id := last_id_of(source, table):
            _set_last_id(target, table, last_id)


def _make_portable(_inspector: object, _table: Table, column: Any) -> None:
    generic = column["type"].as_generic()
    column["type"] = JSON(none_as_null=True) if isinstance(generic, JSON) else generic


def last_id_of(connection: Connection, table: Table) -> int | None:
    """Return the last id that the table gave out. No new row may take it, even if its row is gone."""
    if (column := table.autoincrement_column) is None:
        return None
    if connection.dialect.name == "sqlite":
        counter = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
    else:
        counter = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column)::regclass)")
    counted = connection.scalar(counter, {"table": table.name, "column": column.name})
    return max(counted or 0, connection.scalar(select(func.max(column))) or 0)


def _set_last_id(connection: Connection, table: Table, last_id: int) -> None:
    values = {"table": table.name, "column": table.primary_key.columns[0].name, "id": last_id}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :id)"), values)
    else:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:table, :column), :id)"), values)
