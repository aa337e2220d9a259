"""The marks that teach the matcher about a question."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.matchers.protocol import Mark
from tutor.script.model import Question
from tutor.storage.models.marks import StoredMark


def marks_for(session: Session, course_id: int, question: Question) -> tuple[Mark, ...]:
    rows = session.execute(
        select(StoredMark.answer, StoredMark.value, StoredMark.expectation_id, StoredMark.pending)
        .where(StoredMark.course_id == course_id, StoredMark.question_id == question.id)
        .order_by(StoredMark.id)
    )
    known = {None, *(expectation.id for expectation in question.expectations)}
    return tuple(Mark(*row) for row in rows if row.expectation_id in known)
