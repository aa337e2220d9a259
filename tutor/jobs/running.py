"""One run of a job: claiming it, reporting on it and recording how it ended."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, exists, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import aliased

from tutor.classroom.installation import Installation
from tutor.errors import TutorError
from tutor.jobs.kinds import find_kind
from tutor.storage.database import Database, hold_named_lock
from tutor.storage.jobs import TryAgain
from tutor.storage.models.base import now
from tutor.storage.models.system import Job
from tutor.storage.outages import explain_outage

REPORT_SECONDS = 0.5
HEARTBEAT_SECONDS = 5
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=1)
MAX_ATTEMPTS = 80
"""These attempts take about three days, which outlasts a server that is down for a weekend."""

log = logging.getLogger(__name__)


class Cancelled(BaseException):
    """This stops a cancelled job.

    It is no `Exception`, so that the job's own error handling cannot swallow it.
    """


def may_start() -> ColumnElement[bool]:
    """Match the jobs that may start. Equal jobs never overlap, so the last to start is the last to write."""
    twin = aliased(Job)
    overlaps = exists().where(twin.fingerprint == Job.fingerprint, twin.status == "running")
    return (Job.status == "queued") & (Job.due_at <= now()) & ~overlaps


def claim(database: Database, job_id: int) -> Job | None:
    """Mark the job as running and return it, or return None if it is taken or may not start yet."""
    with database.writing() as session:
        hold_named_lock(session.connection(), "claim a job")
        start = update(Job).where(Job.id == job_id, may_start())
        start = start.values(status="running", attempts=Job.attempts + 1, seen_at=now(), stage="", progress=0)
        return session.scalar(start.returning(Job))


def execute(installation: Installation, job: Job) -> None:
    """Run a claimed job to its end. An error that is the program's fault is recorded, then raised."""
    with _Reporter(installation.database, job) as reporter:
        try:
            result = find_kind(job.kind).run(installation, job, reporter.progress)
        except Cancelled:
            return
        except TryAgain as error:
            reporter.record(**_retry(job, str(error)))
        except TutorError as error:
            reporter.record(status="failed", error=str(error))
        except MemoryError:
            reporter.record(status="failed", error="The server ran out of memory. Try a smaller input.")
        except Exception as error:
            if outage := explain_outage(error):
                reporter.record(**_retry(job, outage))
                return
            reporter.record(status="failed", error="The fault is ours, and it is in the server's log.")
            raise
        else:
            reporter.record(status="done", result=result, progress=1, error="")


def _retry(job: Job, reason: str) -> dict[str, Any]:
    if job.attempts >= MAX_ATTEMPTS:
        return {"status": "failed", "error": reason}
    wait = min(FIRST_RETRY * 2 ** min(job.attempts - 1, 16), LONGEST_RETRY)
    return {"status": "queued", "error": reason, "due_at": now() + wait}


class _Reporter(threading.Thread):
    """This writes a job's progress from its own thread, since the job may itself hold SQLite's write lock."""

    def __init__(self, database: Database, job: Job) -> None:
        super().__init__(daemon=True)
        self._database, self._job = database, job
        self._latest = ("", 0.0)
        self._ended = threading.Event()
        self._still_ours = True

    def __enter__(self) -> "_Reporter":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.join()

    def progress(self, stage: str, share: float) -> None:
        if not self._still_ours:
            raise Cancelled
        self._latest = (stage, round(float(share), 2))

    def record(self, **values: Any) -> None:
        """Update the job's row, unless the job has been cancelled, erased or handed to another worker."""
        ours = update(Job).filter_by(id=self._job.id, status="running", attempts=self._job.attempts)
        with self._database.writing() as session:
            self._still_ours = bool(session.scalar(ours.values(seen_at=now(), **values).returning(Job.id)))

    def run(self) -> None:
        written, written_at = self._latest, time.monotonic()
        while not self._ended.wait(REPORT_SECONDS):
            latest = self._latest
            if latest == written and time.monotonic() - written_at < HEARTBEAT_SECONDS:
                continue
            try:
                self.record(stage=latest[0], progress=latest[1])
                written, written_at = latest, time.monotonic()
            except SQLAlchemyError as error:
                log.warning("Job %d could not report: %s", self._job.id, explain_outage(error))
