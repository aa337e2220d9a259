"""A course's switch for second opinions, and what other pages need in order to tell of them."""

from contextlib import suppress

from flask import Blueprint, Flask
from flask.typing import ResponseReturnValue

from tutor.accounts.access import managed_course
from tutor.classroom.language_model.connection import announce_host, endpoint_in_use
from tutor.classroom.second_opinions import courses
from tutor.classroom.second_opinions.advice import opinion_on
from tutor.errors import TutorError
from tutor.web.context import db, user
from tutor.web.forms import done, typed
from tutor.web.rules import INSTRUCTORS, allow

blueprint = Blueprint("second_opinions", __name__)


@blueprint.post("/studio/courses/<slug>/second-opinions")
@allow(INSTRUCTORS)
def switch(slug: str) -> ResponseReturnValue:
    course = managed_course(db(), user(), slug)
    if typed("on"):
        courses.turn_on(db(), course.id)
        return done("Second opinions are on for dialogues that begin from now.", "editor.settings", slug=slug)
    courses.turn_off(db(), course.id)
    return done("Second opinions are off. Nothing more is sent.", "editor.settings", slug=slug)


def register(app: Flask) -> None:
    # A mistake in the optional model's variables must not stop the server. It is reported on first use.
    with suppress(TutorError), app.extensions["installation"].database.writing() as session:
        announce_host(session)
    app.register_blueprint(blueprint)
    app.add_template_global(lambda: endpoint_in_use(db()), "language_model")
    app.add_template_global(lambda course: courses.is_advised(db(), course.id), "has_second_opinions")
    app.add_template_global(lambda dialogue: courses.endpoint_for(db(), dialogue), "language_model_for")
    app.add_template_global(lambda turn_id: opinion_on(db(), turn_id), "second_opinion_on")
