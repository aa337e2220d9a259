import pytest
from sqlalchemy import select

from tutor.authoring.publishing import DraftStatus, publish_draft
from tutor.classroom.courses import put_reading
from tutor.classroom.spaces import cached_space
from tutor.jobs.kinds import rebuild_space
from tutor.jobs.tidying import tidy
from tutor.script.model import Misconception
from tutor.storage.jobs import request_job
from tutor.storage.models.courses import StoredSpace
from tutor.storage.models.system import Setting

pytestmark = pytest.mark.both_databases


def edit(session, course, word):
    put_reading(session, course, "more.txt", [f"A {word} holds data.", f"The {word} is fast."], visible=True)
    job = request_job(session, "rebuild_space", {"course_id": course.id}, None, unless_queued=True)
    session.commit()
    return job


def terms(installation, course):
    return cached_space(installation.database, installation.home / "spaces", course.space_id).terms


def test_new_reading_reaches_the_space_and_the_old_space_goes(installation, session, course, run_jobs, clock):
    assert "latch" not in terms(installation, course)
    edit(session, course, "latch")
    assert [job.status for job in run_jobs()] == ["done"]
    assert "latch" in terms(installation, course)
    clock.advance(hours=1)
    tidy(installation)
    assert not session.scalars(select(Setting.key).where(Setting.key.contains("space"))).all()
    assert list(session.scalars(select(StoredSpace.id))) == [course.space_id]
    assert [folder.name for folder in (installation.home / "spaces").iterdir()] == [course.space_id]


def test_a_request_that_began_before_a_rebuild_can_still_open_the_old_space(
    installation, session, course, run_jobs, clock
):
    old = course.space_id
    for word in ("latch", "register"):  # The hour starts anew for a space that has been in use again.
        course.space_id = old
        session.commit()
        tidy(installation)
        edit(session, course, word)
        run_jobs()
        clock.advance(hours=0.98)
        tidy(installation)
        session.refresh(course)
        assert course.space_id != old
        assert cached_space(installation.database, installation.home / "spaces", old).id == old


def test_a_space_stays_while_a_dialogue_uses_it(session, course, run_jobs, converse, make_user):
    dialogue = converse(make_user())
    edit(session, course, "latch")
    run_jobs()
    assert dialogue.space_id != course.space_id
    assert set(session.scalars(select(StoredSpace.id))) == {dialogue.space_id, course.space_id}


def test_an_edit_made_during_the_build_wins(installation, session, course):
    job, edits = edit(session, course, "latch"), ["register"]
    rebuild_space.run(installation, job, lambda *_: edits and edit(session, course, edits.pop()))
    session.refresh(course)
    assert "register" in terms(installation, course)
    assert "latch" not in terms(installation, course)


@pytest.mark.parametrize(
    ("changes", "rebuilt"),
    [
        ({"text": "How big is a byte?"}, False),
        ({"text": "How big is an octet?", "summary": "An octet is a byte."}, True),
        ({"misconceptions": (Misconception(id="m", answers=tuple("bit " * n for n in range(1, 30))),)}, True),
    ],
)
def test_publishing_rebuilds_only_for_a_new_term_or_much_new_text(
    session, course, author, reword, run_jobs, changes, rebuilt
):
    put_reading(session, course, "long.txt", [f"Cell {n} holds one bit." for n in range(200)], visible=True)
    edit(session, course, "latch")
    run_jobs()
    session.refresh(course)
    before = course.space_id
    reword("byte", **changes)
    publish_draft(session, course, author, DraftStatus.of(session, course).fingerprint())
    session.commit()
    assert [job.status for job in run_jobs()] == ["done"]
    session.refresh(course)
    assert (course.space_id != before) == rebuilt
