"""Counts towards a limit, which all processes share and which start again at a set time."""

from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from tutor.storage.database import insert_if_absent
from tutor.storage.models.base import now
from tutor.storage.models.system import LimitCount


def add_to_count(session: Session, key: str, amount: int, expires_at: datetime) -> int:
    """Return the new count. `expires_at` applies only if this call begins the count."""
    expired = select(LimitCount.key).where(LimitCount.expires_at <= now()).with_for_update(skip_locked=True)
    session.execute(delete(LimitCount).where(LimitCount.key.in_(expired)))
    insert_if_absent(session, LimitCount, key=key, count=0, expires_at=expires_at)
    adding = update(LimitCount).filter_by(key=key).values(count=LimitCount.count + amount)
    return session.scalar(adding.returning(LimitCount.count)) or amount


def current_count(session: Session, key: str) -> int:
    current = select(LimitCount.count).where(LimitCount.key == key, LimitCount.expires_at > now())
    return session.scalar(current) or 0
