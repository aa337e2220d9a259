"""Whoever has charge of an account can reset, download and erase all of it."""

from tests.fixtures.classes import IDEAS
from tutor.accounts.authority import has_charge_of
from tutor.classroom.classes.given_grades import give_grade
from tutor.classroom.classes.leaving import delete_assignment, remove_student


def test_practice_in_an_open_course_leaves_an_instructor_in_charge(room, session, converse):
    student = room.join("Student A")
    converse(student, IDEAS["holds"])
    assert has_charge_of(session, room.teacher, student)


def test_work_for_a_former_class_is_not_public_once_its_course_is_opened(room, make_room, session):
    assignment, student, later = room.assign(), room.join("Student A"), make_room()
    room.answer(student, IDEAS["holds"])
    remove_student(session, room.place(student))
    delete_assignment(session, assignment)
    room.course.open = True
    later.enrol(student)
    assert not has_charge_of(session, later.teacher, student)


def test_a_former_instructors_grade_and_comment_are_not_the_next_ones(room, make_room, session):
    assignment, student, later = room.assign(), room.join("Student A"), make_room()
    give_grade(session, assignment, student.id, "byte", "40", "See me.")
    assert has_charge_of(session, room.teacher, student)
    remove_student(session, room.place(student))
    later.enrol(student)
    assert not has_charge_of(session, later.teacher, student)
