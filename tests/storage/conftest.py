import shutil
from datetime import UTC, date, datetime

import pytest
from sqlalchemy import JSON, MetaData, select

from tutor.storage import revisions

_SAMPLES = {
    bool: True,
    int: 1,
    float: 0.1 + 0.2,
    str: "mémoire 🙂 '\\%s",
    bytes: b"\x00\xff",
    date: date(2026, 3, 4),
    datetime: datetime(2026, 3, 4, 5, 6, 7, 890, tzinfo=UTC).replace(tzinfo=None),
}

_LATER_REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{latest}"

def upgrade():
    with op.batch_alter_table("users", recreate="auto") as users:
        users.add_column(sa.Column("nickname", sa.Text()))
        users.alter_column("name", nullable=True)
    {then}
"""


def _tables(connection):
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: not name.startswith(("alembic", "huey")))
    return metadata.sorted_tables


@pytest.fixture
def populate():
    """Put one row, with every column filled, in each table of whatever schema the database has."""

    def sample(column):
        if (column.table.name, column.name) == ("course_versions", "source"):
            return '{"topics": []}'
        return {"é": [1, None]} if isinstance(column.type, JSON) else _SAMPLES[column.type.python_type]

    def fill(database):
        with database.engine.begin() as connection:
            for table in _tables(connection):
                given = [column for column in table.columns if column is not table.autoincrement_column]
                connection.execute(table.insert(), {column.name: sample(column) for column in given})

    return fill


@pytest.fixture
def contents():
    def read(database):
        with database, database.engine.connect() as connection:
            return {
                table.name: list(
                    map(dict, connection.execute(select(table).order_by(*table.primary_key)).mappings())
                )
                for table in _tables(connection)
            }

    return read


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    """Add a revision that alters `users`, which on SQLite means dropping a table that others refer to."""

    def install(then=""):
        folder = shutil.copytree(str(revisions.MIGRATIONS), tmp_path / "migrations")
        script = _LATER_REVISION.format(latest=revisions.known_revisions()[-1], then=then)
        (folder / "versions" / "later.py").write_text(script)
        monkeypatch.setattr(revisions, "MIGRATIONS", folder)

    return install
