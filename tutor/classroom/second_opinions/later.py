"""Asks for the opinions that are owed: on turns that went without, and on disputes. No grade changes."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from tutor.assessment.assess import Answer
from tutor.assessment.second_opinion import open_to_opinion
from tutor.classroom.installation import Installation
from tutor.classroom.language_model.budget import ShareSpent
from tutor.classroom.marks import marks_for
from tutor.classroom.outcomes import JudgedTurn, judged_turns
from tutor.classroom.second_opinions.advice import advice_from
from tutor.classroom.second_opinions.asking import Consultation
from tutor.llm.errors import BadReply, LlmError
from tutor.matchers.llm.matcher import SECONDS_TO_GRADE
from tutor.progress import Progress
from tutor.storage.jobs import TryAgain
from tutor.storage.models.base import now
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.llm import SecondOpinion

MOST_BAD_REPLIES = 3
"""A turn is given up after this many bad replies, since each one costs tokens."""


def ask_what_is_owed(installation: Installation, progress: Progress) -> None:
    """Ask about each owed turn, starting with the one tried longest ago, so that none can block the rest."""
    owed = select(SecondOpinion.turn_id).filter_by(status="owed").order_by(SecondOpinion.asked_at)
    with installation.database.reading() as session:
        turn_ids = session.scalars(owed).all()
    for done, turn_id in enumerate(turn_ids):
        progress("Asking the language model", done / len(turn_ids))
        try:
            with installation.database.writing() as session:
                failure = _ask(installation, session, turn_id)
        except StaleDataError:  # Its student was erased during the call.
            continue
        if failure and not isinstance(failure, BadReply | ShareSpent):  # The next turn would fail too.
            raise TryAgain(str(failure))
    with installation.database.reading() as session:
        if session.scalar(owed.where(SecondOpinion.failure != "").limit(1)):
            raise TryAgain("The language model has yet to give its opinion on some turns.")


def _ask(installation: Installation, session: Session, turn_id: int) -> LlmError | None:
    stored = session.get(SecondOpinion, turn_id)
    dialogue = session.scalar(select(Dialogue).join(Turn).where(Turn.id == turn_id))
    if not (stored and dialogue):
        return None
    judged = next(each for each in judged_turns(session, [dialogue])[dialogue.id] if each.turn.id == turn_id)
    answer = _answer(session, dialogue, judged)
    consultation = Consultation.about(installation, session, dialogue)
    if not (consultation and open_to_opinion(answer, judged.seen.assessment)):
        session.execute(delete(SecondOpinion).filter_by(turn_id=turn_id, missed_turn=False))
        session.execute(update(SecondOpinion).filter_by(turn_id=turn_id).values(status="dropped"))
        return None
    try:
        opinion = consultation.ask(answer, SECONDS_TO_GRADE)
    except LlmError as error:
        stored.failure, stored.asked_at = str(error), now()
        stored.bad_replies += isinstance(error, BadReply)
        stored.status = "dropped" if stored.bad_replies >= MOST_BAD_REPLIES else "owed"
        return error
    if stored.missed_turn and any(each.differs for each in advice_from(judged.assessment, opinion)):
        judged.turn.confidence = 0.0  # This puts it first among the unsure answers in review.
    stored.give("advice", consultation.endpoint.model, opinion)
    return None


def _answer(session: Session, dialogue: Dialogue, judged: JudgedTurn) -> Answer:
    text, state = judged.own_words, judged.before
    acts = judged.seen.assessment.acts if text == judged.turn.text else None
    marks = marks_for(session, dialogue.course_id, judged.question)
    previous = judged.seen.referent or state.previous
    return Answer(text, judged.question, judged.turn.pending, marks, acts, previous, state.items)
