"""Grades on their way back to the loopback platform."""

from datetime import datetime, timedelta

import pytest
from flask import request
from sqlalchemy import delete, select

from tests.fixtures.classes import IDEAS, LONG_AGO, PASSWORD, WHOLE_ANSWER
from tutor.classroom import dialogues
from tutor.classroom.classes.assignments import Terms, change_assignment
from tutor.classroom.classes.given_grades import give_grade
from tutor.classroom.classes.joining import join_by_name
from tutor.classroom.classes.members import merge_students, students_of
from tutor.classroom.classes.roster import RosterRow, import_roster
from tutor.classroom.dialogues import begin_or_resume, take_turn
from tutor.classroom.installation import open_installation
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.marking import mark
from tutor.jobs.running import claim, execute
from tutor.lti import passback
from tutor.privacy.erasure import erase_student
from tutor.storage.models.base import now
from tutor.storage.models.classes import Assignment, CarriedAttempt, Enrolment, GivenGrade
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.lti import Identity
from tutor.storage.models.system import Job
from tutor.storage.models.users import User


class Lesson:
    def __init__(self, installation, session, linked, visit):
        self.installation, self.session, self.visit = installation, session, visit
        self.teacher, self.link = linked
        self.assignment = session.scalar(select(Assignment))
        self.url = self.teacher.launch(self.link).request.path

    def user(self, subject):
        return self.session.scalar(select(User).join(Identity).where(Identity.subject == subject))

    def answer(self, subject, text=WHOLE_ANSWER):
        if not self.user(subject):
            self.visit(subject, "Learner").launch(self.link)
        version = self.assignment.course.published
        dialogue = begin_or_resume(self.installation, self.session, self.user(subject), version, "why-ram")
        return take_turn(self.installation, self.session, dialogue, dialogue.turn_count + 1, text)

    def page(self, path=""):
        return self.teacher.go(self.url + path)

    def press(self, label):
        return self.teacher.press(self.page("/platform"), label)


@pytest.fixture
def lesson(installation, session, linked, visit):
    return Lesson(installation, session, linked, visit)


def fail_scores(lms, status, subject=None):
    def interfere():
        if request.path.endswith("/scores") and subject in (None, request.json["userId"]):
            return "No", status

    lms.interfere = interfere


@pytest.mark.both_databases
def test_grades_go_only_once_released_and_again_after_each_change(lesson, lms, visit, session, run_jobs):
    turn = lesson.answer("student-1")
    visit("idle", "Learner").launch(lesson.link)
    run_jobs()
    assert lms.scores == []

    lesson.press("Release grades")
    run_jobs()
    (score,) = lms.scores
    assert score | {"timestamp": ""} == {
        "column": "link-1",
        "userId": "student-1",
        "scoreGiven": 50,
        "scoreMaximum": 100,
        "activityProgress": "InProgress",
        "gradingProgress": "FullyGraded",
        "timestamp": "",
    }
    assert "1 of 1 sent" in lesson.page("/platform").text

    source = DialogueAnswers(session, lesson.user("teacher-1"))
    (answer,) = source.load([turn.id])
    mark(source, [turn.id], dict.fromkeys(answer.preselected, 0.0))
    session.commit()
    run_jobs()
    assert lms.grades() == {"student-1": 0}

    grades = []
    for idea in ("holds", "speed"):
        lesson.answer("student-2", IDEAS[idea])
        run_jobs()
        grades.append(lms.grades()["student-2"])
    assert 0 < grades[0] < grades[1] and len(lms.scores) == 4

    lesson.press("Stop sending")
    lesson.answer("student-3")
    run_jobs()
    assert len(lms.scores) == 4


def test_editing_the_assignment_sends_new_grades_and_clears_those_that_are_gone(
    lesson, lms, session, run_jobs
):
    lesson.answer("student-1")
    lesson.press("Release grades")
    run_jobs()
    for terms in (Terms("Week 1", ["why-ram"], "2020-01-01"), Terms("Week 1", ["byte"])):
        change_assignment(session, lesson.assignment, terms)
        session.commit()
        run_jobs()
    _, whole, cleared = lms.scores
    assert (whole["scoreGiven"], whole["activityProgress"]) == (100, "Completed")
    assert "late work" in whole["comment"] and "scoreGiven" not in cleared


