"""The application factory."""

import importlib
import pkgutil
from importlib.resources import files

from flask import Flask

import tutor.web
from tutor.classroom.installation import Installation
from tutor.storage.stored_settings import COOKIE_SECRET, stored_secret
from tutor.web import context, failures, formatting, navigation, protection, resending, rules


def create_app(installation: Installation) -> Flask:
    app = Flask(__name__, template_folder=str(files("tutor.templates")))
    app.secret_key = stored_secret(installation.database, COOKIE_SECRET)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.extensions["installation"] = installation
    for part in (context, protection, resending, rules, failures, formatting, navigation):
        part.register(app)
    for area in pkgutil.iter_modules(tutor.web.__path__):
        if area.ispkg:
            importlib.import_module(f"tutor.web.{area.name}").register(app)
    return app
