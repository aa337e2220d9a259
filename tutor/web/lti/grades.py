"""Releasing an assignment's grades to its platform, and seeing which got there."""

from collections import Counter
from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from tutor.accounts.access import taught_assignment
from tutor.accounts.names import family_name_first
from tutor.classroom.classes.members import students_of
from tutor.errors import NotFound
from tutor.lti import scores
from tutor.storage.models.classes import Assignment
from tutor.storage.models.lti import Placement
from tutor.web.context import db, user
from tutor.web.forms import done
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow

_WORST_FIRST = ("refused", "waiting", "outside", "sent")

blueprint = Blueprint("lti_grades", __name__, url_prefix="/classes/assignments/<int:assignment_id>/platform")


@blueprint.get("")
@allow(INSTRUCTORS)
def show(assignment_id: int) -> str:
    placement = _placement(assignment_id)
    names = {each.user_id: each.name for each in students_of(db(), placement.context.class_id)}
    cells = scores.gradebook_cells(db(), placement)
    cells.sort(
        key=lambda each: (_WORST_FIRST.index(each.status), family_name_first(names.get(each.user_id, "")))
    )
    return render_template(
        "lti/grades.html",
        assignment=placement.assignment,
        placement=placement,
        names=names,
        counts=Counter(each.status for each in cells),
        page=page_of(cells),
    )


@blueprint.post("/release")
@allow(INSTRUCTORS)
def release(assignment_id: int) -> ResponseReturnValue:
    scores.release(db(), _placement(assignment_id))
    return done("The grades are released.", ".show", assignment_id=assignment_id)


@blueprint.post("/hold")
@allow(INSTRUCTORS)
def hold(assignment_id: int) -> ResponseReturnValue:
    _placement(assignment_id).released = False
    return done("No more grades will be sent. Those already sent stay.", ".show", assignment_id=assignment_id)


@blueprint.app_template_global()
def passback_of(assignment: Assignment) -> dict[str, Any] | None:
    """Say how the sending of grades stands, for an assignment's page. Return None if it is on no platform."""
    if not (placement := db().get(Placement, assignment.id)):
        return None
    return {
        "platform": placement.context.platform.name,
        "released": placement.released,
        "has_column": bool(scores.graded_links(db(), placement)),
        "refused": scores.is_refused(db(), placement),
        "failed_job": scores.failed_job(db(), placement),
    }


def _placement(assignment_id: int) -> Placement:
    if placement := db().get(Placement, taught_assignment(db(), user(), assignment_id).id):
        return placement
    raise NotFound("link to a learning platform")
