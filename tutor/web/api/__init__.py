"""The JSON API, for those who embed the engine in their own product."""

from flask import Flask, Response, jsonify

from tutor.web.api import assessing, catalogue, dialogues, tokens
from tutor.web.api.operations import blueprint, openapi
from tutor.web.protection import csrf
from tutor.web.rules import EVERYONE, allow

__all__ = ["assessing", "catalogue", "dialogues", "register"]


@blueprint.get("/openapi.json")
@allow(EVERYONE)
def description() -> Response:
    return jsonify(openapi())


def register(app: Flask) -> None:
    csrf.exempt(blueprint)
    app.register_blueprint(blueprint)
    app.register_blueprint(tokens.blueprint)
