"""A student's choice about research."""

from flask import Flask

from tutor.web.consent import pages


def register(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
    app.add_template_global(pages.is_asked_about_research)
