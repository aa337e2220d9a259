"""The pages on which students and guests are tutored."""

from flask import Flask

from tutor.classroom.student.recap import supplied
from tutor.grading.dialogues.answers import dispute_outcome
from tutor.web.navigation import add_link
from tutor.web.rules import EVERYONE
from tutor.web.student import chat, daily, home, own_data, reading


def register(app: Flask) -> None:
    for part in (home, chat, daily, own_data, reading):
        app.register_blueprint(part.blueprint)
    app.add_template_global(home.assignments_of_visitor)
    app.add_template_filter(daily.from_today)
    app.add_template_global(supplied)
    app.add_template_global(dispute_outcome)
    add_link(app, 0, "Learn", "study.home", EVERYONE)
    add_link(app, 5, "Daily review", "daily.overview", ("guest", "student"))
