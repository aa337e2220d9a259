import pytest

from tests.fixtures.classes import IDEAS
from tutor.classroom.access import NotFound, supervised_dialogue
from tutor.classroom.review.dialogue_answers import DialogueAnswers
from tutor.classroom.review.marking import mark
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


def test_work_outside_any_class_is_for_the_courses_staff(room, colleague, session):
    room.assign()
    dialogue = room.answer(room.teacher, IDEAS["speed"])
    assert supervised_dialogue(session, colleague, dialogue.id) is dialogue
