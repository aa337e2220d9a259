import subprocess

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tests.live import TUTOR
from tutor.errors import TutorError
from tutor.storage.database import Database, sqlite_file
from tutor.storage.models.base import Base
from tutor.storage.revisions import changing_schema, known_revisions, revision_of, upgrade
from tutor.storage.schema import migrate

pytestmark = pytest.mark.both_databases


@pytest.fixture
def database(database_url):
    with Database(database_url) as opened:
        yield opened


def revision(database):
    with database.connect() as connection:
        return revision_of(connection)


def test_the_migrations_make_the_schema_of_the_models(database, home):
    migrate(database)
    migrate(database)
    with database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
    assert not (home / "backups").exists()


@pytest.mark.parametrize("earlier", known_revisions())
def test_an_upgrade_backs_up_first_and_keeps_every_row(
    database, home, earlier, populate, contents, later_release
):
    with changing_schema(database) as connection:
        upgrade(connection, earlier)
    populate(database)
    before = contents(database)
    later_release()
    migrate(database)

    after = contents(database)
    assert revision(database) == "later"
    assert "nickname" in after["users"][0]
    for table in before.keys() & after.keys():
        (old,), (new, *added) = before[table], after[table]
        assert len(added) == (table == "turns" and "sheet_answers" in before)
        if "sheet_answer_id" in old and "sheet_answers" in before:  # That answer is now the second turn.
            old = old | {"sheet_answer_id" if "sheet_answer_id" in new else "turn_id": 2}
        assert all(new[column] == old[column] for column in old.keys() & new.keys())
    (backup,) = (home / "backups").iterdir()
    assert contents(sqlite_file(backup)) == before


def test_deletes_cascade_again_after_a_migration(database, populate):
    migrate(database)
    populate(database)
    with database.engine.begin() as connection:
        connection.execute(text("DELETE FROM users"))
        assert connection.scalar(text("SELECT count(*) FROM turns")) == 0


def test_an_upgrade_does_not_free_the_ids_of_deleted_rows(database, populate, later_release):
    migrate(database)
    populate(database)
    with database.engine.begin() as connection:
        connection.execute(text("DELETE FROM users"))
    later_release()
    migrate(database)
    with database.writing() as session:
        assert session.execute(
            Base.metadata.tables["users"].insert(), {"role": "guest"}
        ).inserted_primary_key == (2,)


def test_a_failed_upgrade_changes_nothing(database, populate, contents, later_release):
    migrate(database)
    populate(database)
    before, earlier = contents(database), revision(database)
    later_release(then="raise RuntimeError")
    with pytest.raises(RuntimeError):
        migrate(database)
    assert (contents(database), revision(database)) == (before, earlier)


def test_a_newer_database_is_refused(database):
    migrate(database)
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(TutorError, match="a later release"):
        migrate(database)


def test_processes_that_start_together_take_turns(database):
    code = (
        "from tutor.settings import database_url; from tutor.storage import database, schema;"
        "print(flush=True); input(); schema.migrate(database.Database(database_url()))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    processes = [subprocess.Popen([TUTOR[0], "-c", code], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert revision(database) == known_revisions()[-1]


@pytest.mark.parametrize("is_used_meanwhile", [False, True])
def test_an_upgrade_that_keeps_failing_keeps_one_backup_of_each_state(
    database, home, populate, contents, later_release, is_used_meanwhile
):
    migrate(database)
    populate(database)
    later_release(then="raise RuntimeError")
    states = [contents(database)]
    for attempt in range(4):
        if is_used_meanwhile and attempt == 2:
            with database.engine.begin() as connection:
                connection.execute(text("DELETE FROM turns"))
            states.append(contents(database))
        with pytest.raises(RuntimeError):
            migrate(database)
    assert [contents(sqlite_file(each)) for each in sorted((home / "backups").iterdir())] == states


def test_starts_that_are_killed_during_the_backup_do_not_pile_up_copies(database, home):
    with changing_schema(database) as connection:
        upgrade(connection, known_revisions()[-2])
    code = (
        "import os; from tutor.settings import database_url;"
        "from tutor.storage import backup, database, schema;"
        "backup.put_in_place = lambda *_: os._exit(9); schema.migrate(database.Database(database_url()))"
    )
    for _ in range(2):
        assert subprocess.run([TUTOR[0], "-c", code], check=False).returncode == 9
    assert len(list((home / "backups").rglob("*.db"))) == 1
    migrate(database)
    (backup,) = (home / "backups").iterdir()
    assert backup.name.startswith("before-upgrade")
