"""Trouble with the disk or the database gives a clear message, loses nothing and passes."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine, event, text

from tutor.storage import database as database_module

ANSWER = "RAM is faster than a disk. " * 150


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 0.2)


@pytest.fixture
def student(make_user):
    return make_user()


@pytest.fixture
def send(client_for, converse, student):
    client, dialogue = client_for(student), converse(student)
    return lambda: client.post(f"/dialogues/{dialogue.id}", data={"number": 1, "text": ANSWER})


def assert_explained(response, words):
    assert response.status_code == 503
    assert words in response.text
    assert ANSWER in response.text
    assert response.headers["Retry-After"]


def test_a_full_disk_gives_a_message_and_loses_no_turn(installation, send):
    engine = installation.database.engine

    def forbid_growth(connection, *_):
        connection.execute("PRAGMA max_page_count=1")

    with closing(sqlite3.connect(engine.url.database)) as other:
        other.execute("VACUUM")
    event.listen(engine, "checkout", forbid_growth)
    assert_explained(send(), "disk is full")
    event.remove(engine, "checkout", forbid_growth)
    engine.dispose()
    assert send().status_code == 303


@pytest.mark.both_databases
def test_a_locked_database_gives_a_message_and_loses_no_turn(installation, send):
    database = installation.database
    with database.connect() as other:
        other.exec_driver_sql("BEGIN IMMEDIATE" if database.is_sqlite else "LOCK dialogues IN EXCLUSIVE MODE")
        assert_explained(send(), "busy or locked")
    assert send().status_code == 303


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_the_server_recovers_when_its_database_comes_back(installation, session, client_for, send):
    session.close()
    name = installation.database.url.database
    admin = create_engine(installation.database.url.set(database="postgres"), isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut = text("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = :name")
        connection.execute(cut, {"name": name})
        assert_explained(send(), "cannot be reached")
        assert client_for().get("/healthz").status_code == 503
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    admin.dispose()
    assert client_for().get("/healthz").status_code == 200
    assert send().status_code == 303


def test_a_damaged_space_file_is_fetched_again(installation, course, send):
    file = installation.home / "spaces" / course.space_id / "u.npy"
    sound = file.read_bytes()
    file.unlink()
    file.write_bytes(sound[:-8] + b"damaged!")
    installation.matcher.cache_clear()
    installation.tutor.cache_clear()
    assert send().status_code == 303
    assert file.read_bytes() == sound


@pytest.mark.both_databases
@pytest.mark.parametrize("digits", [10, 30, 5000])
def test_a_huge_id_is_not_found(client_for, student, digits):
    assert client_for(student).get(f"/dialogues/{'9' * digits}").status_code == 404


def test_the_address_of_a_button_is_refused_in_plain_words(client_for, student):
    page = client_for(student).get("/sign-out")
    assert page.status_code == 405 and "Go back to the page" in page.text and "POST" in page.headers["Allow"]


def test_a_bug_shows_a_plain_page_and_logs_its_route(app, client_for, caplog):
    from tutor.web.rules import EVERYONE, allow

    app.add_url_rule("/broken/<token>", "broken", allow(EVERYONE)(lambda token: 1 / 0))
    client = client_for()
    app.testing = False
    response = client.get("/broken/one-time")
    assert response.status_code == 500
    assert "Division" not in response.text
    assert caplog.messages == ["GET /broken/<token> failed."]


def test_too_many_requests_are_refused_for_that_user_alone(client_for, make_user, monkeypatch):
    monkeypatch.setattr("tutor.web.protection.REQUESTS_A_MINUTE", 3)
    client = client_for(make_user())
    assert [client.get("/privacy").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert client.get("/healthz").status_code == 200
    assert client_for(make_user()).get("/privacy").status_code == 200
