"""Secrets that every process of an installation shares."""

import secrets

from tutor.storage.database import Database, insert_if_absent
from tutor.storage.models.system import Setting


def stored_secret(database: Database, name: str) -> str:
    """A random value, made on first use and the same for every process."""
    with database.writing() as session:
        insert_if_absent(session, Setting, key=name, value=secrets.token_hex(32))
        return session.get_one(Setting, name).value
