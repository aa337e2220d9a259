"""A student's request for erasure. Their work is also the record behind a grade, so staff carry it out."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from tutor.accounts.access import taught_class_ids
from tutor.storage.database import insert_if_absent
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.users import ErasureRequest, User


def ask_for_erasure(session: Session, student: User) -> None:
    insert_if_absent(session, ErasureRequest, user_id=student.id)


def withdraw_request(session: Session, student: User) -> None:
    session.execute(delete(ErasureRequest).filter_by(user_id=student.id))


def asked_at(session: Session, student: User) -> datetime | None:
    return session.scalar(select(ErasureRequest.created_at).filter_by(user_id=student.id))


def requests_to(session: Session, instructor: User, class_id: int | None = None) -> Sequence[Enrolment]:
    """Return the places in the instructor's classes, archived ones included, of students who have asked."""
    asking = select(Enrolment).join(ErasureRequest, ErasureRequest.user_id == Enrolment.user_id)
    asking = asking.where(Enrolment.class_id.in_(taught_class_ids(instructor)))
    if class_id:
        asking = asking.where(Enrolment.class_id == class_id)
    whole = asking.options(joinedload(Enrolment.user), joinedload(Enrolment.school_class))
    return session.scalars(whole.order_by(ErasureRequest.created_at, Enrolment.id)).all()


def requests_outside_classes(session: Session, actor: User) -> Sequence[User]:
    """Return students who have asked and have no instructor. Only an admin can erase them."""
    if actor.role != "admin":
        return []
    asking = select(User).join(ErasureRequest).where(User.id.not_in(select(Enrolment.user_id)))
    return session.scalars(asking.order_by(ErasureRequest.created_at)).all()
