"""These pages list an instructor's classes, and show a class's front page, gradebook and settings."""

from flask import Blueprint, Response, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.accounts import colleagues
from tutor.accounts.access import taught_class
from tutor.classroom.classes import leaving, manage
from tutor.classroom.classes.assignments import assignments_of
from tutor.classroom.classes.due_dates import time_zones
from tutor.classroom.classes.export import GradeTable, class_sheet
from tutor.classroom.classes.gradebook import class_grades
from tutor.classroom.classes.members import students_of
from tutor.classroom.classes.summary import class_summaries
from tutor.files.tables import TableFormat, write_table
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.queue import Queue
from tutor.storage.models.classes import SchoolClass
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.stale_forms import StoredFields
from tutor.web.transfer import download

blueprint = Blueprint("classes", __name__, url_prefix="/classes")


@blueprint.route("", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def index() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        school_class = manage.create_class(db(), user(), typed("name"), typed("time_zone"))
        # An instructor who came from a course goes on to assign its questions.
        course = request.args.get("course") or None
        next_page = ".assign" if course else ".show"
        return done("Your class is ready.", next_page, class_id=school_class.id, course=course)

    def page() -> str:
        classes = page_of(manage.class_list(db(), user()))
        return render_template(
            "classes/index.html",
            page=classes,
            archived=manage.class_list(db(), user(), archived=True),
            zones=_zones(),
        )

    return submit(act, page)


@blueprint.get("/<int:class_id>")
@allow(INSTRUCTORS)
def show(class_id: int) -> str:
    school_class = taught_class(db(), user(), class_id)
    return render_template(
        "classes/show.html",
        school_class=school_class,
        assignments=class_summaries(db(), assignments_of(db(), class_id)),
        disputes=Queue(DialogueAnswers(db(), user(), class_id=class_id)).disputes(),
        join_url=url_for("accounts.join", code=school_class.join_code, _external=True),
        loopback_only=current_app.config.get("LOOPBACK_ONLY"),
    )


@blueprint.post("/<int:class_id>/code")
@allow(INSTRUCTORS)
def code(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(db(), user(), class_id)
    if typed("close"):
        school_class.join_code = None
        return done(
            "Joining is closed. Students who have joined can still sign in.", ".show", class_id=class_id
        )
    manage.renew_code(school_class)
    return done("The class has a new code. Earlier codes no longer work.", ".show", class_id=class_id)


@blueprint.get("/<int:class_id>/gradebook")
@allow(INSTRUCTORS)
def gradebook(class_id: int) -> str:
    school_class = taught_class(db(), user(), class_id)
    page = page_of(students_of(db(), class_id, request.args.get("search", "")))
    assignments = assignments_of(db(), class_id)
    grades = class_grades(db(), assignments, [each.user_id for each in page.items])
    return render_template(
        "classes/gradebook.html", school_class=school_class, page=page, assignments=assignments, grades=grades
    )


@blueprint.get("/<int:class_id>/gradebook.<any(csv, xlsx):format>")
@allow(INSTRUCTORS)
def export_gradebook(class_id: int, format: TableFormat) -> Response:
    school_class = taught_class(db(), user(), class_id)
    return download_sheet(f"{school_class.name} gradebook", class_sheet(db(), school_class), format)


@blueprint.route("/<int:class_id>/settings", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def settings(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(db(), user(), class_id)

    def act() -> ResponseReturnValue:
        _stored_settings(school_class).merge_into_form()
        allowed = bool(typed("research_allowed"))
        manage.change_settings(
            db(), school_class, typed("name"), typed("time_zone"), research_allowed=allowed
        )
        return done("The settings are saved.", ".settings", class_id=class_id)

    return submit(act, lambda: _settings_page(class_id))


@blueprint.post("/<int:class_id>/instructors")
@allow(INSTRUCTORS)
def add_instructor(class_id: int) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        added = colleagues.add_instructor(db(), taught_class(db(), user(), class_id), typed("username"))
        return done(f"{added.name} now teaches this class.", ".settings", class_id=class_id)

    return submit(act, lambda: _settings_page(class_id))


@blueprint.post("/<int:class_id>/instructors/<int:user_id>/remove")
@allow(INSTRUCTORS)
def remove_instructor(class_id: int, user_id: int) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        colleagues.remove_instructor(db(), taught_class(db(), user(), class_id), user_id)
        if user_id == user().id:
            return done("You have left the class.", ".index")
        return done("They no longer teach this class.", ".settings", class_id=class_id)

    return submit(act, lambda: _settings_page(class_id))


@blueprint.route("/<int:class_id>/delete", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def delete(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(db(), user(), class_id)

    def act() -> ResponseReturnValue:
        message = f"{school_class.name} is deleted."
        leaving.delete_class(db(), school_class)
        return done(message, ".index")

    return submit(act, lambda: render_template("classes/delete.html", school_class=school_class))


def download_sheet(name: str, sheet: GradeTable, format: TableFormat) -> Response:
    return download(f"{name}.{format}", write_table(*sheet, format, bom=True))


def _stored_settings(school_class: SchoolClass) -> StoredFields:
    return StoredFields(
        name=("the name", school_class.name),
        time_zone=("the time zone", school_class.time_zone),
        research_allowed=("the choice about research", ["on"] if school_class.research_allowed else []),
    )


def _settings_page(class_id: int) -> str:
    school_class = taught_class(db(), user(), class_id)
    instructors = colleagues.instructors(db(), school_class)
    return render_template(
        "classes/settings.html",
        school_class=school_class,
        instructors=instructors,
        stored=_stored_settings(school_class),
        zones=_zones(),
    )


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zones()]
