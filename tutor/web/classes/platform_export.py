"""These routes download a class's grades in the forms that Canvas and Moodle import."""

from flask import Response, render_template

from tutor.accounts.access import taught_class
from tutor.classroom.classes.platform_export import MissingIds, canvas_sheet, moodle_sheet
from tutor.web.classes.overview import blueprint, download_sheet
from tutor.web.context import db, user
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.get("/<int:class_id>/canvas.csv")
@allow(INSTRUCTORS)
def export_for_canvas(class_id: int) -> Response:
    school_class = taught_class(db(), user(), class_id)
    return download_sheet(f"{school_class.name} for Canvas", canvas_sheet(db(), school_class), "csv")


@blueprint.get("/<int:class_id>/moodle.csv")
@allow(INSTRUCTORS)
def export_for_moodle(class_id: int) -> Response | str:
    school_class = taught_class(db(), user(), class_id)
    try:
        return download_sheet(f"{school_class.name} for Moodle", moodle_sheet(db(), school_class), "csv")
    except MissingIds as error:
        return render_template("classes/missing_ids.html", school_class=school_class, students=error.students)
