"""The pages on which an instructor reviews answers: groups, transcripts, regrades and spreadsheets."""

from flask import Flask

from tutor.web.navigation import add_link
from tutor.web.review import groups, marks, queue, scope, sheets  # noqa: F401  (each adds routes)
from tutor.web.rules import INSTRUCTORS


def register(app: Flask) -> None:
    app.register_blueprint(scope.blueprint)
    add_link(app, 30, "Review", "review.questions", INSTRUCTORS)
