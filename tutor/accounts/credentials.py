"""Checking and changing passwords, and ending the sessions that were begun with them."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.accounts.names import name_key, username_key
from tutor.accounts.passwords import hash_password, is_password
from tutor.errors import TutorError
from tutor.storage.models.api import ApiToken
from tutor.storage.models.users import AccountLink, User, new_token

MAX_NAMESAKES = 12
"""Sign-in checks the password of this many namesakes, since each costs a hash. Older ones use a username."""


def authenticate(session: Session, typed_name: str, password: str) -> User:
    """Find the account that has this password, by its username or by a student's name."""
    named = session.scalar(select(User).where(User.login == username_key(typed_name)))
    if is_password(named.password_hash if named else None, password) and named:
        return named
    if student := student_with(session, typed_name, password):
        return student
    raise TutorError("That name and password do not match an account.")


def student_with(session: Session, name: str, password: str) -> User | None:
    namesakes = select(User).where(User.role == "student", User.name_key == name_key(name))
    candidates = session.scalars(namesakes.order_by(User.id.desc()).limit(MAX_NAMESAKES)).all()
    if not candidates:
        is_password(None, password)
    matches = [each for each in candidates if is_password(each.password_hash, password)]
    if len(matches) > 1:
        raise TutorError("Several accounts have this name. Use your username, which your instructor can see.")
    return matches[0] if matches else None


def change_password(session: Session, user: User, current: str, new: str) -> None:
    if not is_password(user.password_hash, current):
        raise TutorError("That is not your current password.")
    set_password(session, user, new_password_hash(user, new))


def new_password_hash(user: User, password: str) -> str:
    return hash_password(password, user.name, user.login or "")


def set_password(session: Session, user: User, password_hash: str) -> None:
    """Set the password, and shut out whoever had the old one, a session, an API token or a reset link."""
    user.password_hash = password_hash
    end_sessions(user)
    session.execute(delete(AccountLink).where(AccountLink.user_id == user.id))
    session.execute(delete(ApiToken).where(ApiToken.owner_id == user.id))


def end_sessions(user: User) -> None:
    user.session_token = new_token()
