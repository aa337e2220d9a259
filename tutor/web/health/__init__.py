"""The check that a load balancer or a monitor calls."""

from flask import Flask, Response, request
from sqlalchemy.exc import SQLAlchemyError

from tutor.jobs.health import jobs_are_stalled
from tutor.storage.outages import UNREACHABLE, explain_outage
from tutor.web.context import db
from tutor.web.protection import limiter
from tutor.web.rules import EVERYONE, allow

NO_WORKER = "No worker is working, so background jobs are waiting. See the log, or start `tutor worker`.\n"


@limiter.exempt
@allow(EVERYONE)
def healthz() -> Response:
    try:
        stalled = jobs_are_stalled(db())
    except SQLAlchemyError as error:
        db().rollback()
        return Response(f"{explain_outage(error) or UNREACHABLE}\n", 503, mimetype="text/plain")
    if stalled:  # Students can still answer, so a load balancer must not take this server away from them.
        return Response(NO_WORKER, 503 if "worker" in request.args else 200, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


def register(app: Flask) -> None:
    app.add_url_rule("/healthz", view_func=healthz)
