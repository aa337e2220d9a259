"""Request and find a course's background jobs."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.storage.jobs import request_job
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.system import Job


def request_rebuild(
    session: Session, course: StoredCourse, user_id: int | None, *, if_outgrown: bool = False
) -> Job:
    """Queue a rebuild of the course's space. With `if_outgrown`, the job skips it after only a small edit."""
    arguments = {"course_id": course.id} | ({"if_outgrown": True} if if_outgrown else {})
    return request_job(session, "rebuild_space", arguments, user_id, unless_queued=True)


def latest_job(session: Session, course: StoredCourse, kind: str) -> Job | None:
    jobs = select(Job).where(Job.kind == kind, Job.arguments["course_id"].as_integer() == course.id)
    return session.scalar(jobs.order_by(Job.id.desc()).limit(1))
