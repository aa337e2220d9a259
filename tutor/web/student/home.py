"""Choosing what to work on."""

from flask import Blueprint, render_template

from tutor.classroom.access import NotFound
from tutor.classroom.study import Study, Work
from tutor.web.context import db, visitor
from tutor.web.rules import ACCOUNTS, EVERYONE, allow

blueprint = Blueprint("study", __name__)


@blueprint.get("/")
@allow(EVERYONE)
def home() -> str:
    return render_template("student/home.html", study=Study(db(), visitor()))


@blueprint.get("/courses/<slug>")
@allow(EVERYONE)
def course(slug: str) -> str:
    return _questions_page([work for work in Study(db(), visitor()).courses if work.course.slug == slug])


@blueprint.get("/assignments/<int:assignment_id>")
@allow(ACCOUNTS)
def assignment(assignment_id: int) -> str:
    works = Study(db(), visitor()).assignments
    return _questions_page(
        [work for work in works if work.assignment and work.assignment.id == assignment_id]
    )


@blueprint.get("/practice")
@allow(EVERYONE)
def practice() -> str:
    return render_template("student/practice.html", standings=Study(db(), visitor()).worth_retrying)


@blueprint.get("/privacy")
@allow(EVERYONE)
def privacy() -> str:
    return render_template("student/privacy.html")


def _questions_page(works: list[Work]) -> str:
    if not works:
        raise NotFound("course")
    by_id = {standing.question.id: standing for standing in works[0].standings}
    return render_template("student/questions.html", work=works[0], standings=by_id)
