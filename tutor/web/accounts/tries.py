"""Counts for Flask-Limiter, kept in the database, so that more processes or a restart give no more tries."""

import hmac
from datetime import timedelta

from flask import current_app
from limits.storage import Storage
from sqlalchemy import delete, select, update
from sqlalchemy.exc import SQLAlchemyError

from tutor.storage.database import insert_if_absent
from tutor.storage.models.base import now
from tutor.storage.models.users import Tries
from tutor.web.context import db


class StoredTries(Storage):
    """It uses the request's session, before the view begins or after it has committed or rolled back."""

    STORAGE_SCHEME = ["tries"]  # noqa: RUF012

    @property
    def base_exceptions(self) -> type[Exception]:
        return SQLAlchemyError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        session, digest = db(), _digest(key)
        over = select(Tries.key).where(Tries.expires_at <= now()).with_for_update(skip_locked=True)
        session.execute(delete(Tries).where(Tries.key.in_(over)))
        insert_if_absent(session, Tries, key=digest, count=0, expires_at=now() + timedelta(seconds=expiry))
        adding = update(Tries).filter_by(key=digest).values(count=Tries.count + amount)
        count = session.scalar(adding.returning(Tries.count))
        session.commit()
        return count or amount

    def get(self, key: str) -> int:
        current = select(Tries.count).where(Tries.key == _digest(key), Tries.expires_at > now())
        return db().scalar(current) or 0

    def get_expiry(self, key: str) -> float:
        return (db().scalar(select(Tries.expires_at).filter_by(key=_digest(key))) or now()).timestamp()

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        raise NotImplementedError

    def clear(self, key: str) -> None:
        raise NotImplementedError


def _digest(key: str) -> str:
    """People type their password as their name, and an erased student's name must not stay here."""
    return hmac.new(current_app.config["SECRET_KEY"].encode(), key.encode(), "sha256").hexdigest()
