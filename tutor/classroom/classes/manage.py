"""Making a class, its settings and its join code."""

import secrets
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import taught_classes
from tutor.accounts.consent import end_consents
from tutor.accounts.names import one_line
from tutor.classroom.classes.due_dates import checked_time_zone, on_clock
from tutor.classroom.grade_changes import grades_changed, refuse_archived
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment, Extension, SchoolClass
from tutor.storage.models.users import User

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""A join code uses only characters that cannot be taken for one another on a whiteboard."""
CODE_LENGTH = 8


def create_class(session: Session, owner: User, name: str, time_zone: str = "UTC") -> SchoolClass:
    school_class = SchoolClass(
        name=one_line(name, "the class's name"), time_zone=checked_time_zone(time_zone)
    )
    renew_code(school_class)
    session.add(school_class)
    session.flush()
    session.add(ClassStaff(class_id=school_class.id, user_id=owner.id))
    return school_class


def class_list(session: Session, user: User, *, archived: bool = False) -> list[tuple[SchoolClass, int, int]]:
    """Return the user's classes, newest first, each with its numbers of students and assignments."""
    students = select(func.count()).where(Enrolment.class_id == SchoolClass.id).scalar_subquery()
    assignments = select(func.count()).where(Assignment.class_id == SchoolClass.id).scalar_subquery()
    rows = (
        taught_classes(user)
        .where(SchoolClass.archived == archived)
        .add_columns(students, assignments)
        .order_by(SchoolClass.id.desc())
    )
    return [(row[0], row[1], row[2]) for row in session.execute(rows)]


def classes_with(session: Session, user: User) -> Sequence[SchoolClass]:
    """Return the classes that the user takes or teaches."""
    takes = SchoolClass.id.in_(select(Enrolment.class_id).where(Enrolment.user_id == user.id))
    teaches = SchoolClass.id.in_(select(ClassStaff.class_id).where(ClassStaff.user_id == user.id))
    return session.scalars(
        select(SchoolClass).where(takes | teaches, ~SchoolClass.deleted).order_by(SchoolClass.name)
    ).all()


def usual_time_zone(session: Session, user: User) -> str:
    """Return the time zone of the newest class that the user teaches, or as a student takes."""
    membership = Enrolment if user.role == "student" else ClassStaff
    zones = (
        select(SchoolClass.time_zone)
        .join(membership)
        .where(membership.user_id == user.id, ~SchoolClass.deleted)
    )
    return session.scalar(zones.order_by(SchoolClass.id.desc()).limit(1)) or "UTC"


def renew_code(school_class: SchoolClass) -> None:
    school_class.join_code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def change_settings(
    session: Session, school_class: SchoolClass, name: str, time_zone: str, *, research_allowed: bool
) -> None:
    """Save the settings. In a new time zone, due dates keep the time on the clock that was typed."""
    name, time_zone = one_line(name, "the class's name"), checked_time_zone(time_zone)
    if time_zone != school_class.time_zone:
        refuse_archived(session, school_class.id)
        in_class = Assignment.class_id == school_class.id
        dated: list[Assignment | Extension] = [
            *session.scalars(select(Assignment).where(in_class)),
            *session.scalars(select(Extension).join(Assignment).where(in_class)),
        ]
        for each in dated:
            if each.due_at:
                each.due_at = on_clock(each.due_at.astimezone(ZoneInfo(school_class.time_zone)), time_zone)
        for course_id in sorted({each.course_id for each in dated if isinstance(each, Assignment)}):
            grades_changed(session, course_id)  # Other work may now be late.
    school_class.name, school_class.time_zone = name, time_zone
    school_class.research_allowed = research_allowed
    if not research_allowed:
        end_consents(session, Enrolment.class_id == school_class.id)


def hold_class(session: Session, class_id: int) -> None:
    """Lock the class's list of students until this transaction ends. An archived class is refused."""
    session.execute(update(SchoolClass).where(SchoolClass.id == class_id).values(name=SchoolClass.name))
    refuse_archived(session, class_id)
