import pytest
from playwright.sync_api import expect

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.given_grades import give_grade, given_grades
from tutor.classroom.classes.members import merge_students
from tutor.errors import TutorError
from tutor.privacy.erasure import erase_student
from tutor.privacy.personal_data import export_student


@pytest.mark.both_databases
def test_a_given_grade_stands_over_attempts_in_its_own_class_until_it_is_cleared(room, session):
    spring, student = room.next_term(), room.join("student-a")
    assignment, later = room.assign(due="2020-03-01"), spring.assign()
    spring.enrol(student)

    def give(question, typed):
        give_grade(session, assignment, student.id, question, typed, "")
        session.commit()
        return room.grade(assignment, student)

    grade = give("byte", "80")
    assert (grade.grade, grade.on_time, grade.late, grade.done) == (0.4, 0.4, False, False)
    room.answer(student, WHOLE_ANSWER)
    grade = give("why-ram", "0")
    assert (grade.grade, grade.late, grade.done) == (0.4, True, True)
    assert spring.grade(later, student).grade is None
    assert give("why-ram", " ").grade == 0.9

    for typed in ("101", "-5", "good"):
        with pytest.raises(TutorError):
            give("byte", typed)
    room.school_class.archived = True
    with pytest.raises(TutorError, match="archived"):
        give("byte", "10")


@pytest.mark.both_databases
def test_a_given_grade_follows_its_student_through_a_merge_an_export_and_erasure(room, session, make_room):
    assignment, dropped, kept = room.assign(), room.join("student-a"), room.join("student-b")
    give_grade(session, assignment, dropped.id, "byte", "70", "First words.")
    give_grade(session, assignment, dropped.id, "why-ram", "10", "")
    give_grade(session, assignment, kept.id, "byte", "", "Second words.")
    session.commit()
    merge_students(session, room.teacher, room.place(dropped), room.place(kept))
    make_room().enrol(kept)

    assert room.grade(assignment, kept).grade == pytest.approx(0.4)
    assert (
        "Second words.\\n\\nFirst words." in export_student(session, room.teacher, room.place(kept)).decode()
    )
    erase_student(session, room.teacher, room.place(kept))
    assert not given_grades(session, assignment, kept.id)


def test_an_instructor_sets_a_grade_from_a_transcript_and_the_student_reads_why(room, open_page, check_page):
    assignment, student = room.assign("why-ram"), room.join("Student A")
    dialogue = room.answer(student, IDEAS["speed"])
    while not dialogue.done:
        room.answer(student, "Skip this.")
    page = open_page(room.teacher)
    page.goto(f"/review/dialogues/{dialogue.id}")
    page.get_by_role("link", name="Set a grade or comment").click()
    page.get_by_label("Grade in percent").fill("62.5")
    page.get_by_label("Comment for the student").fill("You explained <b>more</b> in class.")
    check_page(page, "set-grade")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Set by an instructor")).to_be_visible()

    own = open_page(student)
    for address in (f"/dialogues/{dialogue.id}/summary", f"/assignments/{assignment.id}"):
        own.goto(address)
        expect(own.get_by_text("grade to 63%")).to_be_visible()
        expect(own.get_by_text("You explained <b>more</b> in class.")).to_be_visible()
        expect(own.get_by_text("33%")).to_have_count(0)
    check_page(own, "given-grade")