@pytest.mark.both_databases
def test_an_outage_is_shown_and_retried_after_a_restart(lesson, lms, session, run_jobs):
    lesson.answer("student-1")
    lesson.press("Release grades")
    lms.interfere = lambda: ("Down", 503)
    job = run_jobs()[-1]
    assert job.status == "queued" and job.due_at > now()
    assert "will keep trying" in lesson.page().text

    lms.interfere, due_at = lambda: None, job.due_at
    lesson.answer("student-2")
    assert session.scalars(select(Job.due_at).filter_by(status="queued")).all() == [due_at]
    job.due_at = now()
    session.commit()
    restarted = open_installation()
    with restarted.database:
        execute(restarted, claim(restarted.database, job.id))
    assert lms.grades() == {"student-1": 50, "student-2": 50}
    assert "have not reached" not in lesson.page().text


@pytest.mark.parametrize("status", [422, 500])
def test_one_students_failure_is_shown_and_holds_up_nobody(lesson, lms, run_jobs, monkeypatch, status):
    monkeypatch.setattr(passback, "MAX_JOB_SECONDS", 0)
    for subject in ("student-1", "student-2"):
        lesson.answer(subject)
    fail_scores(lms, status, "student-1")
    lesson.press("Release grades")
    for _ in range(3):
        run_jobs()
    assert lms.grades() == {"student-2": 50}
    assert "have not reached" in lesson.page().text
    assert f"HTTP {status}" in lesson.page("/platform").text

    lms.interfere = lambda: None
    lesson.press("Try again now")
    run_jobs()
    assert lms.grades() == {"student-1": 50, "student-2": 50}
    assert "have not reached" not in lesson.page().text


def test_a_column_at_an_unregistered_address_gets_nothing(lesson, lms, run_jobs):
    # The same server, under a name that was not registered.
    lesson.link["column"] = f"{lms.url.replace('localhost', '127.0.0.1')}/columns/link-1?type=1"
    lesson.answer("student-1")
    lesson.press("Release grades")
    run_jobs()
    assert not [each for each in lms.calls if each.endswith("/scores")]
    assert "not one of its registered sites" in lesson.page("/platform").text


def test_a_student_who_joined_by_code_is_listed_and_not_sent(lesson, lms, session, make_user, run_jobs):
    local = make_user()
    session.add(Enrolment(class_id=lesson.assignment.class_id, user_id=local.id))
    session.commit()
    version = lesson.assignment.course.published
    dialogue = begin_or_resume(lesson.installation, session, local, version, "why-ram")
    take_turn(lesson.installation, session, dialogue, 1, WHOLE_ANSWER)
    lesson.press("Release grades")
    run_jobs()
    assert lms.scores == [] and "Not on the platform" in lesson.page("/platform").text


def test_a_student_cannot_release_grades(lesson, visit, app):
    app.config["WTF_CSRF_ENABLED"] = False
    student, other = visit("student-1", "Learner"), visit("teacher-2", "Instructor")
    student.launch(lesson.link)
    other.launch({"id": "menu"}, context="course-2")
    assert [each.go(f"{lesson.url}/platform/release", {}).status_code for each in (student, other)] == [
        403,
        404,
    ]


@pytest.mark.both_databases
def test_canvas_is_told_when_the_work_was_done_and_gets_one_submission(lesson, lms, session, run_jobs):
    turn = lesson.answer("student-1", IDEAS["holds"])
    session.get_one(Dialogue, turn.dialogue_id).updated_at = LONG_AGO
    session.commit()
    for idea, button in [(None, "Release grades"), ("speed", None)]:
        fail_scores(lms, 403)
        lesson.press(button) if button else lesson.answer("student-1", IDEAS[idea])
        run_jobs()
        lms.interfere = lambda: None
        lesson.press("Try again now")
        run_jobs()
    first, second = lms.submissions
    assert first == {"new_submission": True, "submitted_at": "2020-01-01T00:00:00.000+00:00"}
    assert second["new_submission"] is False
    assert "1 of 1 sent" in lesson.page("/platform").text


