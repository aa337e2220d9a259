"""Asking for background work. A job is a row, so it commits together with the change that needs it."""

import hashlib
import json
from datetime import timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from tutor.errors import TutorError
from tutor.storage.models.base import Json, now
from tutor.storage.models.system import UNFINISHED, Job

MAX_WAITING_JOBS = 20


class TryAgain(TutorError):
    """A job raises this if it may well succeed later, as when it calls a server that is down."""


def request_job(
    session: Session,
    kind: str,
    arguments: Json,
    owner_id: int | None,
    *,
    delay: float = 0,
    unless_queued: bool = False,
    return_to: str = "",
) -> Job:
    """Queue a job, to start `delay` seconds from now once the session commits.

    With `unless_queued`, the same job that is still waiting is given that start instead.
    """
    fingerprint = hashlib.sha256(json.dumps([kind, arguments], sort_keys=True).encode()).hexdigest()
    due_at = now() + timedelta(seconds=delay)
    if unless_queued:
        # An update locks the row, so that job cannot start before the caller's changes are visible to it.
        waiting = update(Job).filter_by(fingerprint=fingerprint, owner_id=owner_id, status="queued")
        if job := session.scalars(waiting.values(due_at=due_at).returning(Job)).first():
            return job
    if owner_id is not None:
        _refuse_too_many(session, owner_id)
    job = Job(
        kind=kind,
        arguments=arguments,
        owner_id=owner_id,
        fingerprint=fingerprint,
        due_at=due_at,
        return_to=return_to,
    )
    session.add(job)
    session.flush()
    return job


def cancel_job(session: Session, job_id: int) -> None:
    """Cancel the job. If it is running, it stops when it next reports progress."""
    session.execute(
        update(Job).where(Job.id == job_id, Job.status.in_(UNFINISHED)).values(status="cancelled")
    )


def _refuse_too_many(session: Session, owner_id: int) -> None:
    waiting = select(func.count(Job.id)).filter_by(owner_id=owner_id, status="queued")
    if session.scalars(waiting).one() >= MAX_WAITING_JOBS:
        raise TutorError(f"You have {MAX_WAITING_JOBS} tasks waiting. Let some finish, or cancel one.")
