"""Choosing what to work on."""

from collections.abc import Sequence

from flask import Blueprint, render_template

from tutor.accounts.access import own_assignments
from tutor.classroom.classes.gradebook import StudentGrade, assignment_grades
from tutor.classroom.daily.schedule import Schedule
from tutor.classroom.student.coursework import Coursework, QuestionSet
from tutor.classroom.student.disputes import recent_disputes
from tutor.errors import NotFound
from tutor.storage.models.classes import Assignment, SchoolClass
from tutor.web.context import db, user, visitor
from tutor.web.paging import page_of
from tutor.web.rules import ACCOUNTS, EVERYONE, LEARNERS, allow

blueprint = Blueprint("study", __name__)


@blueprint.get("/")
@allow(EVERYONE)
def home() -> str:
    account = visitor()
    coursework = Coursework(db(), account)
    return render_template(
        "student/home.html",
        coursework=coursework,
        schedule=account and Schedule(db(), account, coursework),
        disputes=account and recent_disputes(db(), account),
    )


@blueprint.get("/courses/<slug>")
@allow(EVERYONE)
def course(slug: str) -> str:
    for work in Coursework(db(), visitor()).courses:
        if work.course.slug == slug:
            return _questions_page(work)
    raise NotFound("course")


@blueprint.get("/assignments/<int:assignment_id>")
@allow(ACCOUNTS)
def assignment(assignment_id: int) -> str:
    for work in Coursework(db(), user()).all_assignments:
        if work.assignment and work.assignment.id == assignment_id:
            grades = assignment_grades(db(), work.assignment, [user().id])
            return _questions_page(work, grades[user().id])
    raise NotFound("assignment")


@blueprint.get("/practice")
@allow(EVERYONE)
def practice() -> str:
    return render_template("student/practice.html", standings=Coursework(db(), visitor()).worth_retrying)


@blueprint.get("/attempts")
@allow(LEARNERS)
def attempts() -> str:
    coursework = Coursework(db(), user())
    graded = {each.graded for work in coursework.all_assignments for each in work.standings}
    return render_template("student/attempts.html", page=page_of(coursework.attempts), graded=graded)


@blueprint.get("/privacy")
@allow(EVERYONE)
def privacy() -> str:
    return render_template("student/privacy.html")


def assignments_of_visitor() -> Sequence[Assignment]:
    """Return the visitor's assignments in classes that are not archived."""
    account = visitor()
    if account is None or account.role == "guest":
        return []
    current = own_assignments(account.id).join(Assignment.school_class).where(~SchoolClass.archived)
    return db().scalars(current.order_by(Assignment.id)).all()


def _questions_page(work: QuestionSet, result: StudentGrade | None = None) -> str:
    by_id = {standing.question.id: standing for standing in work.standings}
    return render_template("student/questions.html", work=work, standings=by_id, result=result)
