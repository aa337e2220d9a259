"""What a view works with: the installation, this request's database session and the user."""

from datetime import timedelta

from flask import Flask, Request, abort, current_app, g, request, session
from flask_login import LoginManager, current_user, login_user
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from tutor.accounts.api_tokens import owner_of
from tutor.classroom.installation import Installation
from tutor.storage.models.users import User

GUEST_COOKIE_LIFE = timedelta(days=180)

_BY_TOKEN = select(User).where(User.session_token == bindparam("token"))


class _SignedIn:
    """This is a user as Flask-Login wants one."""

    is_authenticated = is_active = True
    is_anonymous = False

    def __init__(self, user: User) -> None:
        self.user = user

    def get_id(self) -> str:
        return self.user.session_token


def installation() -> Installation:
    found: Installation = current_app.extensions["installation"]
    return found


def db() -> Session:
    if "db" not in g:
        g.db = installation().database.session()
    opened: Session = g.db
    return opened


def visitor() -> User | None:
    """Return the user or guest behind this request, or None for a stranger."""
    return current_user.user if current_user.is_authenticated else None


def user() -> User:
    return visitor() or abort(401)


def sign_in(account: User) -> None:
    login_user(_SignedIn(account))
    # A guest has no other way back to their work. An account may be on a shared computer.
    session.permanent = account.role == "guest"


def _load(session_token: str) -> _SignedIn | None:
    # The API has no CSRF check, so a cookie must count for nothing there.
    account = None if request.blueprint == "api" else db().scalar(_BY_TOKEN, {"token": session_token})
    return _SignedIn(account) if account else None


def _load_by_api_token(incoming: Request) -> _SignedIn | None:
    token = incoming.blueprint == "api" and incoming.authorization and incoming.authorization.token
    account = owner_of(db(), token) if token else None
    return _SignedIn(account) if account else None


def _close_session(_: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()


def register(app: Flask) -> None:
    # Flask-Login's session protection ties a cookie to an address, and a phone changes its address often.
    app.config.update(PERMANENT_SESSION_LIFETIME=GUEST_COOKIE_LIFE, SESSION_PROTECTION=None)
    logins = LoginManager(app, add_context_processor=False)
    logins.user_loader(_load)
    logins.request_loader(_load_by_api_token)
    app.teardown_appcontext(_close_session)
    app.add_template_global(visitor)
