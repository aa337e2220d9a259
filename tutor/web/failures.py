"""What a user sees when a request fails."""

import logging
from contextlib import suppress

from flask import (
    Flask,
    Response,
    current_app,
    g,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_login import AnonymousUserMixin
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, SQLAlchemyError
from werkzeug.exceptions import HTTPException

from tutor.errors import NotFound, TutorError
from tutor.llm.errors import LlmError
from tutor.storage.outages import explain_outage
from tutor.web.protection import MAX_FORM_BYTES, MAX_FORM_FIELDS, MAX_UPLOAD_BYTES
from tutor.web.rules import caller
from tutor.web.serving.request_log import route

_EXPLANATIONS = {
    401: ("Please sign in", "You need to be signed in to do this."),
    403: ("Not for this account", "Your account does not have access to this page."),
    404: ("Page not found", "There is nothing at this address, or you do not have access to it."),
    405: (
        "Not a page",
        "This address does not take that kind of request. Go back to the page that you came from.",
    ),
    413: (
        "Too large",
        f"That is too much to send at once. A form may hold {MAX_FORM_BYTES // 2**20} MB in"
        f" {MAX_FORM_FIELDS:,} fields, and signed-in staff may upload {MAX_UPLOAD_BYTES // 2**20} MB.",
    ),
    429: ("Too many requests", "Wait a minute, then try again."),
    500: ("Something went wrong", "The fault is ours, and it is in the server's log. Please try again."),
}
_ADVICE_HEADERS = ("Allow", "Retry-After", "WWW-Authenticate")
_SECONDS_BEFORE_RETRY = {429: 60, 503: 5}

log = logging.getLogger(__name__)


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"


def failure(status: int, title: str, message: str) -> Response:
    if "db" in g:
        with suppress(SQLAlchemyError):  # The connection may be what failed.
            g.db.rollback()
    response = make_response(
        jsonify(error=message) if wants_json() else _page(status, title, message), status
    )
    if status in _SECONDS_BEFORE_RETRY:
        response.headers["Retry-After"] = str(_SECONDS_BEFORE_RETRY[status])
    return response


def _page(status: int, title: str, message: str) -> str:
    # Without JavaScript, this page is the only place where a student's unsent answer survives.
    typed = ""
    with suppress(HTTPException, OSError):
        typed = request.form.get("text", "") if status != 413 else ""
    values = {"title": title, "message": message, "typed": typed, "status": status}
    try:
        return render_template("failure.html", **values)
    except SQLAlchemyError:  # The header's links depend on who is signed in, which only the database knows.
        g._login_user = AnonymousUserMixin()
        return render_template("failure.html", **values)


def _http_failure(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    can_sign_in = "accounts.sign_in" in current_app.view_functions
    if status == 401 and request.method == "GET" and can_sign_in and not wants_json():
        return redirect(url_for("accounts.sign_in", next=request.full_path.rstrip("?")))
    title, message = _EXPLANATIONS.get(status, (error.name, error.description or ""))
    if status == 413 and request.is_json:
        message = f"The JSON is over the limit of {MAX_FORM_BYTES // 2**20} MB. Send it in smaller batches."
    response = failure(status, title, message)
    response.headers.update([header for header in error.get_headers() if header[0] in _ADVICE_HEADERS])
    return response


def _stale_form(_: CSRFError) -> ResponseReturnValue:
    roles = getattr(current_app.view_functions.get(request.endpoint or ""), "roles", ())
    if caller() == "stranger" and "guest" not in roles:
        return failure(400, "You are signed out", "Nothing was saved. Sign in, then send the form again.")
    return failure(400, "This page is out of date", "Reload the page and try again. Cookies must be allowed.")


def _refusal(error: TutorError) -> ResponseReturnValue:
    if isinstance(error, NotFound):
        return failure(404, "Not found", str(error))
    if isinstance(error, LlmError):
        return failure(503, "The language model is not available", str(error))
    return failure(422, "That did not work", str(error))


def _unexpected(error: Exception) -> ResponseReturnValue:
    if outage := explain_outage(error):
        log.error("%s: %s", route(), outage)
        return failure(503, "The tutor is not available just now", outage)
    if isinstance(error, OverflowError | DataError):  # How SQLite and PostgreSQL each refuse a huge number.
        return failure(400, "That did not work", "A value in the request is out of range.")
    if current_app.testing:
        raise error
    # Flask's own line would name the path, which may hold a one-time token.
    log.error("%s failed.", route(), exc_info=error)
    return failure(500, *_EXPLANATIONS[500])


def register(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_failure)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(TutorError, _refusal)
    app.register_error_handler(Exception, _unexpected)
