"""Whether a mark could change a grade. The queue asks only about answers where it could."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import Session

from tutor.assessment.findings import CONFIDENT
from tutor.classroom.outcomes import JudgedTurn, judged_turns
from tutor.dialogue.state import LADDER
from tutor.matchers.marks import CREDITED
from tutor.storage.models.classes import Assignment, GivenGrade
from tutor.storage.models.dialogues import Dialogue, Turn


def counts_for_nothing() -> ColumnElement[bool]:
    """A class's dialogues that are only practice, or whose grade an instructor has set."""
    retries_count = exists().where(
        Assignment.class_id == Dialogue.class_id,
        Assignment.course_id == Dialogue.course_id,
        Assignment.retries != "first",
    )
    is_set = exists().where(
        GivenGrade.class_id == Dialogue.class_id,
        GivenGrade.user_id == Dialogue.user_id,
        GivenGrade.course_id == Dialogue.course_id,
        GivenGrade.question_id == Dialogue.question_id,
        GivenGrade.grade.is_not(None),
    )
    return Dialogue.class_id.is_not(None) & ((Dialogue.attempt > 1) & ~retries_count | is_set)


def moot_ideas(turn: JudgedTurn, turns: Sequence[JudgedTurn]) -> set[str]:
    """The ideas whose credit would be the same however this turn of the dialogue were marked."""
    ideas = (each.id for each in turn.question.expectations)
    return {
        key
        for key in ideas
        if (worth := turn.worth(key)) not in ("unaided", "hint", "prompt")
        or any(
            other is not turn
            and _holds_credit(other, key)
            and other.worth(key) in LADDER[: LADDER.index(worth) + 1]
            for other in turns
        )
    }


def note_moot_turns(turns: Sequence[JudgedTurn]) -> None:
    for each in turns:
        if each.turn.confidence is not None and each.turn.confidence < CONFIDENT:
            each.turn.moot = _doubts(each) <= moot_ideas(each, turns)


def follow_turn(session: Session, dialogue: Dialogue) -> None:
    """After a student's turn. Most dialogues have no unsure turn, and then none is read."""
    unsure = select(Turn.id).where(Turn.dialogue_id == dialogue.id, Turn.confidence < CONFIDENT)
    if session.scalar(unsure.limit(1)):
        note_moot_turns(judged_turns(session, [dialogue])[dialogue.id])


def _doubts(turn: JudgedTurn) -> set[str]:
    findings = sorted(turn.seen.assessment.expectations, key=lambda each: each.confidence)
    return {each.target for each in findings if each is findings[0] or each.confidence < CONFIDENT}


def _holds_credit(turn: JudgedTurn, key: str) -> bool:
    """An unsure turn holds it only if it earned it, so that two such turns do not excuse each other."""
    if turn.review and key in turn.review.given:
        return bool(turn.review.given[key] > CREDITED)
    is_sure = any(
        each.target == key and each.confidence >= CONFIDENT for each in turn.seen.assessment.expectations
    )
    return turn.matched(key) and (is_sure or key in turn.newly_covered)
