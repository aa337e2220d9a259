"""These are the pages on which instructors write and publish courses."""

from flask import Flask

from tutor.authoring.image_links import linked_tokens
from tutor.web.editor import (  # noqa: F401  Each adds its views to the one blueprint.
    courses,
    drafting,
    files,
    glossary,
    history,
    images,
    outline,
    pages,
    play,
    publishing,
    question_page,
    reading,
    settings,
)
from tutor.web.navigation import add_link
from tutor.web.rules import INSTRUCTORS


def register(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(images.blueprint)
    app.add_template_test(lambda script: bool(linked_tokens(script)), "showing_images")
    add_link(app, 10, "Courses", "editor.courses", INSTRUCTORS)
