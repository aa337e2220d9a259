"""The pages on which an instructor reviews answers: transcripts, the queue, regrades and spreadsheets."""

from flask import Flask

from tutor.web.navigation import add_link
from tutor.web.review import marks, queue, sheets  # noqa: F401  (each adds routes)
from tutor.web.rules import INSTRUCTORS


def register(app: Flask) -> None:
    app.register_blueprint(queue.blueprint)
    add_link(app, 30, "Review", "review.queue", INSTRUCTORS)
