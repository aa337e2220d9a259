"""Ending a student's place in a class, an assignment or a whole class. The accounts and dialogues stay."""

from sqlalchemy import ColumnElement, Select, delete, select, update
from sqlalchemy.orm import Session

from tutor.accounts.consent import drop_outdated_reports, end_consents
from tutor.classroom.grade_changes import refuse_archived
from tutor.storage.models.classes import (
    Assignment,
    CarriedAttempt,
    Enrolment,
    Extension,
    GivenGrade,
    SchoolClass,
)
from tutor.storage.models.lti import LtiContext
from tutor.storage.models.sheets import SheetRow
from tutor.storage.models.users import User


def remove_student(session: Session, enrolment: Enrolment) -> None:
    refuse_archived(session, enrolment.class_id)
    unenrol(session, enrolment)


def unenrol(session: Session, enrolment: Enrolment) -> None:
    own = Extension.user_id == enrolment.user_id
    session.execute(delete(Extension).where(own, is_extension_in(enrolment.class_id)))
    session.execute(delete(Enrolment).where(Enrolment.id == enrolment.id))
    _drop_placeholders(session, [enrolment.user_id])
    drop_outdated_reports(session)


def delete_assignment(session: Session, assignment: Assignment) -> None:
    refuse_archived(session, assignment.class_id)
    session.delete(assignment)


def delete_class(session: Session, school_class: SchoolClass) -> None:
    """Delete the class but keep its staff, or its dialogues could be read by all who share the course."""
    enrolled = Enrolment.class_id == school_class.id
    _drop_placeholders(session, select(Enrolment.user_id).where(enrolled))
    end_consents(session, enrolled)
    for model in (LtiContext, Assignment, Enrolment, CarriedAttempt, GivenGrade):
        session.execute(delete(model).filter_by(class_id=school_class.id))
    school_class.name, school_class.join_code = "", None
    school_class.deleted, school_class.research_allowed = True, False


def is_extension_in(class_id: int) -> ColumnElement[bool]:
    return Extension.assignment_id.in_(select(Assignment.id).where(Assignment.class_id == class_id))


def _drop_placeholders(session: Session, user_ids: Select[int] | list[int]) -> None:
    """Delete those of these users that only hold a roster row. Graded spreadsheets keep their rows."""
    placeholders = select(User.id).where(User.placeholder, User.id.in_(user_ids))
    session.execute(update(SheetRow).where(SheetRow.user_id.in_(placeholders)).values(user_id=None))
    session.execute(delete(User).where(User.placeholder, User.id.in_(user_ids)))
