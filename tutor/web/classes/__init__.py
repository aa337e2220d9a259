"""The pages on which an instructor runs a class."""

from flask import Flask

from tutor.classroom.classes.due_dates import typed_due
from tutor.web.classes import (  # noqa: F401  (each adds routes)
    assignments,
    overview,
    platform_export,
    students,
    term_end,
)
from tutor.web.navigation import add_link
from tutor.web.rules import INSTRUCTORS


def register(app: Flask) -> None:
    app.register_blueprint(overview.blueprint)
    app.add_template_filter(typed_due)
    add_link(app, 20, "Classes", "classes.index", INSTRUCTORS)
