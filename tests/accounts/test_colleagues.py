import pytest

from tutor.accounts.colleagues import add_instructor, instructors, remove_instructor
from tutor.errors import TutorError


@pytest.mark.both_databases
@pytest.mark.parametrize("which", ["course", "school_class"])
def test_a_course_or_class_is_handed_on_but_never_left_alone(room, make_room, session, make_staff, which):
    shared, another = getattr(room, which), getattr(make_room(), which)
    colleague = make_staff("instructor", "instructor-b")
    make_staff("researcher", "researcher-a")
    with pytest.raises(TutorError, match="No instructor has that username"):
        add_instructor(session, shared, "researcher-a")

    add_instructor(session, shared, " Instructor-B")
    remove_instructor(session, shared, room.teacher.id)
    assert instructors(session, shared) == [colleague]
    assert colleague not in instructors(session, another)
    with pytest.raises(TutorError, match="needs an instructor"):
        remove_instructor(session, shared, colleague.id)
