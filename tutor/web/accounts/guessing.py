"""Limits on guessing a password or a class code.

A whole school may share one address, so the tight limits are on the name being tried.
"""

from collections.abc import Callable
from typing import cast

from flask import Response, request
from flask_limiter import Limiter

from tutor.accounts.names import name_key, username_key
from tutor.web.accounts.tries import StoredTries
from tutor.web.context import user, visitor
from tutor.web.rules import View

TRIES_FOR_A_NAME_FROM_AN_ADDRESS = "10/minute;60/hour"
TRIES_FOR_A_NAME = "300/hour"
FAILURES_FROM_AN_ADDRESS = "600/minute"
PASSWORD_CHANGES = "10/minute;60/hour"

limiter = Limiter(
    lambda: f"user {user().id}", storage_uri=f"{StoredTries.STORAGE_SCHEME[0]}://", key_prefix="tries"
)
limit_password_changes = limiter.limit(PASSWORD_CHANGES, methods=["POST"], exempt_when=lambda: not visitor())


def failed(response: Response) -> bool:
    return response.status_code == 422


def limit_guesses(counts: Callable[[Response], bool] = failed) -> Callable[[View], View]:
    """Limit the tries at a view. `counts` says which responses use up one of the name's tries."""
    limits = [
        limiter.shared_limit(rate, scope, key_func=key, deduct_when=counts, exempt_when=_tries_no_password)
        for rate, scope, key in (
            (TRIES_FOR_A_NAME_FROM_AN_ADDRESS, "name-and-address", lambda: f"{_address()} {_name()}"),
            (TRIES_FOR_A_NAME, "name", lambda: f"name {_name()}"),
        )
    ]
    limits.append(
        limiter.shared_limit(FAILURES_FROM_AN_ADDRESS, "address", key_func=_address, deduct_when=failed)
    )

    def limited(view: View) -> View:
        for limit in limits:
            view = cast(View, limit(view))
        return view

    return limited


def _tries_no_password() -> bool:
    return "password" not in request.form


def _name() -> str:
    return name_key(username_key(request.form.get("name", "")))[:200]


def _address() -> str:
    return request.remote_addr or "unknown"
