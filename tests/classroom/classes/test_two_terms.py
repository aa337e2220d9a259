"""One course in two classes, with a student who takes both."""

import pytest

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.accounts.access import supervised_dialogue
from tutor.accounts.authority import has_charge_of
from tutor.accounts.consent import opt_in
from tutor.classroom.classes.leaving import delete_class, unenrol
from tutor.errors import NotFound
from tutor.lab.dialogue_data.shared import shared_dialogues
from tutor.privacy.erasure import erase_student
from tutor.privacy.personal_data import export_student
from tutor.storage.models.dialogues import Dialogue

pytestmark = pytest.mark.both_databases


@pytest.fixture
def spring(room, make_user):
    return room.next_term(make_user("instructor"))


@pytest.fixture
def student(room, spring, make_user):
    return spring.enrol(room.enrol(make_user()))


def test_a_repeating_student_starts_afresh_and_leaves_the_earlier_grade_alone(room, spring, student):
    in_fall, in_spring = room.assign("why-ram"), spring.assign("why-ram")
    room.answer(student, IDEAS["holds"], "Tell me the answer.", "yes")
    assert spring.grade(in_spring, student).grade is None

    dialogue = spring.answer(student, WHOLE_ANSWER)
    assert (dialogue.attempt, spring.grade(in_spring, student).grade) == (1, 1)
    assert room.grade(in_fall, student).grade == pytest.approx(1 / 3)


@pytest.mark.parametrize("deleted", [False, True])
def test_each_instructor_reads_only_the_work_for_their_class(room, spring, student, session, deleted):
    room.assign(), spring.assign()
    own, other = room.answer(student, IDEAS["holds"]), spring.answer(student, "Words for the spring.")
    assert "for the spring" not in export_student(session, room.teacher, room.place(student)).decode()
    if deleted:
        delete_class(session, spring.school_class)

    for teacher, theirs, hidden in ((room.teacher, own, other), (spring.teacher, other, own)):
        assert supervised_dialogue(session, teacher, theirs.id) is theirs
        with pytest.raises(NotFound):
            supervised_dialogue(session, teacher, hidden.id)
    assert not has_charge_of(session, room.teacher, student)


def test_erasure_and_consent_reach_the_work_of_one_class(room, spring, student, session):
    room.assign(), spring.assign()
    own, other = room.answer(student, IDEAS["holds"]), spring.answer(student, IDEAS["speed"])
    room.school_class.research_allowed = True
    opt_in(session, student, room.id)
    assert [each.dialogue for each in shared_dialogues(session, room.course)] == [own]

    erase_student(session, room.teacher, room.place(student))
    assert session.query(Dialogue).all() == [other]


def test_work_counts_again_for_a_student_who_rejoins(room, student, session):
    assignment = room.assign("why-ram")
    room.answer(student, WHOLE_ANSWER)
    unenrol(session, room.place(student))
    assert room.grade(assignment, room.enrol(student)).grade == 1


def test_a_start_button_opens_the_attempt_of_its_own_class(room, spring, student, client_for, session):
    room.assign("why-ram"), spring.assign("why-ram", "byte")
    client = client_for(student)

    def start(question, **place):
        return client.post(
            f"/courses/{room.course.slug}/start", query_string=place, data={"question": question}
        )

    for place, expected in (({"class_id": room.id}, room), ({"class_id": spring.id}, spring), ({}, spring)):
        opened = int(start("why-ram", **place).location.rpartition("/")[2])
        assert session.get_one(Dialogue, opened).class_id == expected.id
    assert start("byte", class_id=room.id).status_code == 404
    assert start("why-ram", class_id=room.next_term().id).status_code == 404
