"""The backup that an upgrade makes gives way to a new one, but only when that is safe."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from sqlalchemy import delete, select, text

from tests.releases import copied_release
from tutor.errors import TutorError
from tutor.storage import automatic_backups
from tutor.storage.automatic_backups import KEPT_DAYS, renew_automatic_backups
from tutor.storage.backup import back_up, backup_path, backups_folder
from tutor.storage.database import Database, sqlite_file
from tutor.storage.models.base import now
from tutor.storage.models.users import User
from tutor.storage.schema import migrate
from tutor.storage.stored_settings import COOKIE_SECRET, save_setting


@pytest.fixture
def upgraded(database_url, tmp_path, clock):
    served = "INSERT INTO settings VALUES ('secret-key', 'made when the site was first served')"
    with (
        copied_release("0.2.0", tmp_path / "old.db", database_url, served),
        Database(database_url) as database,
    ):
        migrate(database)
        yield database


def backups():
    return sorted(backups_folder().iterdir())


def user_ids(database):
    with database, database.reading() as session:
        return set(session.scalars(select(User.id)))


@pytest.mark.both_databases
def test_an_erased_person_leaves_the_backups_within_a_month_and_one_backup_always_remains(upgraded, clock):
    for _ in range(2):
        (before,) = backups()
        with upgraded.writing() as session:
            erased = session.scalar(select(User.id).filter_by(role="student"))
            session.execute(delete(User).filter_by(id=erased))
        clock.advance(days=KEPT_DAYS - 1)
        renew_automatic_backups(upgraded)
        assert backups() == [before] and erased in user_ids(sqlite_file(before))

        clock.advance(days=1)
        renew_automatic_backups(upgraded)
        (after,) = backups()
        assert user_ids(sqlite_file(after)) == user_ids(upgraded) and erased not in user_ids(upgraded)


def test_backups_that_someone_asked_for_or_renamed_are_left_alone(upgraded, clock):
    (automatic,) = backups()
    for label in ("tutor", "before-restore"):
        back_up(upgraded, backup_path(label))
    automatic.rename(automatic.with_stem(f"{automatic.stem}-keep"))
    before = backups()
    clock.advance(days=400)
    renew_automatic_backups(upgraded)
    assert backups() == before


@pytest.mark.parametrize("mishap", ["another installation", "an older state", "an unreadable backup"])
def test_a_backup_stays_if_it_may_hold_work_that_the_database_lacks(upgraded, clock, mishap):
    (backup,) = backups()
    with upgraded.writing() as session:
        if mishap == "another installation":
            save_setting(session, COOKIE_SECRET, "another")
        elif mishap == "an older state":
            session.execute(text("DELETE FROM turns WHERE id > 1"))
            session.execute(text("UPDATE sqlite_sequence SET seq = 1 WHERE name = 'turns'"))
        else:
            backup.write_bytes(b"rubbish" * 999)
    clock.advance(days=400)
    renew_automatic_backups(upgraded)
    assert backups() == [backup]


@pytest.mark.parametrize("error", [OSError, TutorError])
def test_a_backup_stays_unless_its_replacement_is_whole(upgraded, clock, monkeypatch, error):
    def failing(database, path, **options):
        if error is OSError:
            raise OSError(errno.ENOSPC, "full")
        back_up(database, path, **options)
        os.truncate(path, path.stat().st_size // 2)

    before = backups()
    monkeypatch.setattr(automatic_backups, "back_up", failing)
    clock.advance(days=400)
    with pytest.raises(error):
        renew_automatic_backups(upgraded)
    assert backups() == before


def test_what_a_killed_backup_left_behind_expires_too(upgraded):
    (backup,) = backups()
    for name, days in ((".tutor-killed", KEPT_DAYS + 1), (".tutor-running", 0)):
        (scratch := backups_folder() / name).mkdir()
        shutil.copy(backup, scratch / "partial.db")
        os.utime(scratch, (now().timestamp() - days * 86400,) * 2)
    renew_automatic_backups(upgraded)
    assert [each.name for each in backups()] == [".tutor-running", backup.name]


def test_a_backup_that_cannot_be_deleted_is_not_replaced_every_hour(upgraded, clock, monkeypatch):
    (backup,) = backups()
    unlink = Path.unlink

    def refusing(path, **options):
        if path == backup:
            raise PermissionError
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", refusing)
    clock.advance(days=KEPT_DAYS)
    for _ in range(3):
        clock.advance(hours=1)
        with pytest.raises(PermissionError):
            renew_automatic_backups(upgraded)
    assert len(backups()) == 2


def test_a_backup_that_now_serves_as_the_database_stays(upgraded, clock):
    (backup,) = backups()
    with sqlite_file(backup) as serving:
        migrate(serving)
        clock.advance(days=400)
        renew_automatic_backups(serving)
    assert backup.exists()


def test_a_backup_that_another_worker_has_just_deleted_leaves_no_empty_file(upgraded, clock, monkeypatch):
    (backup,) = backups()
    made_at = automatic_backups.time_in_name(backup)
    monkeypatch.setattr(automatic_backups, "time_in_name", lambda path: path.unlink(True) or made_at)
    clock.advance(days=400)
    renew_automatic_backups(upgraded)
    assert backups() == []
