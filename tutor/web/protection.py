"""Headers, CSRF checks and limits that hold for every request."""

import mimetypes
import time

from flask import Flask, Response, abort, request
from flask_limiter import Limiter
from flask_wtf import CSRFProtect
from limits.storage import MemoryStorage
from werkzeug.routing import IntegerConverter

from tutor.settings import public_url
from tutor.web.context import visitor
from tutor.web.rules import STAFF, caller

MAX_UPLOAD_BYTES = 100 * 2**20
"""Only staff may send this much. Nobody else uploads files, so they may send no more than a form."""
MAX_FORM_BYTES = 4 * 2**20
MAX_FORM_FIELDS = 5000
REQUESTS_A_MINUTE = 600
"""Each process counts a user's requests by itself, since this limit only protects its own time."""
# A whole school may stand behind one address.
REQUESTS_A_MINUTE_FROM_STRANGERS = 6000

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _rate_key() -> str:
    account = visitor()
    return f"user {account.id}" if account else f"address {request.remote_addr}"


def _rate() -> str:
    return f"{REQUESTS_A_MINUTE if visitor() else REQUESTS_A_MINUTE_FROM_STRANGERS}/minute"


class _Counters(MemoryStorage):
    """This clears old counts once a minute, where its parent starts a thread on nearly every request."""

    STORAGE_SCHEME = ["counters"]  # noqa: RUF012
    _cleared_at = 0.0

    def _MemoryStorage__schedule_expiry(self) -> None:
        if time.monotonic() - self._cleared_at > 60:
            self._cleared_at = time.monotonic()
            super()._MemoryStorage__schedule_expiry()  # type: ignore[misc]


csrf = CSRFProtect()
limiter = Limiter(_rate_key, application_limits=[_rate], storage_uri="counters://")


class _Id(IntegerConverter):
    regex = "[0-9]{1,9}"  # Any more digits may not fit the database's integers.


def body_limit() -> int:
    return MAX_UPLOAD_BYTES if caller() in STAFF else MAX_FORM_BYTES


def _limit_body() -> None:
    length = request.content_length or 0
    is_plain_form = request.mimetype == "application/x-www-form-urlencoded"
    if length > MAX_FORM_BYTES:
        if is_plain_form or request.is_json or length > body_limit():
            abort(413)
        request.max_content_length = length + 1  # Werkzeug refuses a stream that reaches its limit.
    # Werkzeug counts the fields of a multipart form only.
    if is_plain_form and request.get_data().count(b"&") >= MAX_FORM_FIELDS:
        abort(413)


def _refuse_null_characters() -> None:
    """Refuse a request with a null character, which PostgreSQL cannot store and nobody types."""
    texts = [request.path, *(text for _, text in request.values.items(multi=True))]
    if any("\0" in text for text in texts):
        abort(400, "The text holds a null character. Type it again, or paste it as plain text.")


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    response.headers.setdefault("Referrer-Policy", "same-origin")
    response.headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        response.headers.setdefault("Strict-Transport-Security", f"max-age={365 * 24 * 3600}")
    return response


def register(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_FORM_BYTES,
        MAX_FORM_PARTS=MAX_FORM_FIELDS,
        SESSION_COOKIE_NAME="tutor_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(public_url() or "").startswith("https:"),
        WTF_CSRF_TIME_LIMIT=None,  # A student may think for an hour before answering.
    )
    # Windows takes these from its registry, where they may be text/plain, and "nosniff" then blocks the file.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app.url_map.converters["int"] = _Id
    app.before_request(_limit_body)
    limiter.init_app(app)
    csrf.init_app(app)
    app.before_request(_refuse_null_characters)
    app.after_request(_add_headers)
