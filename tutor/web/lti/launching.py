"""The addresses that a platform calls. State and the browser's cookie stand in for a CSRF token here."""

from urllib.parse import urlencode

from flask import Blueprint, Response, jsonify, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from tutor.errors import TutorError
from tutor.lti.claims import Claims
from tutor.lti.handshake import LaunchRefused, begin_login, finish_login
from tutor.lti.keys import own_key_set
from tutor.lti.links import note_link
from tutor.lti.people import admit
from tutor.lti.picking import begin_picking
from tutor.lti.platforms import launching_platform
from tutor.storage.models.lti import LtiContext
from tutor.storage.models.users import User
from tutor.web.context import db, sign_in
from tutor.web.lti.framing import ANY_SITE, browser, framed_page, mark_browser
from tutor.web.rules import EVERYONE, allow

_LOGIN_PARAMETERS = ("iss", "client_id", "login_hint", "lti_message_hint", "target_link_uri")

blueprint = Blueprint("lti", __name__, url_prefix="/lti")


@blueprint.get("/keys")
@allow(EVERYONE)
def keys() -> Response:
    return jsonify(own_key_set(db()))


@blueprint.route("/login", methods=["GET", "POST"])
@allow(EVERYONE)
def login() -> ResponseReturnValue:
    """Begin a launch. A frame is offered a new window first, as some platforms sign a launch only once."""
    asked = {name: request.values[name] for name in _LOGIN_PARAMETERS if name in request.values}
    launching_platform(db(), asked.get("iss", ""), asked.get("client_id", ""))
    # A browser too old to say where the page is going is taken to be in a frame.
    own_window = request.headers.get("Sec-Fetch-Dest", request.args.get("opened")) == "document"
    picks = asked.get("target_link_uri", "").partition("?")[0].endswith(url_for(".deep_link"))
    if not (own_window or picks):
        return _offer_window(asked, cookies_blocked=False)
    if browser():
        return redirect(begin_login(db(), asked, browser(), url_for(".launch", _external=True)), 303)
    if "marked" not in request.args:
        again = _login_url(asked, marked="1", **({"opened": "document"} if own_window else {}))
        response = Response(status=303, headers={"Location": again})
        mark_browser(response)
        return response
    if own_window:
        raise TutorError("Your browser is blocking the tutor's cookies. Allow cookies for this site.")
    return _offer_window(asked, cookies_blocked=True)


@blueprint.post("/launch")
@blueprint.post("/deep-link", endpoint="deep_link")
@allow(EVERYONE)
def launch() -> ResponseReturnValue:
    if request.form.get("error") == "launch_no_longer_valid":  # Canvas signs each launch only once.
        raise LaunchRefused(
            "It was opened already, or has expired. Reload the page in your course, and open it again."
        )
    if "error" in request.form:
        raise LaunchRefused("The platform did not confirm who you are. Sign in there again.")
    if not browser():
        raise TutorError("Your browser did not send the tutor's cookie. Allow cookies for this site.")
    state, id_token = request.form.get("state", ""), request.form.get("id_token", "")
    platform, claims = finish_login(db(), state, id_token, browser())
    user, context = admit(db(), platform, claims)
    if claims.wants_new_link:
        picking = begin_picking(db(), user, context, claims, browser(), link=None)
        return redirect(url_for(".pick", token=picking.token), 303)
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        raise TutorError(
            f"This link points to the address for choosing questions. It should be {url_for('.launch')}."
        )
    destination = _destination(user, context, claims)
    db().commit()
    session.clear()
    sign_in(user)
    return redirect(destination, 303)


@blueprint.errorhandler(TutorError)
def _refusal(error: TutorError) -> ResponseReturnValue:
    """Show a failure on a page that can be framed, since the usual page would be blank there."""
    db().rollback()
    page = framed_page("lti/refused.html", ANY_SITE, message=str(error))
    return page, 401 if isinstance(error, LaunchRefused) else 422


def _destination(user: User, context: LtiContext, claims: Claims) -> str:
    link = note_link(db(), context, claims.link.id, claims) if claims.link else None
    if link and link.assignment_id:
        page = "classes.assignment" if claims.teaches else "study.assignment"
        return url_for(page, assignment_id=link.assignment_id)
    if not (claims.placement_token or claims.line_item):  # This is a plain link, as in a course's menu.
        return url_for("classes.show", class_id=context.class_id) if claims.teaches else url_for("study.home")
    if claims.teaches:
        return url_for(".pick", token=begin_picking(db(), user, context, claims, browser(), link).token)
    db().commit()  # They are enrolled all the same.
    raise TutorError(
        "This link has no questions yet. It may have been copied from another course. Ask your instructor to"
        " open it once and choose them."
    )


def _offer_window(asked: dict[str, str], *, cookies_blocked: bool) -> Response:
    address = _login_url(asked, opened="document")
    return framed_page("lti/new_window.html", ANY_SITE, address=address, cookies_blocked=cookies_blocked)


def _login_url(asked: dict[str, str], **notes: str) -> str:
    return f"{url_for('.login')}?{urlencode(asked | notes)}"
