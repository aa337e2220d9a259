"""What any code that can change a grade must do, in the transaction that makes the change.

It first checks that the class is not archived, since only erasure may change an archived class. Afterwards it
asks for released grades to be sent to the learning platform again.
"""

from sqlalchemy import ColumnElement, and_, bindparam, exists, select, update
from sqlalchemy.orm import Session

from tutor.errors import TutorError
from tutor.storage.jobs import request_job
from tutor.storage.models.classes import Assignment, Enrolment, SchoolClass
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.lti import Placement
from tutor.storage.models.system import Job

GATHERING_SECONDS = 10
"""Changes of grades within this many seconds are sent together."""

_JOB_KIND = "send_grades"
_RELEASED = (
    select(Assignment.id)
    .join(Placement)
    .where(Placement.released, Assignment.course_id == bindparam("course"))
    .order_by(Assignment.id)
)
_RELEASED_FOR_STUDENT = _RELEASED.join(Enrolment, Enrolment.class_id == Assignment.class_id).where(
    Enrolment.user_id == bindparam("user")
)


def is_frozen() -> ColumnElement[bool]:
    """Return a condition that holds for the dialogues of archived classes."""
    return exists().where(SchoolClass.id == Dialogue.class_id, SchoolClass.archived).correlate(Dialogue)


def refuse_archived(session: Session, class_id: int | None) -> None:
    if class_id:
        refuse_any_archived(session, SchoolClass.id == class_id)


def refuse_any_archived(session: Session, classes: ColumnElement[bool]) -> None:
    if session.scalar(select(SchoolClass.id).where(classes, SchoolClass.archived).limit(1)):
        raise TutorError("This would change a class that is archived. Its instructor can reopen it.")


def grades_changed(session: Session, course_id: int, user_id: int | None = None) -> None:
    """Note that grades in this course may have changed, for one student or for any."""
    released = _RELEASED_FOR_STUDENT if user_id else _RELEASED
    for assignment_id in session.scalars(released, {"course": course_id, "user": user_id}).all():
        request_sending(session, assignment_id)


def request_sending(session: Session, assignment_id: int) -> None:
    """Queue the sending of grades. A waiting job keeps its time, so a busy class cannot keep delaying it."""
    # An update locks the row, so that job cannot start before the caller's changes are visible to it.
    waiting = update(Job).where(Job.status == "queued", sends_grades_of(assignment_id)).values(kind=Job.kind)
    if not session.scalars(waiting.returning(Job.id)).first():
        send_soon(session, assignment_id, GATHERING_SECONDS)


def send_soon(session: Session, assignment_id: int, delay: float) -> None:
    request_job(session, _JOB_KIND, {"assignment_id": assignment_id}, None, delay=delay, unless_queued=True)


def sends_grades_of(assignment_id: int) -> ColumnElement[bool]:
    return and_(Job.kind == _JOB_KIND, Job.arguments["assignment_id"].as_integer() == assignment_id)