@pytest.mark.parametrize(
    "grade", ["carried", "set after the due date", "set before the due date", "set with no due date"]
)
def test_a_grade_without_a_dialogue_is_not_late_in_canvas(lesson, lms, session, run_jobs, grade):
    lesson.visit("student-1", "Learner").launch(lesson.link)
    assignment, start = lesson.assignment, now() - timedelta(seconds=1)
    assignment.due_at = (start if "before" in grade else LONG_AGO) + timedelta(days=1)
    if "no due date" in grade:
        assignment.due_at = None
    row = {"class_id": assignment.class_id, "course_id": assignment.course_id, "question_id": "why-ram"}
    row |= {"user_id": lesson.user("student-1").id, "grade": 1.0}
    if grade == "carried":
        row |= {"dialogue_id": 1, "turn_count": 1, "done": True, "flagged": False, "last_own_id": 0}
        session.add(CarriedAttempt(**row, progress={}, created_at=LONG_AGO, updated_at=LONG_AGO))
    else:
        session.add(GivenGrade(**row, comment=""))
    session.commit()
    lesson.press("Release grades")
    run_jobs()
    (sent,) = (datetime.fromisoformat(each["submitted_at"]) for each in lms.submissions)
    if "before" in grade or "no due date" in grade:
        assert timedelta(0) <= assignment.created_at - sent < timedelta(milliseconds=1)
    else:
        assert sent == (LONG_AGO if grade == "carried" else assignment.due_at)


def test_a_grade_reaches_canvas_when_no_attempt_is_left(lesson, lms, run_jobs):
    lms.interfere = lambda: ("No attempts", 422) if b'"new_submission": true' in request.data else None
    lesson.answer("student-1")
    lesson.press("Release grades")
    run_jobs()
    assert lms.grades() == {"student-1": 50}


def test_a_grade_that_a_merge_brings_from_the_class_list_is_sent(lesson, lms, session, run_jobs):
    assignment = lesson.assignment
    import_roster(session, assignment.school_class, [RosterRow("Listed Student", "7")])
    (row,) = students_of(session, assignment.class_id)
    give_grade(session, assignment, row.user_id, "byte", "80", "")
    session.commit()
    lesson.visit("student-1", "Learner").launch(lesson.link)
    lesson.press("Release grades")
    run_jobs()

    own = session.scalar(select(Enrolment).filter_by(user_id=lesson.user("student-1").id))
    merge_students(session, lesson.user("teacher-1"), row, own)
    session.commit()
    run_jobs()
    assert lms.grades() == {"student-1": 40}


def test_a_turn_that_was_being_judged_during_a_merge_is_sent(lesson, lms, session, run_jobs, monkeypatch):
    installation, assignment = lesson.installation, lesson.assignment
    lesson.visit("student-1", "Learner").launch(lesson.link)
    by_code, _ = join_by_name(session, assignment.school_class, "Student A", PASSWORD)
    dialogue = begin_or_resume(installation, session, by_code, assignment.course.published, "why-ram")
    lesson.press("Release grades")
    history_of = dialogues.history_of

    def merge_meanwhile(*arguments):
        with installation.database.writing() as own:
            kept, dropped = own.scalars(select(Enrolment).order_by(Enrolment.id))
            merge_students(own, lesson.user("teacher-1"), dropped, kept)
            own.execute(delete(Job))  # No grade exists yet, so these jobs would send nothing.
        return history_of(*arguments)

    monkeypatch.setattr(dialogues, "history_of", merge_meanwhile)
    take_turn(installation, session, dialogue, 1, WHOLE_ANSWER)
    run_jobs()
    assert lms.grades() == {"student-1": 50}


def test_erasing_one_classs_work_never_clears_the_platforms_grade(lesson, lms, session, room, run_jobs):
    lesson.answer("student-1")
    lesson.press("Release grades")
    run_jobs()
    student = room.enrol(lesson.user("student-1"))  # Work for another instructor keeps the account.
    place = select(Enrolment).filter_by(user_id=student.id, class_id=lesson.assignment.class_id)
    erase_student(session, lesson.user("teacher-1"), session.scalar(place))

    lesson.visit("student-1", "Learner").launch(lesson.link)
    run_jobs()
    assert [each.get("scoreGiven") for each in lms.scores] == [50]
