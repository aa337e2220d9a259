"""These are the pages on which an instructor runs a class."""

from flask import Flask

from tutor.classroom.classes.due_dates import typed_due
from tutor.privacy.erasure_requests import requests_outside_classes, requests_to
from tutor.web.classes import (  # noqa: F401  Each adds its views to the one blueprint.
    assignments,
    memory,
    overview,
    platform_export,
    students,
    term_end,
)
from tutor.web.context import db, user
from tutor.web.navigation import add_link
from tutor.web.rules import INSTRUCTORS


def register(app: Flask) -> None:
    app.register_blueprint(overview.blueprint)
    app.add_template_filter(typed_due)
    app.add_template_global(lambda class_id: requests_to(db(), user(), class_id), "erasure_requests")
    app.add_template_global(
        lambda: requests_outside_classes(db(), user()), "erasure_requests_outside_classes"
    )
    add_link(app, 20, "Classes", "classes.index", INSTRUCTORS)
