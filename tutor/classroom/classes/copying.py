"""Setting the same work for a new term or section. Students, their work and their extensions stay behind."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from tutor.classroom.archive import refuse_archived
from tutor.classroom.classes.assignments import assigned_questions, assignments_of
from tutor.classroom.classes.due_dates import YEARS, on_clock, parse_due
from tutor.classroom.classes.manage import create_class
from tutor.errors import TutorError
from tutor.storage.models.classes import Assignment, SchoolClass
from tutor.storage.models.users import User


def first_due_day(session: Session, school_class: SchoolClass) -> date | None:
    dues = [each.due_at for each in assignments_of(session, school_class.id) if each.due_at]
    return min(dues).astimezone(ZoneInfo(school_class.time_zone)).date() if dues else None


def copy_class(
    session: Session, user: User, original: SchoolClass, name: str, typed_first_day: str
) -> tuple[SchoolClass, list[Assignment]]:
    """The new class, and the assignments left out because all their questions have left the course.

    Every due date moves by as many days as the first, and keeps its time on the clock.
    """
    zone, shift = original.time_zone, timedelta()
    if first_day := first_due_day(session, original):
        if not (new_first := parse_due(typed_first_day, zone)):
            raise TutorError("Enter the day on which the first assignment is due.")
        shift = new_first.astimezone(ZoneInfo(zone)).date() - first_day
    school_class, left_out = create_class(session, user, name, zone), []
    for assignment in assignments_of(session, original.id):
        copy = _copy_into(session, assignment, school_class)
        if copy is None:
            left_out.append(assignment)
        elif assignment.due_at:
            copy.due_at = on_clock(assignment.due_at.astimezone(ZoneInfo(zone)) + shift, zone)
            if copy.due_at.year not in YEARS:
                raise TutorError(f"That would make {assignment.title} due in {copy.due_at.year}.")
    session.flush()
    return school_class, left_out


def copy_assignment(
    session: Session, assignment: Assignment, target: SchoolClass, typed_due: str
) -> Assignment:
    refuse_archived(session, target.id)
    due_at = parse_due(typed_due, target.time_zone)
    if not (copy := _copy_into(session, assignment, target)):
        raise TutorError("All of this assignment's questions have been removed from its course.")
    copy.due_at = due_at
    session.flush()
    return copy


def _copy_into(session: Session, assignment: Assignment, target: SchoolClass) -> Assignment | None:
    question_ids = [each.question.id for each in assigned_questions(session, assignment) if not each.removed]
    if not question_ids:
        return None
    kept = {name: getattr(assignment, name) for name in ("course_id", "title", "retries", "public_source_id")}
    copy = Assignment(class_id=target.id, question_ids=question_ids, **kept)
    session.add(copy)
    return copy
