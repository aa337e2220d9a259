"""The pages on which instructors write and publish courses."""

from flask import Flask

from tutor.web.editor import courses
from tutor.web.navigation import add_link
from tutor.web.rules import INSTRUCTORS


def register(app: Flask) -> None:
    app.register_blueprint(courses.blueprint)
    add_link(app, 10, "Courses", "editor.courses", INSTRUCTORS)
