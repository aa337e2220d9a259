"""Each route states which roles may call it. A route that states nothing is refused."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, TypeVar, cast, get_args

from flask import Flask, abort, current_app, g, request

from tutor.storage.models.users import Role
from tutor.web.context import visitor
from tutor.web.resending import act_once

Caller = Role | Literal["stranger"]
View = TypeVar("View", bound=Callable[..., Any])

ADMINS: tuple[Caller, ...] = ("admin",)
INSTRUCTORS: tuple[Caller, ...] = ("instructor", *ADMINS)
STAFF: tuple[Caller, ...] = ("researcher", *INSTRUCTORS)
ACCOUNTS: tuple[Caller, ...] = ("student", *STAFF)
LEARNERS: tuple[Caller, ...] = get_args(Role)
EVERYONE: tuple[Caller, ...] = ("stranger", *LEARNERS)


def allow(roles: tuple[Caller, ...]) -> Callable[[View], View]:
    """Admit these roles, and commit what the view wrote if it returns without raising.

    Which records the caller may touch is for the loaders of `tutor.accounts.access` to say.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(**arguments: Any) -> Any:
            if caller() not in roles:
                abort(401 if caller() in ("stranger", "guest") else 403)
            response = act_once(lambda: view(**arguments)) if is_staff() else view(**arguments)
            if "db" in g:
                g.db.commit()
            return response

        guarded.roles = roles  # type: ignore[attr-defined]
        return cast(View, guarded)

    return guard


def caller() -> Caller:
    account = visitor()
    return account.role if account else "stranger"


def is_staff() -> bool:
    return caller() in STAFF


def _refuse_route_without_rule() -> None:
    if request.endpoint not in (None, "static") and not hasattr(
        current_app.view_functions[request.endpoint or ""], "roles"
    ):
        abort(403)


def register(app: Flask) -> None:
    app.add_template_global(is_staff)
    app.before_request(_refuse_route_without_rule)
