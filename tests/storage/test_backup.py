from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from tutor.cli import main
from tutor.storage.backup import back_up
from tutor.storage.database import Database, sqlite_file
from tutor.storage.models.system import Setting
from tutor.storage.models.users import User
from tutor.storage.schema import migrate


def tutor(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def database(database_url, populate):
    """It has a row in every table, and no open connection."""
    with Database(database_url) as opened:
        migrate(opened)
        populate(opened)
    return opened


@pytest.fixture
def backup(database, tmp_path):
    return Path(tutor("backup", tmp_path).stdout.strip())


def add_user(database):
    with database, database.writing() as session:
        session.add(user := User(role="guest"))
    return user.id


def erase(database, user_id):
    with database, database.writing() as session:
        session.delete(session.get_one(User, user_id))


@pytest.mark.both_databases
def test_restoring_gives_back_everything_and_keeps_what_it_replaces(database, backup, contents):
    before = contents(database)
    erase(database, 1)
    changed = contents(database)
    assert "--replace" in tutor("restore", backup).stderr
    assert contents(database) == changed

    said = tutor("restore", backup, "--replace").stderr
    assert contents(database) == before
    assert tutor("restore", said.splitlines()[0].partition("saved as ")[2], "--replace").exit_code == 0
    assert contents(database) == changed
    assert backup.stat().st_mode & 0o077 == 0


@pytest.mark.both_databases
def test_a_backup_opens_on_a_new_machine_with_a_later_release(
    database, backup, contents, later_release, tmp_path, monkeypatch
):
    before = contents(database)
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "new"))
    monkeypatch.delenv("TUTOR_DATABASE_URL", raising=False)
    later_release()
    assert tutor("restore", backup).exit_code == 0
    before["users"][0]["nickname"] = None
    assert contents(sqlite_file(tmp_path / "new" / "tutor.db")) == before


@pytest.mark.both_databases
def test_a_backup_taken_during_writes_shows_one_moment(database, tmp_path, contents):
    def write_pair(*_):
        with database.writing() as session:
            session.add(user := User(role="guest"))
            session.flush()
            session.add(Setting(key=f"user {user.id}", value=""))

    write_pair()
    with database:
        back_up(database, tmp_path / "live.db", progress=write_pair)
    saved = contents(sqlite_file(tmp_path / "live.db"))
    assert len(saved["users"]) == len(saved["settings"]) > 1


@pytest.mark.both_databases
def test_a_database_in_use_is_not_replaced(database, backup):
    with database, database.connect() as connection:
        connection.execute(text("SELECT 1 FROM users"))
        assert "is in use" in tutor("restore", backup, "--replace").stderr


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"a,b\n" * 99, lambda data: data[:-9000]])
def test_a_bad_backup_changes_nothing(database, backup, contents, spoil):
    before = contents(database)
    backup.write_bytes(spoil(backup.read_bytes()))
    assert "not a Latent Tutor backup" in tutor("restore", backup, "--replace").stderr
    assert contents(database) == before


def test_a_backup_from_a_later_release_is_refused(backup):
    with sqlite_file(backup) as saved, saved.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "a later release" in tutor("restore", backup, "--replace").stderr


def test_a_damaged_database_is_named_and_can_be_replaced(database, backup, contents, home):
    before = contents(database)
    (home / "tutor.db").write_bytes(b"rubbish" * 999)
    assert "tutor restore" in tutor("backup").stderr
    assert tutor("restore", backup, "--replace").exit_code == 0
    assert contents(database) == before
    assert [file.read_bytes()[:7] for file in (home / "backups").iterdir()] == [b"rubbish"]


def test_a_backup_overwrites_nothing(backup, tmp_path):
    assert "this file exists" in tutor("backup", backup).stderr
    assert "no such folder" in tutor("backup", tmp_path / "missing" / "a.db").stderr


def test_an_empty_data_folder_gives_no_backup(tmp_path):
    assert "no installation here" in tutor("backup", tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_moving_to_postgres_and_back_keeps_rows_and_id_counters(
    database, postgres_url, contents, tmp_path, monkeypatch
):
    erase(database, add_user(database))
    before, postgres = contents(database), Database(postgres_url)
    assert tutor("move-database", postgres_url).exit_code == 0
    assert contents(postgres) == before == contents(database)
    assert "already holds" in tutor("move-database", postgres_url).stderr
    erase(postgres, third := add_user(postgres))
    assert third == 3

    monkeypatch.setenv("TUTOR_DATABASE_URL", postgres_url)
    assert tutor("move-database", f"sqlite:///{tmp_path}/back.db").exit_code == 0
    assert contents(sqlite_file(tmp_path / "back.db")) == before
    assert add_user(sqlite_file(tmp_path / "back.db")) == 4


def test_a_course_and_its_dialogue_go_on_after_a_move(
    installation, session, converse, make_user, postgres_url, home
):
    from tutor.classroom.dialogues import take_turn
    from tutor.classroom.installation import Installation
    from tutor.storage.models.dialogues import Dialogue

    dialogue_id = converse(make_user(), "RAM is faster than a disk.").id
    session.close()
    installation.database.engine.dispose()
    assert tutor("move-database", postgres_url).exit_code == 0
    with Database(postgres_url) as postgres, postgres.session() as moved:
        dialogue = moved.get_one(Dialogue, dialogue_id)
        take_turn(Installation(postgres, home / "other"), moved, dialogue, 2, "RAM holds running programs.")
        assert set(dialogue.outcomes) == {"speed", "holds"}
        assert moved.scalar(text("SELECT count(*) FROM turns WHERE observation IS NULL")) == 1
