"""The research lab: comparisons, collecting ratings, dialogue data and the space explorer."""

from flask import Flask

from tutor.lab.workspace.columns import OPTIONAL_COLUMNS
from tutor.web.lab import comparisons, dialogues, explorer, fields, rating, samples
from tutor.web.navigation import add_link
from tutor.web.rules import STAFF


def register(app: Flask) -> None:
    for pages in (comparisons, samples, rating, dialogues, explorer):
        app.register_blueprint(pages.blueprint)
    app.add_template_global(fields.as_options)
    app.add_template_global(fields.course_options)
    app.jinja_env.globals.update(column_labels=fields.COLUMN_LABELS, optional_columns=OPTIONAL_COLUMNS)
    add_link(app, 40, "Lab", "lab.home", STAFF)
