"""Whether an instructor's say over a student covers the whole account.

Whoever can reset or merge an account can read and change all of its work, so that takes more than
teaching one of its classes.
"""

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session

from tutor.accounts.access import is_open, is_supervised_by, taught_class_ids
from tutor.storage.models.classes import CarriedAttempt, Enrolment, GivenGrade
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User


def has_charge_of(session: Session, actor: User, account: User) -> bool:
    """Return true for an admin, and for an instructor who teaches all that the student takes or has taken."""
    if actor.role == "admin":
        return True
    if account.role != "student":
        return False
    taught = taught_class_ids(actor)
    is_taught = exists().where(Enrolment.user_id == account.id, Enrolment.class_id.in_(taught))
    # Grades stay in a class that the student has left, so its enrolments alone do not tell.
    in_other_classes = (
        exists().where(model.user_id == account.id, model.class_id.not_in(taught))
        for model in (Enrolment, GivenGrade, CarriedAttempt)
    )
    public = Dialogue.class_id.is_(None) & Dialogue.course_id.in_(select(StoredCourse.id).where(is_open()))
    unsupervised = exists().where(Dialogue.user_id == account.id, ~is_supervised_by(actor), ~public)
    return bool(session.scalar(select(is_taught & ~or_(unsupervised, *in_other_classes))))
