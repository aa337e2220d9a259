"""The list of an instructor's courses."""

from flask import Blueprint, render_template

from tutor.classroom.access import managed_courses
from tutor.web.context import db, user
from tutor.web.rules import INSTRUCTORS, allow

blueprint = Blueprint("editor", __name__, url_prefix="/studio")


@blueprint.get("")
@allow(INSTRUCTORS)
def courses() -> str:
    return render_template("editor/courses.html", courses=db().scalars(managed_courses(user())).all())
