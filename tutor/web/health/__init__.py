"""The check that a load balancer or a monitor calls."""

from flask import Flask, Response
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from tutor.storage.models.system import Setting
from tutor.storage.outages import UNREACHABLE, explain_outage
from tutor.web.context import db
from tutor.web.protection import limiter
from tutor.web.rules import EVERYONE, allow


@limiter.exempt
@allow(EVERYONE)
def healthz() -> Response:
    try:
        db().scalar(select(Setting.key).limit(1))
    except SQLAlchemyError as error:
        db().rollback()
        return Response(f"{explain_outage(error) or UNREACHABLE}\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


def register(app: Flask) -> None:
    app.add_url_rule("/healthz", view_func=healthz)
