import pytest
from sqlalchemy import select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.assignments import Terms, assignments_of, change_assignment, extend
from tutor.classroom.classes.copying import QUESTIONS_REMOVED, copy_assignment, copy_class
from tutor.classroom.classes.due_dates import typed_due
from tutor.classroom.classes.export import class_sheet
from tutor.classroom.classes.leaving import delete_assignment, remove_student
from tutor.classroom.classes.manage import change_settings
from tutor.classroom.classes.members import merge_students
from tutor.classroom.dialogues import take_turn
from tutor.errors import TutorError
from tutor.storage.models.classes import Assignment, ClassStaff

ODD = "Zippy chips leave platters in the dust."


@pytest.mark.both_databases
def test_nothing_changes_an_archived_class_until_it_is_reopened(reviewer, room, session):
    assignment = room.assign("why-ram", due="2020-03-01")
    marked, dialogue = reviewer.student_says(ODD), reviewer.student_says(ODD)
    student = dialogue.user
    reviewer.mark(marked, speed=1.0)
    reviewer.dispute(dialogue)
    waiting = reviewer.preview()
    room.school_class.archived = True
    session.commit()
    frozen = class_sheet(session, room.school_class)

    for change in (
        lambda: take_turn(room.installation, session, dialogue, 2, WHOLE_ANSWER),
        lambda: room.answer(student, question="byte"),
        lambda: reviewer.dispute(marked),
        lambda: reviewer.mark(dialogue, speed=1.0),
        reviewer.undo,
        room.assign,
        lambda: change_assignment(session, assignment, Terms("Week 1", ["byte"])),
        lambda: extend(session, assignment, student.id, "2100-01-01"),
        lambda: delete_assignment(session, assignment),
        lambda: copy_assignment(session, room.teacher, assignment, room.school_class, ""),
        lambda: change_settings(session, room.school_class, "Moved", "Asia/Tokyo", research_allowed=False),
        lambda: room.join("student-z"),
        lambda: room.roster("Name\nStudent Y\n"),
        lambda: remove_student(session, room.place(student)),
        lambda: merge_students(session, room.teacher, room.place(student), room.place(marked.user)),
    ):
        with pytest.raises(TutorError, match="archived"):
            change()
        session.rollback()
    result = reviewer.apply(waiting)
    assert (result.total, result.applied, reviewer.preview().examined) == (1, 0, 0)
    assert not any(reviewer.queue.counts().values())
    assert class_sheet(session, room.school_class) == frozen

    room.school_class.archived = False
    session.commit()
    assert reviewer.queue.counts()["disputes"] == 1
    assert room.answer(student, IDEAS["holds"]).grade > 0


def test_a_merge_in_a_later_class_leaves_an_archived_one_alone(room, session):
    spring, first, second = room.next_term(), room.join("student-a"), room.join("student-b")
    spring.enrol(first), spring.enrol(second)
    room.school_class.archived = True
    session.commit()
    with pytest.raises(TutorError, match="archived"):
        merge_students(session, room.teacher, spring.place(first), spring.place(second))


@pytest.mark.both_databases
def test_a_copy_moves_each_date_by_the_same_days_across_a_change_of_the_clocks(room, session):
    room.assign(title="First", due="2026-09-07T23:59", retries="best")
    room.assign("why-ram", title="Second", due="2026-11-09T09:00")
    room.assign("why-ram", title="Undated")
    gone = room.assign("byte", title="Gone", due="2026-10-01")
    room.join("student-a")
    room.remove_from_course("byte")

    with pytest.raises(TutorError, match="first assignment"):
        copy_class(session, room.teacher, room.school_class, "Spring", "")
    copy, left_out = copy_class(session, room.teacher, room.school_class, "Spring", "2027-01-18")
    assert [
        (each.title, typed_due(each.due_at, copy.time_zone), each.question_ids, each.retries)
        for each in assignments_of(session, copy.id)
    ] == [
        ("First", "2027-01-18T23:59", ["why-ram"], "best"),
        ("Second", "2027-03-22T09:00", ["why-ram"], "first"),
        ("Undated", "", ["why-ram"], "first"),
    ]
    assert (left_out, class_sheet(session, copy)[1]) == ({gone: QUESTIONS_REMOVED}, [])
    assert copy.join_code != room.code


def test_an_assignment_is_copied_only_to_a_class_of_ones_own(room, client_for, make_user, session):
    address, client = f"/classes/assignments/{room.assign().id}/copy", client_for(room.teacher)
    own, other = room.next_term(), room.next_term(make_user("instructor"))
    assert client.post(address, data={"class_id": other.id}).status_code == 404
    assert client.post(address, data={"class_id": own.id, "due": "2027-02-01T10:00"}).status_code == 303
    (copy,) = assignments_of(session, own.id)
    assert (copy.course, typed_due(copy.due_at, "America/New_York")) == (room.course, "2027-02-01T10:00")


@pytest.mark.parametrize("kind", ["private", "archived"])
def test_a_copy_needs_a_course_that_one_may_assign(room, client_for, make_user, session, kind):
    assignment = room.assign()
    copier = make_user("instructor") if kind == "private" else room.teacher
    session.merge(ClassStaff(class_id=room.id, user_id=copier.id))
    room.course.archived = kind == "archived"
    own, client = room.next_term(copier), client_for(copier)

    page = client.post(f"/classes/assignments/{assignment.id}/copy", data={"class_id": own.id})
    assert "archived or has not been shared with you" in page.text
    page = client.post(f"{room.url}/copy", data={"name": "Mine"}, follow_redirects=True)
    assert "Not copied: Week 1." in page.text and "has not been shared with you" in page.text
    assert session.scalars(select(Assignment)).all() == [assignment]
