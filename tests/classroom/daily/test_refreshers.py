import json

import pytest
from sqlalchemy import select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.members import absorb
from tutor.classroom.daily.aiming import AimedDialogue, aimed_at
from tutor.classroom.daily.refreshers import take_refresher_turn
from tutor.classroom.dialogues import OutOfTurn
from tutor.classroom.moving_work import adopt_guest
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.state import State
from tutor.errors import TutorError
from tutor.privacy.erasure import erase_student
from tutor.privacy.personal_data import export_own, export_student
from tutor.script.model import Expectation, Question
from tutor.storage.backup import back_up
from tutor.storage.models.base import Base

OWN_WORDS = "It works like a quokka's pouch."


def rows(session):
    return {table.name: session.execute(select(table)).all() for table in Base.metadata.sorted_tables}


@pytest.fixture
def student(room, make_user, clock):
    """They finished a question two days ago."""
    room.assign("why-ram", retries="best")
    student = room.enrol(make_user())
    room.answer(student, WHOLE_ANSWER)
    clock.advance(days=2)
    return student


def test_a_refresher_writes_to_no_table_but_its_own(room, student, session):
    before = rows(session)
    refresher = room.refresh(student, "RAM stores files permanently.", "asdf qwer", "zxcv hjkl", WHOLE_ANSWER)
    after = rows(session)
    assert refresher.done
    assert {name for name in after if after[name] != before[name]} == {"refreshers", "refresher_turns"}


def test_it_asks_only_for_what_is_due_and_still_hears_the_rest(reviewer, room, clock):
    dialogue = reviewer.student_says(WHOLE_ANSWER)
    reviewer.mark(dialogue, volatile=0)
    clock.advance(days=1)
    refresher = room.refresh(dialogue.user, IDEAS["holds"])
    assert AimedDialogue(refresher).set_aside == [IDEAS["holds"], IDEAS["speed"]]
    assert (refresher.turns[1].reply["feedback"], refresher.done) == ("positive", False)
    room.refresh(dialogue.user, "Give me a hint.", IDEAS["volatile"])
    assert (refresher.outcomes, refresher.done) == ({"volatile": "hint"}, True)


@pytest.fixture
def gave_two_of_three(reviewer, clock):
    """Any two ideas will do, and they never met the first."""
    reviewer.publish('your files.","ideas_needed":null', 'your files.","ideas_needed":2')
    student = reviewer.student_says(IDEAS["speed"], IDEAS["volatile"]).user
    clock.advance(days=2)
    return student


def test_where_any_two_ideas_will_do_the_two_that_were_met_come_back(room, gave_two_of_three):
    student = gave_two_of_three
    assert room.schedule(student).round.ideas == 2
    assert room.refresh(student, IDEAS["holds"]).turns[1].reply["feedback"] == "positive"
    assert room.refresh(student, IDEAS["speed"], IDEAS["volatile"]).done
    assert +room.schedule(student).subjects[0].tally == {"solid": 2}


def test_an_idea_that_no_attempt_met_is_never_told(room, gave_two_of_three):
    refresher = room.refresh(gave_two_of_three)
    assert not AimedDialogue(refresher).set_aside
    while not refresher.done:
        room.refresh(gave_two_of_three, "I don't know.")
    assert set(refresher.state["outcomes"]) == {"speed", "volatile"}
    unmet = refresher.dialogue.question.expectation("holds")
    assert not [each for each in refresher.turns if unmet.answers[0].rstrip(".") in each.reply["text"]]


def test_working_is_asked_for_only_with_its_own_result():
    roles = {"step1": "working", "first": "required", "step2": "working", "second": "required"}
    ideas = tuple(Expectation(id=key, answers=(key,), role=role) for key, role in roles.items())
    question = Question(id="q", text="Work it out.", expectations=ideas)
    for wanted, asked in (("first", ["step1", "first"]), ("second", ["step2", "second"])):
        assert [
            each.id for each in open_expectations(aimed_at(question, [wanted], question), State())
        ] == asked


