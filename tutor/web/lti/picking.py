"""Choosing questions, often inside the platform's frame, where there is no session."""

from typing import Any

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tutor.classroom.classes.assignments import (
    assignments_of,
    course_choice,
    course_choices,
    questions_assigned,
)
from tutor.classroom.classes.due_dates import time_zones
from tutor.errors import TutorError
from tutor.lti import picking as choosing
from tutor.lti.addresses import origins
from tutor.storage.models.lti import Picking
from tutor.web.classes.assignments import typed_terms
from tutor.web.context import db
from tutor.web.forms import typed
from tutor.web.lti.framing import browser, framed_page
from tutor.web.lti.launching import blueprint
from tutor.web.rules import EVERYONE, allow


@blueprint.route("/pick/<token>", methods=["GET", "POST"])
@allow(EVERYONE)
def pick(token: str) -> ResponseReturnValue:
    picking = choosing.own_picking(db(), token, browser())
    if picking.chosen_id:
        return _finish(picking)
    slug = request.args.get("course")
    if request.method != "POST":
        return _questions_page(picking, slug) if slug else _courses_page(picking)
    if not slug:
        choosing.pick_assignment(db(), picking, request.form.get("assignment", 0, type=int))
    else:
        try:
            zone = typed("time_zone") if _needs_time_zone(picking) else ""
            choosing.pick_questions(db(), picking, slug, typed_terms(), zone)
        except TutorError as error:
            db().rollback()
            return _questions_page(picking, slug, str(error)), 422
    return redirect(url_for(".pick", token=token), 303)


def _courses_page(picking: Picking) -> Response:
    choices = course_choices(db(), picking.user, picking.context.school_class)
    return _page(
        "lti/courses.html",
        picking,
        choices=choices,
        original=choosing.original_choice(picking, choices),
        assignments=assignments_of(db(), picking.context.class_id),
    )


def _questions_page(picking: Picking, slug: str, problem: str = "") -> Response:
    school_class = picking.context.school_class
    choice = course_choice(db(), picking.user, school_class, slug)
    return _page(
        "lti/questions.html",
        picking,
        school_class=school_class,
        course=choice.course,
        public=choice.public,
        terms=typed_terms() if request.form else choosing.first_terms(picking, choice),
        taken=questions_assigned(db(), school_class.id, choice.course.id),
        zones=[(each, each.replace("_", " ")) for each in time_zones()] if _needs_time_zone(picking) else [],
        problem=problem,
    )


def _needs_time_zone(picking: Picking) -> bool:
    """Tell whether to ask for the class's time zone, which a launch does not give.

    Its first assignment asks.
    """
    school_class = picking.context.school_class
    return school_class.time_zone == "UTC" and not assignments_of(db(), school_class.id)


def _finish(picking: Picking) -> ResponseReturnValue:
    if picking.deep_linking is None:
        return redirect(url_for("classes.assignment", assignment_id=picking.chosen_id), 303)
    message = choosing.deep_link_response(db(), picking, url_for(".launch", _external=True))
    # Browsers apply form-action to redirects too, so it lists all of the platform's sites.
    return _page("lti/return.html", picking, posts_to=origins(picking.context.platform), message=message)


def _page(template: str, picking: Picking, **values: Any) -> Response:
    return framed_page(template, origins(picking.context.platform), picking=picking, **values)
