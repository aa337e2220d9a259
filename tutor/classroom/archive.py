"""Archived classes. Whatever could change a grade checks here first; only erasure still can."""

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import Session

from tutor.errors import TutorError
from tutor.storage.models.classes import SchoolClass
from tutor.storage.models.dialogues import Dialogue


def is_frozen() -> ColumnElement[bool]:
    """Dialogues of archived classes."""
    return exists().where(SchoolClass.id == Dialogue.class_id, SchoolClass.archived).correlate(Dialogue)


def refuse_archived(session: Session, class_id: int | None) -> None:
    if class_id:
        refuse_any_archived(session, SchoolClass.id == class_id)


def refuse_any_archived(session: Session, classes: ColumnElement[bool]) -> None:
    if session.scalar(select(SchoolClass.id).where(classes, SchoolClass.archived).limit(1)):
        raise TutorError("This would change a class that is archived. Its instructor can reopen it.")
