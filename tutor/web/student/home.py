"""Choosing what to work on."""

from flask import Blueprint, render_template

from tutor.classroom.access import NotFound
from tutor.classroom.classes.gradebook import assignment_grades
from tutor.classroom.study import Study, Work
from tutor.web.context import db, user, visitor
from tutor.web.rules import ACCOUNTS, EVERYONE, allow

blueprint = Blueprint("study", __name__)


@blueprint.get("/")
@allow(EVERYONE)
def home() -> str:
    return render_template("student/home.html", study=Study(db(), visitor()))


@blueprint.get("/courses/<slug>")
@allow(EVERYONE)
def course(slug: str) -> str:
    for work in Study(db(), visitor()).courses:
        if work.course.slug == slug:
            return _questions_page(work)
    raise NotFound("course")


@blueprint.get("/assignments/<int:assignment_id>")
@allow(ACCOUNTS)
def assignment(assignment_id: int) -> str:
    for work in Study(db(), user()).all_assignments:
        if work.assignment and work.assignment.id == assignment_id:
            return _questions_page(
                work, assignment_grades(db(), work.assignment, [user().id])[user().id].grade
            )
    raise NotFound("assignment")


@blueprint.get("/practice")
@allow(EVERYONE)
def practice() -> str:
    return render_template("student/practice.html", standings=Study(db(), visitor()).worth_retrying)


@blueprint.get("/privacy")
@allow(EVERYONE)
def privacy() -> str:
    return render_template("student/privacy.html")


def _questions_page(work: Work, grade: float | None = None) -> str:
    by_id = {standing.question.id: standing for standing in work.standings}
    return render_template("student/questions.html", work=work, standings=by_id, grade=grade)
