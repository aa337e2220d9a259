import errno
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select

from tests.live import wait_for
from tutor.errors import TutorError
from tutor.jobs.running import MAX_ATTEMPTS, claim, execute
from tutor.jobs.tidying import tidy
from tutor.storage.jobs import MAX_WAITING_JOBS, TryAgain, cancel_job, request_job
from tutor.storage.models.base import now
from tutor.storage.models.system import Job, Setting, Upload

pytestmark = pytest.mark.both_databases


def nothing(*_):
    return None


def raising(error):
    def run(*_):
        raise error

    return run


def test_a_job_goes_with_the_transaction_that_asked_for_it(session):
    request_job(session, "rebuild_space", {"course_id": 1}, None)
    session.rollback()
    assert not session.scalars(select(Job)).all()


def test_a_finished_job_keeps_its_result(ask, run_jobs):
    job = ask(lambda _, job, __: {"twice": 2 * job.arguments["n"]}, arguments={"n": 21})
    run_jobs()
    assert (job.status, job.result, job.progress) == ("done", {"twice": 42}, 1)


def test_an_equal_job_is_shared_only_while_it_waits(installation, ask):
    first = ask(nothing, arguments={"a": 1, "b": 2})
    assert ask(nothing, arguments={"b": 2, "a": 1}, unless_queued=True).id == first.id
    assert ask(nothing, arguments={"a": 2}, unless_queued=True).id != first.id
    running = claim(installation.database, first.id)
    second = ask(nothing, arguments={"a": 1, "b": 2}, unless_queued=True)
    assert second.id != first.id
    assert claim(installation.database, second.id) is None
    execute(installation, running)
    assert claim(installation.database, second.id)


def test_many_workers_claim_only_one_of_two_equal_jobs(installation, ask):
    ids = [ask(nothing).id, ask(nothing).id] * 4
    with ThreadPoolExecutor(len(ids)) as pool:
        assert sum(map(bool, pool.map(lambda job_id: claim(installation.database, job_id), ids))) == 1


def test_a_job_waits_for_its_delay(installation, ask):
    assert claim(installation.database, ask(nothing, delay=60).id) is None


def test_one_user_cannot_fill_the_queue(ask, make_user):
    owner = make_user("instructor")
    for _ in range(MAX_WAITING_JOBS):
        ask(nothing, owner)
    with pytest.raises(TutorError, match="tasks waiting"):
        ask(nothing, owner)
    assert ask(nothing, make_user("instructor")).status == "queued"


def test_retries_back_off_and_end(session, ask, run_jobs):
    job, waits = ask(raising(TryAgain("The platform is down."))), []
    for _ in range(3):
        run_jobs()
        waits.append(job.due_at - now())
    assert (job.status, job.error) == ("queued", "The platform is down.")
    assert timedelta(0) < waits[0] < waits[1] < waits[2]
    job.attempts = MAX_ATTEMPTS - 1
    session.commit()
    run_jobs()
    assert job.status == "failed"


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (TutorError("Line 3 has no answer."), "failed", "Line 3"),
        (MemoryError(), "failed", "memory"),
        (OSError(errno.ENOSPC, "No space"), "queued", "disk is full"),
    ],
)
def test_a_failure_is_explained(ask, run_jobs, error, status, words):
    job = ask(raising(error))
    run_jobs()
    assert job.status == status
    assert words in job.error


def test_a_bug_fails_the_job_without_showing_its_message(session, ask, run_jobs):
    job = ask(raising(KeyError("what a student typed")))
    with pytest.raises(KeyError):
        run_jobs()
    session.refresh(job)
    assert job.status == "failed"
    assert "student" not in job.error


def test_a_kind_from_another_release_fails_clearly(session, run_jobs):
    request_job(session, "no_such_kind", {}, None)
    assert "Another release" in run_jobs()[0].error


def test_progress_shows_and_cancelling_stops_the_job(installation, session, ask):
    def endless(_, __, progress):
        for _ in range(6000):
            progress("Counting", 0.25)
            time.sleep(0.01)
        pytest.fail("The job was never told to stop.")

    job = ask(endless)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(execute, installation, claim(installation.database, job.id))
        wait_for(lambda: session.refresh(job) or (job.stage, job.progress) == ("Counting", 0.25))
        cancel_job(session, job.id)
        session.commit()
        running.result()
    session.refresh(job)
    assert job.status == "cancelled"


def test_a_job_may_report_while_it_holds_the_write_lock(ask, run_jobs):
    def write(installation, _, progress):
        with installation.database.writing() as session:
            session.add(Setting(key="a", value="b"))
            session.flush()
            progress("Writing", 0.5)
            time.sleep(0.7)

    job = ask(write)
    run_jobs()
    assert job.status == "done"


def test_only_old_finished_jobs_are_dropped(installation, session, ask, run_jobs):
    old, recent = ask(nothing), ask(nothing)
    run_jobs()
    waiting = ask(nothing)
    old.due_at = waiting.due_at = now() - timedelta(days=90)
    session.commit()
    tidy(installation)
    assert set(session.scalars(select(Job.id))) == {recent.id, waiting.id}


def test_an_old_upload_is_dropped_unless_a_job_needs_it(installation, session, ask, run_jobs, make_user):
    idle, busy = make_user("instructor"), make_user("instructor")
    for name, owner, days in (("loose", idle, 9), ("new", idle, 0), ("made", idle, 9), ("input", busy, 9)):
        session.add(
            Upload(id=name, name=name, data=b"", owner_id=owner.id, created_at=now() - timedelta(days))
        )
    ask(lambda *_: {"upload_id": "made"}, idle)
    run_jobs()
    ask(nothing, busy)
    tidy(installation)
    assert set(session.scalars(select(Upload.id))) == {"new", "made", "input"}
