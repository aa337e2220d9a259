"""A student's or a guest's own data: downloading it, and erasing it or asking for that."""

from flask import Blueprint, Response, render_template, request, session
from flask.typing import ResponseReturnValue

from tutor.privacy.erasure import erase_guest
from tutor.privacy.erasure_requests import ask_for_erasure, asked_at, withdraw_request
from tutor.privacy.personal_data import export_own
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.protection import limiter
from tutor.web.rules import allow
from tutor.web.transfer import download

DOWNLOADS_A_MINUTE = 10
ERASURES_A_MINUTE = 30
"""Erasures hold up SQLite's other writers. They are counted by address, since each is by a new guest."""

blueprint = Blueprint("own_data", __name__, url_prefix="/my-data")


@blueprint.get("")
@allow(("guest", "student"))
def show() -> str:
    return render_template("student/own_data.html", asked_at=asked_at(db(), user()))


@blueprint.get("/data.json")
@limiter.limit(f"{DOWNLOADS_A_MINUTE}/minute")
@allow(("guest", "student"))
def export() -> Response:
    return download("My Latent Tutor data.json", export_own(db(), user()))


@blueprint.post("/request")
@allow(("student",))
def request_erasure() -> ResponseReturnValue:
    if typed("withdraw"):
        withdraw_request(db(), user())
        return done("Your request is withdrawn.", ".show")
    ask_for_erasure(db(), user())
    return done("Your request is sent.", ".show")


@blueprint.route("/erase", methods=["GET", "POST"])
@limiter.limit(f"{ERASURES_A_MINUTE}/minute", key_func=lambda: str(request.remote_addr), methods=["POST"])
@allow(("guest",))
def erase() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        erase_guest(db(), user())
        session.clear()
        return done("Your answers are erased.", "study.home")

    return submit(act, lambda: render_template("student/erase.html"))
