"""The pages on which students and guests are tutored."""

from flask import Flask

from tutor.classroom.recap import supplied
from tutor.classroom.review.dialogue_answers import dispute_outcome
from tutor.web.navigation import add_link
from tutor.web.rules import EVERYONE
from tutor.web.student import chat, home


def register(app: Flask) -> None:
    app.register_blueprint(home.blueprint)
    app.register_blueprint(chat.blueprint)
    app.add_template_global(supplied)
    app.add_template_global(dispute_outcome)
    add_link(app, 0, "Learn", "study.home", EVERYONE)
