"""Ending a student's place in a class, an assignment or a whole class. The accounts and dialogues stay."""

from sqlalchemy import ColumnElement, Select, delete, exists, insert, select, update
from sqlalchemy.orm import Session

from tutor.classroom.consent import drop_outdated_reports, end_consents
from tutor.storage.models.classes import (
    Assignment,
    ClassStaff,
    Enrolment,
    Extension,
    PastTeaching,
    SchoolClass,
)
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.sheets import SheetRow
from tutor.storage.models.users import User


def unenrol(session: Session, enrolment: Enrolment) -> None:
    _keep_private(session, Enrolment.id == enrolment.id)
    own = Extension.user_id == enrolment.user_id
    session.execute(delete(Extension).where(own, is_extension_in(enrolment.class_id)))
    session.execute(delete(Enrolment).where(Enrolment.id == enrolment.id))
    _drop_placeholders(session, [enrolment.user_id])
    drop_outdated_reports(session)


def delete_assignment(session: Session, assignment: Assignment) -> None:
    _keep_private(session, Assignment.id == assignment.id)
    session.delete(assignment)


def delete_class(session: Session, school_class: SchoolClass) -> None:
    enrolled = Enrolment.class_id == school_class.id
    _keep_private(session, enrolled)
    _drop_placeholders(session, select(Enrolment.user_id).where(enrolled))
    end_consents(session, enrolled)
    session.execute(delete(SchoolClass).where(SchoolClass.id == school_class.id))


def is_extension_in(class_id: int) -> ColumnElement[bool]:
    return Extension.assignment_id.in_(select(Assignment.id).where(Assignment.class_id == class_id))


def _keep_private(session: Session, ending: ColumnElement[bool]) -> None:
    """Work outside any class is for all of its course's staff, and what was class work must not become so."""
    begun = exists().where(Dialogue.user_id == Enrolment.user_id, Dialogue.course_id == Assignment.course_id)
    taught = (
        select(Enrolment.user_id, Assignment.course_id, ClassStaff.user_id)
        .join_from(Enrolment, Assignment, Assignment.class_id == Enrolment.class_id)
        .outerjoin(ClassStaff, ClassStaff.class_id == Enrolment.class_id)
        .where(ending, begun)
        .distinct()
    )
    session.execute(insert(PastTeaching).from_select(["user_id", "course_id", "instructor_id"], taught))


def _drop_placeholders(session: Session, user_ids: Select[int] | list[int]) -> None:
    """Delete those of these users that only hold a roster row. Graded spreadsheets keep their rows."""
    placeholders = select(User.id).where(User.placeholder, User.id.in_(user_ids))
    session.execute(update(SheetRow).where(SheetRow.user_id.in_(placeholders)).values(user_id=None))
    session.execute(delete(User).where(User.placeholder, User.id.in_(user_ids)))
