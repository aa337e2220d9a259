"""The pages that follow background jobs."""

from flask import Flask

from tutor.web.jobs import pages


def register(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
