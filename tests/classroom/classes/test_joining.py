from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.fixtures.classes import IDEAS, PASSWORD, WHOLE_ANSWER
from tutor.accounts.credentials import authenticate
from tutor.classroom.classes.assignments import extend
from tutor.classroom.classes.given_grades import give_grade, given_grades
from tutor.classroom.classes.joining import class_with_code, join_by_name
from tutor.classroom.classes.members import correct_details, merge_students
from tutor.errors import TutorError
from tutor.storage.models.users import User


def test_a_code_is_read_as_people_copy_it(room, session):
    assert class_with_code(session, f" {room.code[:4].lower()}-{room.code[4:]} ").id == room.id
    room.school_class.join_code = None
    for typed in (room.code, "", "-"):
        with pytest.raises(TutorError, match="No class"):
            class_with_code(session, typed)


def test_namesakes_in_different_classes_each_sign_in_by_name(make_room, session):
    first, second = make_room().join("Étudiant A"), make_room().join("Étudiant A", "another long phrase")
    assert first.id != second.id
    assert authenticate(session, " etudiant  a", PASSWORD) is first
    assert authenticate(session, "A, Étudiant", "another long phrase") is second
    assert authenticate(session, second.login.upper(), "another long phrase") is second

    second.password_hash = first.password_hash
    with pytest.raises(TutorError, match="username"):
        authenticate(session, "Étudiant A", PASSWORD)


def test_joining_again_or_elsewhere_keeps_one_account(make_room):
    first, second = make_room(), make_room()
    student = first.join("Student A")
    assert first.join("student a") is student
    assert second.join("Student A") is student
    assert len(first.students()) == len(second.students()) == 1


def test_a_second_account_under_a_classmates_name_is_refused(room):
    room.join("Student A")
    with pytest.raises(TutorError, match="reset link"):
        room.join("student a", "a forgotten password")


@pytest.mark.both_databases
def test_a_double_click_makes_one_account(room, installation):
    def join(_):
        try:
            with installation.database.writing() as session:
                join_by_name(session, class_with_code(session, room.code), "Student A", PASSWORD)
        except TutorError:
            pass

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(join, range(4)))
    assert len(room.students()) == 1


@pytest.mark.both_databases
def test_a_student_claims_their_roster_row_with_its_extension(room):
    room.roster('ID,Name\n0041,"Student, Alpha"\n0042,Pupil Beta\n')
    assignment = room.assign(due="2030-01-01")
    extend(room.session, assignment, room.students()[1].user_id, "2030-02-01")
    alpha, beta = room.join("alpha student"), room.join("B. Pupil", student_number="42")

    assert [(each.user_id, each.student_number) for each in room.students()] == [
        (beta.id, "0042"),
        (alpha.id, "0041"),
    ]
    assert room.grade(assignment, alpha).due_at > assignment.due_at
    assert room.session.query(User).filter_by(placeholder=True).count() == 0


def test_a_name_alone_claims_no_roster_row_that_holds_grades(room, session):
    room.roster("ID,Name\n1,Student A\n,Student B\n")
    assignment = room.assign()
    for place in room.students():
        give_grade(session, assignment, place.user_id, "byte", "40", "See me.")
    session.commit()

    with pytest.raises(TutorError, match="student id too"):
        room.join("Student A")
    assert given_grades(session, assignment, room.join("Student A", student_number="1").id)

    without_id = room.join("Student B")
    assert not given_grades(session, assignment, without_id.id)
    [row] = [place for place in room.students() if place.user.placeholder]
    merged = merge_students(session, room.teacher, row, room.place(without_id))
    assert given_grades(session, assignment, merged.id)["byte"].grade == 0.4


def test_namesakes_on_a_roster_are_told_apart_by_id(room):
    room.roster("ID,Name\n1,Student A\n2,Student A\n3,Pupil B\n")
    with pytest.raises(TutorError, match="student id too"):
        room.join("Student A")
    with pytest.raises(TutorError, match="nobody with that name"):
        room.join("Student A", student_number="3")
    assert room.place(room.join("Student A", student_number="2")).student_number == "2"
    with pytest.raises(TutorError, match="joined already"):
        room.join("Student A", "another long phrase", "2")
    with pytest.raises(TutorError, match="another student id"):
        room.join("Student A", student_number="1")
    assert room.place(room.join("Student A", "another long phrase", "1")).student_number == "1"


@pytest.mark.both_databases
def test_a_merge_orders_attempts_by_date(room):
    assignment, old, new = room.assign(), room.join("Student A"), room.join("Student A2")
    first = room.answer(old, IDEAS["holds"])
    room.answer(old, question="byte")
    second = room.answer(new, WHOLE_ANSWER)
    room.answer(new, "A byte is made of 8 bits.", question="byte")
    old_id = old.id

    merge_students(room.session, room.teacher, room.place(old), room.place(new))
    room.session.commit()

    grade = room.grade(assignment, new)
    assert (first.attempt, second.attempt, first.user_id) == (1, 2, new.id)
    assert (grade.questions["why-ram"].dialogue_id, grade.questions["byte"].grade) == (first.id, 1)
    assert room.session.get(User, old_id) is None


def test_merging_into_a_roster_row_keeps_the_real_account(room, make_room):
    room.roster("ID,Name\n1,Student A\n")
    row, student = room.students()[0], room.join("Nickname")
    make_room().enrol(student)
    assert merge_students(room.session, room.teacher, room.place(student), row) is student
    room.session.commit()
    assert [(each.user_id, each.name, each.student_number) for each in room.students()] == [
        (student.id, "Student A", "1")
    ]


def test_a_merge_never_reaches_another_instructors_class_or_a_staff_account(room, make_room, make_user):
    own, shared = room.join("Student A"), room.join("Student B")
    make_room().enrol(shared)
    staff, from_platform = room.enrol(make_user("instructor")), room.enrol(make_user())
    for dropped, kept in [(own, shared), (shared, own), (staff, own), (own, staff), (from_platform, own)]:
        with pytest.raises(TutorError):
            merge_students(room.session, room.teacher, room.place(dropped), room.place(kept))
    assert (
        merge_students(room.session, room.teacher, room.place(own), room.place(from_platform))
        is from_platform
    )


def test_two_students_cannot_share_an_id(room):
    room.roster("ID,Name\n1,Student A\n2,Student B\n")
    first, second = room.students()
    with pytest.raises(TutorError, match="Student A has that student id"):
        correct_details(room.session, second, "Student B", "01")
    with pytest.raises(TutorError, match="different student ids"):
        merge_students(room.session, room.teacher, first, second)
