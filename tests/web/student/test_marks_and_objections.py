from datetime import timedelta

import pytest

from tests.fixtures.classes import IDEAS
from tutor.storage.models.base import now

ODD = "It is the workbench on which open jobs lie."


def test_a_mark_ends_the_asking_for_that_idea(reviewer):
    dialogue = reviewer.student_says(ODD, "hint")
    assert dialogue.state["pending"]["expectation"] == "holds"
    reviewer.mark(dialogue, holds=1)
    reviewer.room.answer(dialogue.user, IDEAS["speed"])
    assert "instructor has credited" in reviewer.turn(dialogue, 3).reply["text"]
    assert reviewer.room.answer(dialogue.user, IDEAS["volatile"]).done and dialogue.grade == 1


def test_when_a_mark_leaves_nothing_to_ask_the_page_offers_to_finish(reviewer, client_for, session):
    dialogue = reviewer.student_says(ODD, f"{IDEAS['speed']} {IDEAS['volatile']}")
    client, address = client_for(dialogue.user), f"/dialogues/{dialogue.id}"
    assert "Finish" not in client.get(address).text
    reviewer.mark(dialogue, holds=1)
    assert "nothing left to answer" in client.get(address).text
    client.post(address, data={"number": 3, "ask": "finish"})
    session.refresh(dialogue)
    assert (dialogue.done, dialogue.grade) == (True, 1)


@pytest.mark.parametrize(
    ("said", "mark", "outcomes"), [(ODD, 1, {}), (IDEAS["holds"], 0, {"holds": "unaided"})]
)
def test_a_mark_that_has_reached_the_dialogue_can_still_be_undone(reviewer, said, mark, outcomes):
    dialogue = reviewer.student_says(said)
    reviewer.mark(dialogue, holds=mark)
    reviewer.room.answer(dialogue.user, "ok", "ok")
    assert ("holds" in dialogue.outcomes) == bool(mark)
    reviewer.undo()
    assert dialogue.outcomes == outcomes
    assert reviewer.room.answer(dialogue.user, IDEAS["speed"], IDEAS["volatile"]).done == bool(outcomes)


def test_an_objection_does_not_win_back_what_was_marked_wrong(reviewer):
    dialogue = reviewer.student_says(IDEAS["holds"], "Computers are built in factories")
    reviewer.mark(dialogue, holds=0)
    assert reviewer.room.answer(dialogue.user, "ok", "I already said that").grade == 0


def test_agreeing_to_a_dispute_sends_the_missed_answer_for_review(reviewer):
    reviewer.student_says(ODD, "I already said that", "yes please")
    assert reviewer.queue.next_group("disputes").head.text == ODD


@pytest.mark.parametrize("headers", [{}, {"Accept": "application/json"}])
@pytest.mark.parametrize("button", ["hint", "skip"])
def test_a_double_click_is_one_turn_even_if_the_reply_came_between(
    client_for, converse, make_user, session, monkeypatch, button, headers
):
    dialogue, start = converse(make_user()), now()
    client = client_for(dialogue.user)

    def click(number, seconds):
        monkeypatch.setattr("tutor.web.student.chat.now", lambda: start + timedelta(seconds=seconds))
        data = {"number": number, "ask": button}
        assert client.post(f"/dialogues/{dialogue.id}", data=data, headers=headers).status_code < 400
        session.refresh(dialogue)
        return dialogue.turn_count

    assert [click(1, 0), click(1, 0.1), click(2, 0.3), click(2, 60)] == [1, 1, 1, 2]
