"""What the pages with forms have in common."""

from collections.abc import Callable
from typing import Any

from flask import current_app, flash, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from tutor.errors import NotFound, TutorError
from tutor.web.context import db
from tutor.web.rules import caller


def submit(act: Callable[[], ResponseReturnValue], page: Callable[[], str]) -> ResponseReturnValue:
    """Act on a POST. A refusal shows the page again, which fills its fields from `request.form`."""
    if request.method != "POST":
        return page()
    try:
        return act()
    except NotFound:
        raise
    except TutorError as error:
        db().rollback()
        flash(str(error), "error")
        return page(), 422


def typed(field: str) -> str:
    """Return a form field's text. Browsers send a line end as two characters, and it is kept as one."""
    return request.form.get(field, "").replace("\r\n", "\n")


def done(message: str, endpoint: str, **values: Any) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(url_for(endpoint, **values), 303)


def show_once(secret: str, endpoint: str, **values: Any) -> ResponseReturnValue:
    """Lead to a page that shows a new link or token. Reloading that page then makes no other."""
    address = url_for(endpoint, **values)
    session["shown_once"] = address.partition("?")[0], secret
    return redirect(address, 303)


def shown_once() -> str:
    address, secret = session.pop("shown_once", ("", ""))
    return str(secret) if address == request.script_root + request.path else ""


def full_url(path: str) -> str:
    return url_for("study.home", _external=True).rstrip("/") + path


def offered(*links: tuple[str, str]) -> list[tuple[str, str]]:
    """Take endpoints with their labels, and return the address and label of each that the caller may open."""
    views = current_app.view_functions
    return [
        (url_for(name), label) for name, label in links if caller() in getattr(views.get(name), "roles", ())
    ]
