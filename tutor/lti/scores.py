"""What the platform's gradebook should hold for an assignment, beside what it was last sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.classroom.classes.gradebook import StudentGrade, assignment_grades
from tutor.classroom.grade_changes import send_soon, sends_grades_of
from tutor.classroom.points import percent, rounded
from tutor.storage.models.base import Json
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.lti import Identity, Placement, ResourceLink, SentScore
from tutor.storage.models.system import Job

FULL_MARKS = 100
RELEASE_DELAY_SECONDS = 2
"""Sending waits this long, so that a turn that was being stored at the moment of release is counted."""

RESEND = "resend"
"""This key in a stored score says that the platform had taken an earlier one. It is never sent."""

_NO_GRADE: Json = {"activityProgress": "Initialized", "gradingProgress": "NotReady"}


@dataclass(frozen=True)
class GradebookCell:
    """This is one student's cell in one column."""

    link: ResourceLink
    user_id: int
    subject: str | None
    """This is the platform's id for the student, or None if they did not come from this platform."""
    score: Json
    last: SentScore | None
    grade: StudentGrade
    assigned_at: datetime

    @property
    def is_resend(self) -> bool:
        return bool(self.last and (self.last.delivery == "sent" or RESEND in self.last.score))

    @property
    def status(self) -> str:
        """The status is "sent", "refused", "waiting", or "outside" for a student whom the platform lacks."""
        if self.subject is None:
            return "outside"
        settled = (
            self.last
            and self.last.score in (self.score, self.score | {RESEND: True})
            and self.last.delivery != "unsure"
        )
        return self.last.delivery if self.last and settled else "waiting"


def graded_links(session: Session, placement: Placement) -> Sequence[ResourceLink]:
    links = select(ResourceLink).filter_by(assignment_id=placement.assignment_id)
    return session.scalars(links.where(ResourceLink.line_item.is_not(None)).order_by(ResourceLink.id)).all()


def gradebook_cells(session: Session, placement: Placement) -> list[GradebookCell]:
    """List the cells to fill. A student who has not begun has none, unless an old grade must be cleared."""
    links = graded_links(session, placement)
    known = select(Identity.user_id, Identity.subject).join(Enrolment, Enrolment.user_id == Identity.user_id)
    known = known.where(
        Identity.issuer == placement.context.platform.issuer, Enrolment.class_id == placement.context.class_id
    )
    subjects = dict(session.execute(known).all())
    tried = session.scalars(select(SentScore).where(SentScore.link_id.in_(each.id for each in links)))
    last = {(each.link_id, each.user_id): each for each in tried}
    return [
        GradebookCell(
            link,
            user_id,
            subjects.get(user_id),
            _score(grade),
            last.get((link.id, user_id)),
            grade,
            placement.assignment.created_at,
        )
        for user_id, grade in assignment_grades(session, placement.assignment).items()
        for link in links
        if grade.grade is not None or (link.id, user_id) in last
    ]


def release(session: Session, placement: Placement) -> None:
    """Send the grades now and whenever they change. Any that were refused are tried again."""
    placement.released = True
    links = select(ResourceLink.id).filter_by(assignment_id=placement.assignment_id)
    refused = (SentScore.link_id.in_(links), SentScore.delivery == "refused")
    session.execute(update(SentScore).where(*refused).values(delivery="unsure", problem=""))
    send_soon(session, placement.assignment_id, RELEASE_DELAY_SECONDS)


def failed_job(session: Session, placement: Placement) -> Job | None:
    """Return the latest job that tried to send these grades, if it failed."""
    tried = select(Job).where(sends_grades_of(placement.assignment_id), Job.attempts > 0)
    job = session.scalar(tried.order_by(Job.seen_at.desc()).limit(1))
    return job if job and job.error else None


def is_refused(session: Session, placement: Placement) -> bool:
    """Tell whether the platform has turned down the grade of someone who is still in the class."""
    refused = (
        select(SentScore.user_id).join(ResourceLink).join(Enrolment, Enrolment.user_id == SentScore.user_id)
    )
    refused = refused.where(
        ResourceLink.assignment_id == placement.assignment_id,
        Enrolment.class_id == placement.context.class_id,
        SentScore.delivery == "refused",
    )
    return session.scalar(refused.limit(1)) is not None


def _score(grade: StudentGrade) -> Json:
    if grade.grade is None:
        return _NO_GRADE
    score = {
        "scoreGiven": rounded(grade.grade * FULL_MARKS, 2),
        "scoreMaximum": FULL_MARKS,
        "activityProgress": "Completed" if grade.done else "InProgress",
        "gradingProgress": "FullyGraded",  # Platforms may ignore a score with any other.
    }
    if grade.late:
        score["comment"] = f"Includes late work. By the due date: {percent(grade.on_time or 0)}."
    return score
