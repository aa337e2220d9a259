"""These pages change a course's settings and its instructors."""

import math

from flask import request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from tutor.accounts import colleagues
from tutor.authoring import management, preferences
from tutor.authoring.differences import changes
from tutor.authoring.drafts import Conflict, draft_of
from tutor.authoring.identity import fingerprint
from tutor.authoring.publishing import DraftStatus
from tutor.errors import TutorError
from tutor.matchers.registry import local_matcher_names
from tutor.script.model import Course, Credit, Settings
from tutor.settings import default_matcher
from tutor.storage.models.courses import StoredCourse
from tutor.web.context import db, user
from tutor.web.editor.pages import SAVED, blueprint, course_page, own_course
from tutor.web.forms import done, submit, typed
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.route("/courses/<slug>/settings", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def settings(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def save() -> ResponseReturnValue:
        wanted = _typed_preferences(slug)
        try:
            preferences.save_preferences(db(), course, wanted, typed("began_with"))
        except Conflict:
            db().rollback()
            theirs = preferences.preferences_of(draft_of(db(), course))
            form = request.form.to_dict() | {"began_with": fingerprint(theirs)}
            return _settings_page(course, form, conflict=changes(theirs, wanted)), 409
        return done(SAVED, ".settings", slug=slug)

    return submit(save, lambda: _settings_page(course, request.form.to_dict()))


def _settings_page(course: StoredCourse, form: dict[str, str], **values: object) -> str:
    status = DraftStatus.of(db(), course)
    return course_page(
        "settings",
        course,
        status,
        form=form or _as_form(preferences.preferences_of(status.draft)),
        matchers=local_matcher_names(),
        default_matcher=default_matcher(),
        assigned=management.is_assigned(db(), course),
        teachers=colleagues.instructors(db(), course),
        **values,
    )


def _as_form(script: Course) -> dict[str, str]:
    chosen = script.settings
    return {
        "began_with": fingerprint(script),
        "title": script.title or script.course,
        "description": script.description,
        "open": "on" if script.open else "",
        "matcher": chosen.matcher or "",
        "strictness": chosen.strictness,
        "threshold": "" if chosen.threshold is None else str(chosen.threshold),
        "tone": chosen.tone,
        **{level: f"{share * 100:g}" for level, share in chosen.credit},
    }


def _typed_preferences(slug: str) -> Course:
    credit = {
        level: _number(level, 100, "Credit is a percentage from 0 to 100.") for level in Credit.model_fields
    }
    threshold = typed("threshold").strip()
    values = {
        "matcher": typed("matcher") or None,
        "strictness": typed("strictness"),
        "threshold": _number("threshold", 1, "A threshold is a number from 0 to 1.") if threshold else None,
        "tone": typed("tone"),
        "credit": credit,
    }
    try:
        chosen = Settings.model_validate(values)
    except ValidationError:
        raise TutorError("Choose a strictness and a tone from the lists.") from None
    description = typed("description").strip()
    return Course(
        course=slug, title=typed("title"), description=description, open=bool(typed("open")), settings=chosen
    )


def _number(field: str, whole: int, refusal: str) -> float:
    """Read a number from 0 to `whole` from the form, and return it as a share of `whole`."""
    try:
        number = float(typed(field).replace(",", ".").strip(" %"))
    except ValueError:
        number = math.nan
    if not 0 <= number <= whole:
        raise TutorError(refusal)
    return number / whole


@blueprint.post("/courses/<slug>/instructors")
@allow(INSTRUCTORS)
def add_instructor(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def add() -> ResponseReturnValue:
        added = colleagues.add_instructor(db(), course, typed("username"))
        return done(f"{added.name} can now edit and assign this course.", ".settings", slug=slug)

    return submit(add, lambda: _settings_page(course, {}))


@blueprint.post("/courses/<slug>/instructors/<int:user_id>/remove")
@allow(INSTRUCTORS)
def remove_instructor(slug: str, user_id: int) -> ResponseReturnValue:
    course = own_course(slug)

    def remove() -> ResponseReturnValue:
        colleagues.remove_instructor(db(), course, user_id)
        if user_id == user().id:
            return done("You have left the course.", ".courses")
        return done("The instructor is removed.", ".settings", slug=slug)

    return submit(remove, lambda: _settings_page(course, {}))
