"""Several servers on one database, and servers killed under load. KILLS=50 gives the full check."""

import itertools
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from tests.live import CONNECTION_LOST, Refused, Student, wait_for
from tutor.classroom.courses import put_reading
from tutor.jobs.worker import LONGEST_SILENCE
from tutor.storage.jobs import request_job
from tutor.storage.models.base import now
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.system import UNFINISHED, Job

KILLS = int(os.environ.get("KILLS", "2"))
KILLS_FOR_EACH_JOB = 5
RUNNING = Job.status == "running"
STUDENTS = 12
SECONDS_BETWEEN_TURNS = 0.1


def keep_talking(student, name, acknowledged, stopping):
    """Send each turn again until it is answered, as a student whose page says that it was not sent."""
    for count in itertools.count():
        text = f"RAM is faster than a disk, says {name} for time {count}."
        while True:
            try:
                if student.done:
                    student.start("memory-basics", "why-ram")
                place = (student.dialogue_id, student.number)
                student.say(text)
                break
            except (Refused, *CONNECTION_LOST) as error:
                # On a busy machine the worker starts so late that a student uses up the minute's turns.
                if isinstance(error, Refused) and error.status != 429:
                    raise
                if stopping.wait(0.1) and stopping.abandoned:
                    return
        acknowledged[place] = text
        if stopping.wait(SECONDS_BETWEEN_TURNS):
            return


def ask_for_rebuild(session, course, seed):
    words = random.Random(seed)
    paragraphs = [" ".join(f"w{words.randrange(5000)}x" for _ in range(60)) for _ in range(3000)]
    put_reading(session, course, "more.txt", paragraphs, visible=False)
    request_job(session, "rebuild_space", {"course_id": course.id}, None, unless_queued=True)
    session.commit()


def age_running_jobs(session):
    """Saves waiting out the silence after which a job counts as interrupted."""
    session.execute(update(Job).where(RUNNING).values(seen_at=now() - LONGEST_SILENCE - timedelta(seconds=1)))
    session.commit()


@pytest.mark.both_databases
def test_no_answered_turn_is_lost_or_doubled_when_the_server_is_killed(serve, session, course):
    moments, acknowledged, stopping = random.Random(1), {}, threading.Event()
    stopping.abandoned = True
    server = serve(worker=True)
    students = [Student(server.port).start("memory-basics", "why-ram") for _ in range(STUDENTS)]
    with ThreadPoolExecutor(STUDENTS) as pool:
        talkers = [
            pool.submit(keep_talking, each, n, acknowledged, stopping) for n, each in enumerate(students)
        ]
        try:
            for kill in range(KILLS):
                answered = len(acknowledged) + STUDENTS
                wait_for(lambda enough=answered: len(acknowledged) >= enough)
                if kill % KILLS_FOR_EACH_JOB:
                    time.sleep(moments.uniform(0, 1))
                else:
                    ask_for_rebuild(session, course, kill)
                    wait_for(
                        lambda: session.scalar(
                            select(Job.id).where(Job.seen_at > now() - LONGEST_SILENCE, RUNNING)
                        )
                    )
                    time.sleep(moments.uniform(0, 0.05))
                server.kill()
                age_running_jobs(session)
                needs_worker = (kill + 1) % KILLS_FOR_EACH_JOB == 0 or kill + 1 == KILLS
                server = serve(worker=needs_worker, port=server.port)
            stopping.abandoned = False
        finally:
            stopping.set()
        for talker in talkers:
            talker.result()

    turns = session.execute(select(Turn.dialogue_id, Turn.number, Turn.text).where(Turn.number > 0)).all()
    assert sorted(turns) == sorted((*place, text) for place, text in acknowledged.items())
    assert len(set(acknowledged.values())) == len(turns)
    assert sum(session.scalars(select(Dialogue.turn_count))) == len(turns)

    wait_for(lambda: not session.scalar(select(Job.id).where(Job.status.in_(UNFINISHED))), seconds=300)
    jobs = session.scalars(select(Job).execution_options(populate_existing=True)).all()
    assert all(job.status == "done" or "interrupted" in job.error for job in jobs)
    print(f"{KILLS} kills, {len(turns)} turns, jobs: {[(job.status, job.interruptions) for job in jobs]}")


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_two_servers_that_share_only_the_database(serve, session, course, tmp_path):
    one = serve(env={"TUTOR_HOME": str(tmp_path / "one")})
    two = serve(env={"TUTOR_HOME": str(tmp_path / "two")}, worker=True)
    student = Student(one.port).start("memory-basics", "why-ram")
    student.say("RAM is faster than a disk.")
    student.use(two.port)
    student.say("I am not sure.")

    twins = [
        Student(server.port, student.cookie).start("memory-basics", "why-ram") for server in (one, two) * 2
    ]
    with ThreadPoolExecutor(len(twins)) as pool:
        assert len(set(pool.map(lambda twin: twin.say("RAM holds the running programs."), twins))) == 1
    assert list(session.scalars(select(Turn.number).order_by(Turn.number))) == [0, 1, 2, 3]

    first_space = course.space_id
    ask_for_rebuild(session, course, 0)
    wait_for(lambda: session.refresh(course) or course.space_id != first_space)
    assert Student(one.port).start("memory-basics", "why-ram").say("RAM is faster than a disk.")
    assert (tmp_path / "one" / "spaces" / course.space_id).is_dir()
