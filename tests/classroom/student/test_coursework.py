from datetime import UTC, datetime

import pytest

from tutor.classroom.student.coursework import Coursework
from tutor.storage.models.classes import Extension

pytestmark = pytest.mark.both_databases


def test_one_course_is_read_alone_and_an_extension_is_only_its_students(session, course, room, make_user):
    late, punctual = room.enrol(make_user()), room.enrol(make_user())
    assignment, extended = room.assign(due="2030-01-01"), datetime(2040, 1, 1, tzinfo=UTC)
    session.add(Extension(assignment_id=assignment.id, user_id=late.id, due_at=extended))
    dialogue = room.answer(late)

    assert [work.due_at for work in Coursework(session, late).assignments] == [extended]
    assert [work.due_at for work in Coursework(session, punctual).assignments] == [assignment.due_at]
    assert [work.course for work in Coursework(session, late).courses] == [course]
    assert {work.course for work in Coursework(session, room.teacher).courses} == {course, room.course}
    assert [work.course for work in Coursework(session, make_user("instructor")).courses] == [course]

    narrow = Coursework(session, late, room.course.id)
    work, standing = narrow.find(dialogue)
    assert (work.assignment, standing.attempts, narrow.courses) == (assignment, [dialogue], [])
    assert Coursework(session, late, course.id).find(dialogue) is None
