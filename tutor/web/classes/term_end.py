"""These pages archive a class at the end of a term, and copy its assignments to another."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from tutor.accounts.access import taught_assignment, taught_class, unarchived_classes
from tutor.classroom.classes import copying
from tutor.classroom.classes.assignments import assigned_questions
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.queue import Queue
from tutor.storage.models.classes import SchoolClass
from tutor.web.classes.overview import blueprint
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.rules import INSTRUCTORS, allow

TITLES_NAMED = 5
"""A message names only this many assignments, since it is kept in a cookie, which has little room."""


@blueprint.route("/<int:class_id>/archive", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def archive(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(db(), user(), class_id)

    def act() -> ResponseReturnValue:
        school_class.archived = True
        return done(f"{school_class.name} is archived.", ".index")

    def page() -> str:
        disputes = Queue(DialogueAnswers(db(), user(), class_id=class_id)).disputes()
        return render_template("classes/archive.html", school_class=school_class, disputes=disputes)

    return submit(act, page)


@blueprint.post("/<int:class_id>/reopen")
@allow(INSTRUCTORS)
def reopen(class_id: int) -> ResponseReturnValue:
    taught_class(db(), user(), class_id).archived = False
    return done("The class is open again.", ".show", class_id=class_id)


@blueprint.route("/<int:class_id>/copy", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def copy_class(class_id: int) -> ResponseReturnValue:
    original = taught_class(db(), user(), class_id)

    def act() -> ResponseReturnValue:
        copy, left_out = copying.copy_class(db(), user(), original, typed("name"), typed("first_day"))
        for reason in dict.fromkeys(left_out.values()):
            titles = [each.title for each in left_out if left_out[each] == reason]
            more = f" and {len(titles) - TITLES_NAMED} more" if len(titles) > TITLES_NAMED else ""
            named = ", ".join(titles[:TITLES_NAMED]) + more
            flash(f"Not copied: {named}. An assignment is left out if {reason}.", "warning")
        return done("Your class is ready.", ".show", class_id=copy.id)

    def page() -> str:
        first_day = copying.first_due_day(db(), original)
        return render_template("classes/copy.html", school_class=original, first_day=first_day)

    return submit(act, page)


@blueprint.route("/assignments/<int:assignment_id>/copy", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def copy_assignment(assignment_id: int) -> ResponseReturnValue:
    original = taught_assignment(db(), user(), assignment_id)

    def act() -> ResponseReturnValue:
        target = taught_class(db(), user(), request.form.get("class_id", 0, type=int))
        copy = copying.copy_assignment(db(), user(), original, target, typed("due"))
        return done(f"The assignment is copied to {target.name}.", ".assignment", assignment_id=copy.id)

    def page() -> str:
        others = (
            unarchived_classes(user())
            .where(SchoolClass.id != original.class_id)
            .order_by(SchoolClass.id.desc())
        )
        return render_template(
            "classes/copy_assignment.html",
            assignment=original,
            classes=[(str(each.id), each.name) for each in db().scalars(others)],
            removed=sum(each.removed for each in assigned_questions(db(), original)),
        )

    return submit(act, page)
