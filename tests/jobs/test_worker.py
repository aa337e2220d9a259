import threading
from datetime import timedelta

import pytest
from huey.consumer import Consumer
from sqlalchemy import text

from tests.live import wait_for
from tutor.jobs.running import claim, execute
from tutor.jobs.worker import MAX_INTERRUPTIONS, Worker
from tutor.storage.backup import back_up, backups_folder
from tutor.storage.models.base import now
from tutor.storage.stored_settings import COOKIE_SECRET, stored_secret


@pytest.fixture
def start_worker(installation, monkeypatch):
    """Run a worker on a thread, and return the function that stops it."""
    consumers, stops = [], []
    monkeypatch.setattr(Consumer, "_set_signal_handlers", lambda consumer: consumers.append(consumer))

    def start():
        thread = threading.Thread(target=Worker(installation).run)
        thread.start()
        consumer = wait_for(lambda: consumers and consumers.pop())
        stops.append(lambda: (consumer.stop(), thread.join()))
        return stops[-1]

    yield start
    for stop in stops:
        stop()


@pytest.fixture
def gate():
    """Holds up the jobs that wait on it, until the test ends."""
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def reaches(session):
    return lambda job, status: wait_for(lambda: session.refresh(job) or job.status == status)


@pytest.mark.both_databases
def test_two_workers_run_each_job_once(ask, start_worker, reaches):
    runs = []

    def note(_, job, __):
        runs.append(job.arguments["n"])

    jobs = [ask(note, arguments={"n": n}, quick=True) for n in range(12)]
    start_worker(), start_worker()
    for job in jobs:
        reaches(job, "done")
    assert sorted(runs) == list(range(12))


@pytest.mark.both_databases
def test_one_users_long_jobs_hold_up_nobody(session, ask, make_user, start_worker, gate, reaches):
    def long(*_):
        gate.wait()

    busy, other = make_user("researcher"), make_user("instructor")
    hogs = [ask(long, busy, {"n": n}) for n in range(8)]
    start_worker()
    reaches(hogs[1], "running")
    reaches(ask(lambda *_: None, other), "done")
    reaches(ask(lambda *_: None, busy, quick=True), "done")
    session.expire_all()
    assert [job.status for job in hogs] == ["running"] * 2 + ["queued"] * 6


@pytest.mark.both_databases
def test_a_worker_that_is_stopped_hands_its_job_back(session, ask, start_worker, gate, reaches):
    job, stop = ask(lambda *_: gate.wait() and None), start_worker()
    reaches(job, "running")
    stop()
    session.refresh(job)
    assert (job.status, job.interruptions) == ("queued", 0)


@pytest.mark.both_databases
def test_a_job_whose_worker_died_is_run_again_but_not_for_ever(installation, session, ask):
    job, worker = ask(lambda *_: {"late": True}), Worker(installation)
    for interruption in range(1, MAX_INTERRUPTIONS + 1):
        abandoned = claim(installation.database, job.id)
        worker.sweep()
        session.refresh(job)
        assert job.status == "running"
        job.seen_at = now() - timedelta(minutes=1)
        session.commit()
        worker.sweep()
        execute(installation, abandoned)  # A worker that was only slow must not record anything now.
        session.refresh(job)
        assert job.status == ("queued" if interruption < MAX_INTERRUPTIONS else "failed")
    assert "interrupted" in job.error
    assert job.result is None


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_worker_outlives_the_loss_of_its_connections(session, ask, start_worker, reaches):
    start_worker()
    reaches(ask(lambda *_: None), "done")
    others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert any(session.scalars(text(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")))
    reaches(ask(lambda *_: None), "done")


def test_a_worker_replaces_an_old_automatic_backup_as_soon_as_it_starts(installation, start_worker):
    stored_secret(installation.database, COOKIE_SECRET)
    backups_folder().mkdir()
    old = backups_folder() / "before-upgrade-from-0002-2020-01-31-120000-000000.db"
    back_up(installation.database, old)
    start_worker()
    wait_for(lambda: not old.exists())
    assert len(list(backups_folder().glob("automatic-*.db"))) == 1


def test_a_damaged_queue_file_of_an_earlier_release_stops_nothing(installation, ask, start_worker, reaches):
    (installation.home / "queue.db").write_bytes(b"damaged" * 1000)
    start_worker()
    assert reaches(ask(lambda *_: None), "done")


@pytest.mark.both_databases
def test_health_names_a_worker_that_is_not_working(installation, session, ask, client_for):
    def health():
        plain, strict = (client_for().get(path) for path in ("/healthz", "/healthz?worker"))
        return plain.status_code, strict.status_code, "No worker" in plain.text

    first, second = ask(lambda *_: None), ask(lambda *_: None)
    assert health() == (200, 200, False)
    first.due_at = second.due_at = now() - timedelta(minutes=2)
    session.commit()
    assert health() == (200, 503, True)
    claim(installation.database, first.id)
    assert health() == (200, 200, False)
