"""Signing in, joining a class, and one's own account."""

from flask import Flask

from tutor.web.accounts import guessing, pages
from tutor.web.navigation import add_link
from tutor.web.rules import ACCOUNTS


def register(app: Flask) -> None:
    guessing.limiter.init_app(app)
    app.register_blueprint(pages.blueprint)
    add_link(app, 85, "Join a class", "accounts.join", ("stranger", "guest", "student"))
    add_link(app, 90, "Sign in", "accounts.sign_in", ("stranger", "guest"))
    add_link(app, 90, "Account", "accounts.account", ACCOUNTS)
