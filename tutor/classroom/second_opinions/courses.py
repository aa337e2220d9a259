"""Which courses and dialogues may be sent to the language model."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.orm import Session

from tutor.assessment.assess import Answer
from tutor.classroom.language_model.connection import announce_host, announced_endpoint, endpoint_in_use
from tutor.errors import TutorError
from tutor.llm.endpoint import Endpoint
from tutor.matchers.marks import answer_key
from tutor.matchers.protocol import Mark
from tutor.storage.database import insert_if_absent
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.llm import AdvisedCourse, SecondOpinion
from tutor.storage.models.marks import StoredMark

_ADVISED_SINCE = select(AdvisedCourse.since).filter_by(course_id=bindparam("course"))


def is_advised(session: Session, course_id: int) -> bool:
    return session.scalar(_ADVISED_SINCE, {"course": course_id}) is not None


def advised_courses(session: Session) -> Sequence[StoredCourse]:
    return session.scalars(select(StoredCourse).join(AdvisedCourse).order_by(StoredCourse.title)).all()


def opinions_owed(session: Session) -> int:
    return session.scalars(select(func.count(SecondOpinion.turn_id)).filter_by(status="owed")).one()


def turn_on(session: Session, course_id: int) -> None:
    if not endpoint_in_use(session):
        raise TutorError("This site has no language model. An admin can connect one.")
    announce_host(session)
    insert_if_absent(session, AdvisedCourse, course_id=course_id)


def turn_off(session: Session, course_id: int) -> None:
    session.execute(delete(AdvisedCourse).filter_by(course_id=course_id))


def endpoint_for(session: Session, dialogue: Dialogue) -> Endpoint | None:
    """Return where the dialogue's turns may go.

    Both the sending and the notice to the student rest on this.
    """
    since = session.scalar(_ADVISED_SINCE, {"course": dialogue.course_id})
    return announced_endpoint(session) if since and since <= dialogue.created_at else None


def marks_that_may_go(session: Session, dialogue: Dialogue, answer: Answer) -> tuple[Mark, ...]:
    """Return the marks that may be sent as examples: those whose students were told, so never a sheet's."""
    told = (
        select(StoredMark.answer)
        .join(Turn, Turn.id == StoredMark.turn_id)
        .join(Turn.dialogue)
        .where(StoredMark.course_id == dialogue.course_id, StoredMark.question_id == dialogue.question_id)
        .where(Dialogue.created_at >= _ADVISED_SINCE.scalar_subquery())
    )
    texts = session.scalars(told, {"course": dialogue.course_id})
    allowed = {answer_key(each) for each in (answer.text, *texts)}
    return tuple(each for each in answer.marks if answer_key(each.answer) in allowed)
