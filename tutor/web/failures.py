"""What a user sees when a request fails."""

from flask import Flask, current_app, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from tutor.classroom.access import NotFound
from tutor.errors import TutorError
from tutor.web.protection import MAX_UPLOAD_BYTES

_EXPLANATIONS = {
    401: ("Please sign in", "You need to be signed in to do this."),
    403: ("Not for this account", "Your account does not have access to this page."),
    404: ("Page not found", "There is nothing at this address, or you do not have access to it."),
    413: ("Too large", f"That is too much to send at once. A file may have {MAX_UPLOAD_BYTES // 2**20} MB."),
    429: ("Too many requests", "Wait a minute, then try again."),
    500: ("Something went wrong", "The fault is ours, and it is in the server's log. Please try again."),
}


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def failure(status: int, title: str, message: str) -> ResponseReturnValue:
    if "db" in g:
        g.db.rollback()
    if wants_json():
        return jsonify(error=message), status
    # Without JavaScript, this page is the only place where a student's unsent answer survives.
    typed = request.form.get("text", "") if status != 413 else ""
    return render_template("failure.html", title=title, message=message, typed=typed, status=status), status


def _http_failure(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    can_sign_in = "accounts.sign_in" in current_app.view_functions
    if status == 401 and request.method == "GET" and can_sign_in and not wants_json():
        return redirect(url_for("accounts.sign_in", next=request.full_path.rstrip("?")))
    return failure(status, *_EXPLANATIONS.get(status, (error.name, error.description or "")))


def _stale_form(_: CSRFError) -> ResponseReturnValue:
    return failure(400, "This page is out of date", "Reload the page and try again. Cookies must be allowed.")


def _refusal(error: TutorError) -> ResponseReturnValue:
    if isinstance(error, NotFound):
        return failure(404, "Not found", str(error))
    return failure(422, "That did not work", str(error))


def register(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_failure)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(TutorError, _refusal)
