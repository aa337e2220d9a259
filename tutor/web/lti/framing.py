"""What differs for the few pages that a platform shows in a frame: who may frame them, and their cookie."""

from collections.abc import Sequence
from typing import Any

from flask import Response, make_response, render_template, request

from tutor.storage.models.users import new_token
from tutor.web.protection import CONTENT_SECURITY_POLICY

ANY_SITE = ("*",)
"""Any site may frame a page with this, so the page must show nothing private and change nothing."""


def framed_page(
    template: str, within: Sequence[str], posts_to: Sequence[str] = (), **values: Any
) -> Response:
    response = make_response(render_template(template, **values))
    policy = CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", f"frame-ancestors {' '.join(within)}")
    if posts_to:
        policy = policy.replace("form-action 'self'", f"form-action {' '.join(posts_to)}")
    response.headers["Content-Security-Policy"] = policy
    return response


def browser() -> str:
    """Return the secret that ties a launch to the browser that began it, or a blank without the cookie."""
    return request.cookies.get(_cookie_name(), "")


def mark_browser(response: Response) -> None:
    """Set the launch's cookie. Unlike the session's, it comes with the platform's POST and signs nobody in.

    Being partitioned, it works in a frame in the browsers that block other third-party cookies.
    """
    response.set_cookie(
        _cookie_name(), new_token(), secure=True, httponly=True, samesite="None", partitioned=True
    )


def _cookie_name() -> str:
    # The prefix stops another site of the school's domain from planting the cookie.
    return "__Host-tutor_lti" if request.is_secure else "tutor_lti"
