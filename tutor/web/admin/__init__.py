"""The admin's pages."""

from flask import Flask

from tutor.web.admin import language_model, pages  # noqa: F401  Each adds its views to the one blueprint.
from tutor.web.navigation import add_link
from tutor.web.rules import ADMINS


def register(app: Flask) -> None:
    app.register_blueprint(pages.blueprint)
    add_link(app, 80, "Admin", "admin.home", ADMINS)
