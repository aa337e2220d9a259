"""A worker process. Huey hands job ids to its threads, and a sweep of the jobs table keeps Huey supplied.

Only the table counts, so Huey's queue is in memory. An id that several are offered is claimed once.
"""

import logging
import threading
from datetime import timedelta

from huey import MemoryHuey, crontab
from sqlalchemy import ColumnElement, and_, false, func, or_, select, update

from tutor.classroom.installation import Installation
from tutor.jobs.kinds import find_kind
from tutor.jobs.running import claim, execute, may_start
from tutor.jobs.tidying import tidy
from tutor.storage.models.base import now
from tutor.storage.models.system import Job

SWEEP_SECONDS = 0.5
SECONDS_AFTER_TROUBLE = 5
LONGEST_SILENCE = timedelta(seconds=30)
"""A running job that has not been heard of for this long has lost its worker."""
MAX_INTERRUPTIONS = 3
"""A job fails after this many interruptions, so that one which kills its worker cannot do so for ever."""
JOBS_IN_A_LANE = 3
"""A worker runs this many quick jobs at once, and as many of the others."""
JOBS_IN_A_LANE_FOR_ONE_OWNER = 2

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._running: dict[int, Job] = {}
        self._lock = threading.RLock()
        self._changed, self._stopping = threading.Event(), threading.Event()
        self._huey = MemoryHuey("jobs", results=False)
        self._offer = self._huey.task(name="run_job")(self._run_job)
        self._offer_tidying = self._huey.periodic_task(crontab(minute="17"), name="tidy")(self._tidy)

    def run(self) -> None:
        """Work until SIGTERM or SIGINT, then hand unfinished jobs back."""
        consumer = self._huey.create_consumer(
            workers=2 * JOBS_IN_A_LANE, max_delay=SWEEP_SECONDS, scheduler_interval=60, shutdown_timeout=1
        )
        self._offer_tidying()  # A server on a laptop may never run for a whole hour.
        threading.Thread(target=self._keep_sweeping, daemon=True).start()
        consumer.run()
        self._stopping.set()
        with self._lock, self._installation.database.writing() as session:
            session.execute(update(Job).where(self._ours()).values(status="queued"))

    def sweep(self) -> None:
        self._take_back_silent_jobs()
        if self._huey.pending_count():
            return
        oldest = func.min(Job.id)
        next_of_each = select(oldest, Job.kind, Job.owner_id).group_by(Job.kind, Job.owner_id)
        with self._installation.database.reading() as session:
            waiting = session.execute(next_of_each.where(may_start()).order_by(oldest)).all()
        for job_id, kind, owner_id in waiting:
            if self._has_room(kind, owner_id):
                self._offer(job_id, kind, owner_id)

    def _keep_sweeping(self) -> None:
        while not self._stopping.is_set():
            self._changed.clear()
            try:
                self.sweep()
            except Exception:
                log.exception("The worker could not look for jobs, and will try again.")
                self._stopping.wait(SECONDS_AFTER_TROUBLE)
            self._changed.wait(SWEEP_SECONDS)

    def _take_back_silent_jobs(self) -> None:
        silent = (Job.status == "running") & (Job.seen_at < now() - LONGEST_SILENCE) & ~self._ours()
        with self._installation.database.writing() as session:
            if not session.scalar(select(Job.id).where(silent).limit(1)):
                return
            hopeless = update(Job).where(silent, Job.interruptions + 1 >= MAX_INTERRUPTIONS)
            error = f"It was interrupted {MAX_INTERRUPTIONS} times. The server may be short of memory."
            session.execute(hopeless.values(status="failed", error=error))
            again = update(Job).where(silent)
            session.execute(again.values(status="queued", interruptions=Job.interruptions + 1))

    def _ours(self) -> ColumnElement[bool]:
        with self._lock:
            runs = [and_(Job.id == job.id, Job.attempts == job.attempts) for job in self._running.values()]
        return (Job.status == "running") & or_(false(), *runs)

    def _has_room(self, kind: str, owner_id: int | None) -> bool:
        quick = find_kind(kind).quick
        with self._lock:
            owners = [job.owner_id for job in self._running.values() if find_kind(job.kind).quick == quick]
        return len(owners) < JOBS_IN_A_LANE and owners.count(owner_id) < JOBS_IN_A_LANE_FOR_ONE_OWNER

    def _run_job(self, job_id: int, kind: str, owner_id: int | None) -> None:
        with self._lock:
            if self._stopping.is_set() or job_id in self._running or not self._has_room(kind, owner_id):
                return
            if not (job := claim(self._installation.database, job_id)):
                return
            self._running[job_id] = job
        self._changed.set()
        try:
            execute(self._installation, job)
        except Exception:
            log.exception("Job %d (%s) failed.", job_id, kind)
        finally:
            with self._lock:
                del self._running[job_id]
            self._changed.set()

    def _tidy(self) -> None:
        tidy(self._installation)
