"""Whether an instructor's say over a student covers the whole account.

Whoever can reset or merge an account can read and change all of its work, so that takes more than
teaching one of its classes.
"""

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.accounts.access import is_open, is_supervised_by, taught_class_ids
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User


def has_charge_of(session: Session, actor: User, account: User) -> bool:
    """Return true for an admin, and for an instructor who teaches all that the student takes or has taken."""
    if actor.role == "admin":
        return True
    if account.role != "student":
        return False
    taught = Enrolment.class_id.in_(taught_class_ids(actor))
    classes = session.scalars(select(taught).where(Enrolment.user_id == account.id)).all()
    public = Dialogue.course_id.in_(select(StoredCourse.id).where(is_open()))
    elsewhere = select(Dialogue.id).where(Dialogue.user_id == account.id, ~is_supervised_by(actor), ~public)
    return bool(classes) and all(classes) and session.scalar(elsewhere.limit(1)) is None