@pytest.mark.both_databases
def test_a_turn_that_is_sent_twice_is_taken_once(room, student, installation, session):
    refresher = room.refresh(student)
    with installation.database.session() as other:
        stale = other.get_one(type(refresher), refresher.id)
        first = take_refresher_turn(installation, session, refresher, 1, IDEAS["holds"])
        assert take_refresher_turn(installation, other, stale, 1, IDEAS["holds"]).id == first.id
    with pytest.raises(OutOfTurn):
        take_refresher_turn(installation, session, refresher, 1, IDEAS["speed"])
    assert room.refresh(student) is refresher
    assert len(refresher.turns) == 2


def test_nothing_of_an_unfinished_attempt_comes_back(room, make_user, clock):
    room.assign()
    room.answer(student := room.enrol(make_user()), IDEAS["holds"])
    clock.advance(days=9)
    assert not room.schedule(student).by_course


def test_a_question_waits_while_a_retry_that_counts_is_open(room, student):
    room.answer(student, IDEAS["holds"])
    assert not room.schedule(student).due
    room.answer(student, WHOLE_ANSWER)
    assert not room.schedule(student).subjects[0].embargoed


def test_an_open_course_does_not_teach_its_assigned_copy(
    room, make_user, converse, clock, installation, session
):
    student = room.enrol(make_user())
    converse(student, WHOLE_ANSWER)
    converse(student, "A byte is made of 8 bits.", question="byte")
    clock.advance(days=2)
    begun = room.refresh(student)
    assert begun.dialogue.question_id == "why-ram"

    room.assign("why-ram")
    assert [each.question.id for each in room.schedule(student).due] == ["byte"]
    with pytest.raises(TutorError, match="yet to finish"):
        take_refresher_turn(installation, session, begun, 1, "Give me a hint.")


def test_a_question_that_was_met_in_both_comes_back_once(room, course, make_user, converse, clock, session):
    room.assign("why-ram").public_source_id = course.id
    student = room.enrol(make_user())
    converse(student, WHOLE_ANSWER)
    assigned = room.answer(student, WHOLE_ANSWER)
    clock.advance(days=2)
    assert [each.attempt for each in room.schedule(student).due] == [assigned]


def test_the_reading_is_not_quoted_while_its_course_has_work_to_finish(
    room, student, installation, monkeypatch
):
    readings, tutor = [], installation.tutor
    monkeypatch.setattr(installation, "tutor", lambda *given: readings.append(given[-1]) or tutor(*given))
    room.refresh(student, "What is a cache?")
    room.assign("byte")
    room.refresh(student, "What is a cache?")
    assert [bool(each) for each in readings] == [True, False]


@pytest.mark.both_databases
@pytest.mark.parametrize("has_other_class", [False, True])
def test_downloads_backups_and_erasure_reach_refreshers(
    room, make_room, student, session, installation, tmp_path, has_other_class
):
    if has_other_class:
        other = make_room()
        other.enrol(student)
    room.refresh(student, OWN_WORDS)
    for data in (export_own(session, student), export_student(session, room.teacher, room.place(student))):
        assert json.loads(data)["refresher_turns"][1]["text"] == OWN_WORDS
    if has_other_class:
        assert b"quokka" not in export_student(session, other.teacher, other.place(student))
    back_up(installation.database, tmp_path / "backup.db")
    assert b"quokka" in (tmp_path / "backup.db").read_bytes()

    erase_student(session, room.teacher, room.place(student))
    assert "quokka" not in repr(rows(session))


def test_it_follows_a_guest_into_an_account_and_an_account_into_another(
    room, make_user, converse, clock, session
):
    guest, first, second = make_user("guest"), make_user(), make_user()
    converse(guest, WHOLE_ANSWER)
    clock.advance(days=2)
    room.refresh(guest, WHOLE_ANSWER)
    adopt_guest(session, guest, first)
    absorb(session, first, second)
    session.commit()
    assert +room.schedule(second).subjects[0].tally == {"solid": 3}
