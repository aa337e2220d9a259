"""A database that release 0.1.0 wrote, with a made-up class in it. Never write that file again.

It holds a finished and an unfinished dialogue, marks, a graded sheet, a draft, a regrade that waits to be
applied, a comparison without its figures, and a sample to rate.
"""

import pytest
from sqlalchemy import select

from tests.releases import crawl, unpack
from tutor.classroom.dialogues import take_turn
from tutor.grading.regrades.changes import apply_regrade
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.regrades import Regrade
from tutor.storage.models.users import User


@pytest.fixture
def database_url(home, monkeypatch):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    unpack("0.1.0", home / "tutor.db")


@pytest.mark.parametrize(
    ("name", "reaches"),
    [
        ("student-1", ["/summary"]),
        (
            "instructor-1",
            ["/gradebook.xlsx", "/sheets/1", "/regrades/1", "/history", "/report", "/ratings/1"],
        ),
        ("researcher-2", ["/csv", "/datashop"]),
    ],
)
def test_every_page_opens(session, client_for, name, reaches):
    statuses = crawl(client_for(session.scalars(select(User).filter_by(name=name)).one()))
    assert not {address: status for address, status in statuses.items() if status != 200}
    assert [end for end in reaches if any(address.endswith(end) for address in statuses)] == reaches


def test_grades_stand_and_the_pending_prompt_can_be_answered(installation, session):
    dialogues = session.scalars(select(Dialogue).order_by(Dialogue.id)).all()
    assert [each.grade for each in dialogues] == pytest.approx([1 / 3, 1, 1 / 3])
    take_turn(installation, session, dialogues[2], 4, "running")
    assert dialogues[2].outcomes == {"speed": "unaided", "holds": "prompt"}


def test_the_waiting_regrade_can_be_applied(session):
    instructor = session.scalars(select(User).filter_by(role="instructor")).one()
    apply_regrade(session, instructor, session.scalars(select(Regrade)).one())
    session.commit()
    assert session.get_one(Dialogue, 3).grade == pytest.approx(2 / 3)
