"""Whether any worker is working, as told by the jobs table alone."""

from datetime import timedelta

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from tutor.storage.models.base import now
from tutor.storage.models.system import UNFINISHED, Job

LONGEST_UNATTENDED_WAIT = timedelta(minutes=1)
"""A worker reports on a job every few seconds, and takes over a dead worker's within this time."""


def jobs_are_stalled(session: Session) -> bool:
    """Say whether a job has long been due while no worker has reported. Busy workers are not stalled."""
    lately = now() - LONGEST_UNATTENDED_WAIT
    overdue = exists().where(Job.status.in_(UNFINISHED), Job.due_at < lately)
    return bool(
        session.scalar(select(overdue)) and not session.scalar(select(exists().where(Job.seen_at > lately)))
    )
