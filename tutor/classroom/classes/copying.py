"""Setting the same work for a new term or section. Students, their work and their extensions stay behind."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from tutor.classroom.classes.assignments import assigned_questions, assignments_of, course_choices
from tutor.classroom.classes.due_dates import DUE_YEARS, on_clock, parse_due
from tutor.classroom.classes.manage import create_class
from tutor.classroom.grade_changes import refuse_archived
from tutor.errors import TutorError
from tutor.storage.models.classes import Assignment, SchoolClass
from tutor.storage.models.users import User

QUESTIONS_REMOVED = "its questions have all been removed from the course"
COURSE_UNAVAILABLE = "its course is archived or has not been shared with you"


def first_due_day(session: Session, school_class: SchoolClass) -> date | None:
    dues = [each.due_at for each in assignments_of(session, school_class.id) if each.due_at]
    return min(dues).astimezone(ZoneInfo(school_class.time_zone)).date() if dues else None


def copy_class(
    session: Session, user: User, original: SchoolClass, name: str, typed_first_day: str
) -> tuple[SchoolClass, dict[Assignment, str]]:
    """Copy the class. Return the copy, and the assignments that were left out, each with the reason.

    Every due date moves by as many days as the first, and keeps its time on the clock.
    """
    zone, shift = original.time_zone, timedelta()
    if first_day := first_due_day(session, original):
        if not (new_first := parse_due(typed_first_day, zone)):
            raise TutorError("Enter the day on which the first assignment is due.")
        shift = new_first.astimezone(ZoneInfo(zone)).date() - first_day
    school_class, left_out = create_class(session, user, name, zone), {}
    course_ids = _assignable_course_ids(session, user, school_class)
    for assignment in assignments_of(session, original.id):
        if reason := _obstacle(session, assignment, course_ids):
            left_out[assignment] = reason
            continue
        copy = _copy_into(session, assignment, school_class)
        if assignment.due_at:
            copy.due_at = on_clock(assignment.due_at.astimezone(ZoneInfo(zone)) + shift, zone)
            if copy.due_at.year not in DUE_YEARS:
                raise TutorError(f"That would make {assignment.title} due in {copy.due_at.year}.")
    session.flush()
    return school_class, left_out


def copy_assignment(
    session: Session, user: User, assignment: Assignment, target: SchoolClass, typed_due: str
) -> Assignment:
    refuse_archived(session, target.id)
    due_at = parse_due(typed_due, target.time_zone)
    if reason := _obstacle(session, assignment, _assignable_course_ids(session, user, target)):
        raise TutorError(f"This assignment cannot be copied, because {reason}.")
    copy = _copy_into(session, assignment, target)
    copy.due_at = due_at
    session.flush()
    return copy


def _assignable_course_ids(session: Session, user: User, target: SchoolClass) -> set[int]:
    return {each.course.id for each in course_choices(session, user, target)}


def _obstacle(session: Session, assignment: Assignment, course_ids: set[int]) -> str | None:
    if assignment.course_id not in course_ids:
        return COURSE_UNAVAILABLE
    return None if _remaining_question_ids(session, assignment) else QUESTIONS_REMOVED


def _remaining_question_ids(session: Session, assignment: Assignment) -> list[str]:
    return [each.question.id for each in assigned_questions(session, assignment) if not each.removed]


def _copy_into(session: Session, assignment: Assignment, target: SchoolClass) -> Assignment:
    question_ids = _remaining_question_ids(session, assignment)
    kept = {name: getattr(assignment, name) for name in ("course_id", "title", "retries", "public_source_id")}
    copy = Assignment(class_id=target.id, question_ids=question_ids, **kept)
    session.add(copy)
    return copy
