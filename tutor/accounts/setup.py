"""The first admin, made through a link that only the server's operator sees."""

import secrets

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.accounts.links import DeadLink
from tutor.accounts.staff import new_staff, store_staff
from tutor.storage.database import Database
from tutor.storage.models.system import Setting
from tutor.storage.models.users import User
from tutor.storage.stored_settings import stored_secret, stored_setting

_TOKEN_SETTING = "setup-token"


def has_admin(session: Session) -> bool:
    return session.scalar(select(User.id).where(User.role == "admin").limit(1)) is not None


def setup_path(database: Database) -> str | None:
    """Return the link's path while no admin exists. It is the same after a restart and on every server."""
    with database.reading() as session:
        if has_admin(session):
            return None
    return f"/setup/{stored_secret(database, _TOKEN_SETTING)}"


def check_setup_token(session: Session, token: str) -> None:
    stored = stored_setting(session, _TOKEN_SETTING)
    if not stored or not secrets.compare_digest(stored.encode(), token.encode()) or has_admin(session):
        raise DeadLink("An admin who is locked out can run `tutor admin reset` on the server.")


def create_first_admin(session: Session, token: str, name: str, username: str, password: str) -> User:
    check_setup_token(session, token)
    admin = new_staff("admin", name, username, password)
    if not session.scalar(delete(Setting).where(Setting.key == _TOKEN_SETTING).returning(Setting.key)):
        raise DeadLink("Someone has just made the first admin with it.")
    return store_staff(session, admin)
