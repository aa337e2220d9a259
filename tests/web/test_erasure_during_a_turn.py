"""A learner may be erased at any moment of their own turn."""

import threading

import pytest

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.accounts.api_tokens import issue_token
from tutor.classroom import dialogues
from tutor.classroom.daily import refreshers
from tutor.errors import NotFound
from tutor.privacy.erasure import erase_account, erase_learner
from tutor.storage.models.dialogues import Turn
from tutor.storage.models.refreshers import RefresherTurn

START = {"course": "memory-basics", "question": "why-ram", "learner": "learner-1"}


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("request_number", "moment", "statuses"),
    [(0, "history_of", [404]), (1, "history_of", [200, 404]), (1, "settle", [200, 200])],
)
def test_neither_the_turn_nor_the_erasure_fails(
    installation, session, course, make_user, client_for, monkeypatch, request_number, moment, statuses
):
    owner, api, erased = make_user("instructor"), client_for(), []
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_token(session, owner, 'tests')}"
    session.commit()

    def erase():
        with installation.database.session() as own:
            erased.append(erase_learner(own, owner, "learner-1"))

    eraser, original, replies = threading.Thread(target=erase), getattr(dialogues, moment), []

    def interrupted(*arguments):
        if len(replies) == request_number:
            eraser.start()
            eraser.join(0.5 if moment == "settle" else 20)  # Once the turn writes, the erasure must wait.
        return original(*arguments)

    monkeypatch.setattr(dialogues, moment, interrupted)
    replies.append(api.post("/api/v1/dialogues", json=START))
    if request_number:
        replies.append(
            api.put(f"/api/v1/dialogues/{replies[0].json['id']}/turns/1", json={"text": "It is fast."})
        )
    eraser.join()
    assert ([each.status_code for each in replies], erased) == (statuses, [None])
    assert session.query(Turn).count() == 0


@pytest.mark.both_databases
def test_a_student_who_is_erased_during_daily_review_leaves_no_turn(clock, room, installation, monkeypatch):
    room.assign("why-ram")
    student = room.join("Student A")
    room.answer(student, WHOLE_ANSWER)
    clock.advance(days=3)
    hold_user = refreshers.hold_user

    def erase_first(*arguments):
        with installation.database.session() as own:
            erase_account(own, room.teacher, student)
        hold_user(*arguments)

    monkeypatch.setattr(refreshers, "hold_user", erase_first)
    with pytest.raises(NotFound):
        room.refresh(student, IDEAS["holds"])
    assert room.session.query(RefresherTurn).count() == 0
