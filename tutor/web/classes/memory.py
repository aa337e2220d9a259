"""This page shows what a class remembers of the ideas that it has met."""

from flask import render_template

from tutor.accounts.access import taught_class
from tutor.classroom.daily.class_memory import class_memory
from tutor.web.classes.overview import blueprint
from tutor.web.context import db, user
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.get("/<int:class_id>/memory")
@allow(INSTRUCTORS)
def memory(class_id: int) -> str:
    school_class = taught_class(db(), user(), class_id)
    remembered = class_memory(db(), school_class)
    return render_template("classes/memory.html", school_class=school_class, memory=remembered)
