import pytest

from tests.fixtures.classes import IDEAS
from tutor.accounts.access import supervised_dialogue
from tutor.classroom.classes.leaving import delete_assignment
from tutor.classroom.classes.members import merge_students
from tutor.errors import NotFound
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.marking import mark
from tutor.privacy.erasure import erase_account
from tutor.storage.models.courses import CourseStaff


@pytest.fixture
def colleague(room, make_user):
    """Shares the room's course, but not its class."""
    user = make_user("instructor")
    room.session.add(CourseStaff(course_id=room.course.id, user_id=user.id))
    room.session.commit()
    return user


@pytest.mark.both_databases
def test_sharing_a_course_does_not_share_a_classs_work(room, colleague, session):
    room.assign()
    dialogue = room.answer(room.join("student-a"), IDEAS["speed"])

    assert supervised_dialogue(session, room.teacher, dialogue.id) is dialogue
    with pytest.raises(NotFound):
        supervised_dialogue(session, colleague, dialogue.id)
    with pytest.raises(NotFound):
        mark(DialogueAnswers(session, colleague), [dialogue.turns[1].id], dict.fromkeys(IDEAS, 0))


@pytest.mark.both_databases
@pytest.mark.parametrize("ending", ["class", "assignment", "enrolment"])
def test_class_work_stays_private_once_its_class_lets_go_of_it(
    room, colleague, session, client_for, make_user, ending
):
    assignment, student = room.assign(), room.join("student-a")
    dialogue = room.answer(student, IDEAS["speed"])
    pages = {
        "class": f"{room.url}/delete",
        "assignment": f"/classes/assignments/{assignment.id}/delete",
        "enrolment": f"{room.url}/students/{student.id}/remove",
    }
    assert client_for(room.teacher).post(pages[ending]).status_code == 303

    assert supervised_dialogue(session, room.teacher, dialogue.id) is dialogue
    erase_account(session, make_user("admin"), room.teacher)
    with pytest.raises(NotFound):
        supervised_dialogue(session, colleague, dialogue.id)


def test_past_class_work_stays_private_in_a_merged_account(room, colleague, session):
    assignment, first, second = room.assign(), room.join("student-a"), room.join("student-b")
    dialogue = room.answer(first, IDEAS["speed"])
    delete_assignment(session, assignment)
    merge_students(session, room.teacher, room.place(first), room.place(second))
    with pytest.raises(NotFound):
        supervised_dialogue(session, colleague, dialogue.id)


def test_work_outside_any_class_is_for_the_courses_staff(room, colleague, session):
    room.assign()
    dialogue = room.answer(room.teacher, IDEAS["speed"])
    assert supervised_dialogue(session, colleague, dialogue.id) is dialogue
