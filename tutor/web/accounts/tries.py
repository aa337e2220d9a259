"""Counts for Flask-Limiter, kept in the database, so that more processes or a restart give no more tries."""

import hmac
from datetime import timedelta

from flask import current_app
from limits.storage import Storage
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from tutor.storage.limit_counts import add_to_count, current_count
from tutor.storage.models.base import now
from tutor.storage.models.system import LimitCount
from tutor.web.context import db


class StoredTries(Storage):
    """This counts tries in the request's session, before the view begins or after its transaction ends."""

    STORAGE_SCHEME = ["tries"]  # noqa: RUF012

    @property
    def base_exceptions(self) -> type[Exception]:
        return SQLAlchemyError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        count = add_to_count(db(), _digest(key), amount, now() + timedelta(seconds=expiry))
        db().commit()
        return count

    def get(self, key: str) -> int:
        return current_count(db(), _digest(key))

    def get_expiry(self, key: str) -> float:
        return (db().scalar(select(LimitCount.expires_at).filter_by(key=_digest(key))) or now()).timestamp()

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        raise NotImplementedError

    def clear(self, key: str) -> None:
        raise NotImplementedError


def _digest(key: str) -> str:
    """Hide the key, since it may hold an erased student's name, or a password that was typed as a name."""
    return hmac.new(current_app.config["SECRET_KEY"].encode(), key.encode(), "sha256").hexdigest()
