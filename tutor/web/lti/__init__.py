"""LTI 1.3: launches, choosing questions, releasing grades and registering platforms."""

from flask import Flask

from tutor.web.lti import admin, grades, launching, picking, registering  # noqa: F401  (they add routes)
from tutor.web.protection import csrf


def register(app: Flask) -> None:
    csrf.exempt(launching.blueprint)
    for area in (admin, grades, launching):
        app.register_blueprint(area.blueprint)
