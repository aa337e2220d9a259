"""The settings and secrets that every process of an installation shares."""

import secrets

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.storage.database import Database, insert_if_absent
from tutor.storage.models.system import Setting

COOKIE_SECRET = "secret-key"
"""This setting signs cookies. It never changes, so it also tells one installation from another."""


def stored_setting(session: Session, name: str) -> str | None:
    return session.scalar(select(Setting.value).filter_by(key=name))


def save_setting(session: Session, name: str, value: str) -> None:
    insert_if_absent(session, Setting, key=name, value=value)
    session.execute(update(Setting).filter_by(key=name).values(value=value))


def stored_secret(database: Database, name: str) -> str:
    """Return a random value, made on first use and the same for every process."""
    with database.writing() as session:
        insert_if_absent(session, Setting, key=name, value=secrets.token_hex(32))
        return session.get_one(Setting, name).value
