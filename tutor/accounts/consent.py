"""A student's choice to take part in research. Nothing that an instructor can reach may depend on it."""

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.orm import Session

from tutor.errors import NotFound
from tutor.storage.database import insert_if_absent
from tutor.storage.models.classes import ClassStaff, Enrolment, SchoolClass
from tutor.storage.models.lab import Comparison, ComparisonFile, RatingItem
from tutor.storage.models.research import Consent
from tutor.storage.models.users import User


def research_classes(session: Session, student: User) -> list[tuple[SchoolClass, bool]]:
    """Return the student's classes that allow research, and whether the student takes part in each."""
    classes = select(SchoolClass, Consent.id).join(Enrolment, Enrolment.class_id == SchoolClass.id)
    own = classes.outerjoin(Consent).where(Enrolment.user_id == student.id, SchoolClass.research_allowed)
    return [(each, consent is not None) for each, consent in session.execute(own.order_by(SchoolClass.id))]


def is_taught_by_admin(session: Session, class_id: int) -> bool:
    """Tell whether an admin teaches the class, who could pose as a researcher and see who opted in."""
    staff = select(ClassStaff.user_id).filter_by(class_id=class_id)
    return bool(session.scalar(select(exists().where(User.id.in_(staff), User.role == "admin"))))


def opt_in(session: Session, student: User, class_id: int) -> None:
    enrolment = _place(session, student, class_id)
    if not enrolment.school_class.research_allowed:
        raise NotFound("class")
    insert_if_absent(session, Consent, enrolment_id=enrolment.id)


def withdraw(session: Session, student: User, class_id: int) -> None:
    end_consents(session, Enrolment.id == _place(session, student, class_id).id)


def end_consents(session: Session, enrolments: ColumnElement[bool]) -> None:
    """Remove these students' answers from every sample and result, and leave no trace of their choice."""
    session.execute(delete(Consent).where(Consent.enrolment_id.in_(select(Enrolment.id).where(enrolments))))
    drop_outdated_reports(session)


def is_outdated() -> ColumnElement[bool]:
    """Match the comparisons that were made from a sample which has since lost an answer."""
    left = select(func.count()).where(RatingItem.sample_id == Comparison.sample_id).correlate(Comparison)
    return Comparison.sample_id.is_not(None) & (Comparison.sample_size != left.scalar_subquery())


def drop_outdated_reports(session: Session) -> None:
    """Delete the reports whose sample has lost an answer. No foreign key can, as each quotes many."""
    outdated = select(Comparison.id).where(is_outdated())
    session.execute(delete(ComparisonFile).where(ComparisonFile.comparison_id.in_(outdated)))
    session.execute(
        update(Comparison).where(Comparison.outcome.is_not(None), is_outdated()).values(outcome=None)
    )


def _place(session: Session, student: User, class_id: int) -> Enrolment:
    if enrolment := session.scalar(select(Enrolment).filter_by(user_id=student.id, class_id=class_id)):
        return enrolment
    raise NotFound("class")
