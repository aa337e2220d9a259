"""Upload, list and remove a course's reading."""

from collections.abc import Sequence
from pathlib import PurePath

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.authoring.background import request_rebuild
from tutor.errors import NotFound, TutorError
from tutor.storage.jobs import request_job
from tutor.storage.models.courses import Reading, StoredCourse
from tutor.storage.models.system import Job, Upload
from tutor.storage.models.users import User

MAX_READINGS = 200
MAX_NAME_LENGTH = 200


def readings(session: Session, course: StoredCourse) -> Sequence[Reading]:
    return session.scalars(select(Reading).filter_by(course_id=course.id).order_by(Reading.name)).all()


def find_reading(session: Session, course: StoredCourse, reading_id: int) -> Reading:
    if reading := session.scalar(select(Reading).filter_by(id=reading_id, course_id=course.id)):
        return reading
    raise NotFound("reading")


def is_visible(session: Session, course: StoredCourse, name: str) -> bool:
    return bool(session.scalar(select(Reading.visible).filter_by(course_id=course.id, name=name)))


def upload_reading(
    session: Session, course: StoredCourse, user: User, files: Sequence[tuple[str, bytes]], *, visible: bool
) -> Job:
    """Queue a job that reads the files. A file with the name of an earlier one takes its place."""
    if not files:
        raise TutorError("Choose a file first.")
    uploads = [
        Upload(owner_id=user.id, name=PurePath(" ".join(name.split())).name[-MAX_NAME_LENGTH:], data=data)
        for name, data in files
    ]
    if (
        len({each.name for each in readings(session, course)} | {each.name for each in uploads})
        > MAX_READINGS
    ):
        raise TutorError(f"A course can hold {MAX_READINGS} files of reading. Join some, or remove some.")
    session.add_all(uploads)
    session.flush()
    arguments = {"course_id": course.id, "upload_ids": [each.id for each in uploads], "visible": visible}
    return request_job(session, "read_material", arguments, user.id)


def remove_reading(session: Session, course: StoredCourse, user: User, reading: Reading) -> None:
    session.execute(delete(Reading).filter_by(id=reading.id))
    request_rebuild(session, course, user.id)
