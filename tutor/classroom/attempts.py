"""Which of a student's attempts at a question counts, and what one attempt carries into another."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from sqlalchemy import Integer, bindparam, select
from sqlalchemy.orm import Session

from tutor.dialogue.state import Help, State
from tutor.storage.models.classes import Assignment, Retries
from tutor.storage.models.dialogues import Dialogue

IS_IN_CLASS = Dialogue.class_id.is_not_distinct_from(bindparam("class", type_=Integer))
"""This selects the dialogues of the class in the parameter `class`, or with None those outside any class."""

# Every turn runs this, even in a first attempt, which has others once two accounts are merged.
_OTHER_STATES = (
    select(Dialogue.state, Dialogue.overrides)
    .filter_by(user_id=bindparam("user"), course_id=bindparam("course"), question_id=bindparam("question"))
    .where(IS_IN_CLASS, Dialogue.attempt != bindparam("attempt"))
    .order_by(Dialogue.attempt)
)


class Graded(Protocol):
    @property
    def attempt(self) -> int: ...
    @property
    def turn_count(self) -> int: ...
    @property
    def grade(self) -> float: ...
    @property
    def done(self) -> bool: ...


Attempt = TypeVar("Attempt", bound=Graded)


def counted_attempt(attempts: Sequence[Attempt], retries: Retries = "first") -> Attempt | None:
    """Return the attempt that is graded, or None if the student has only opened the question."""
    begun = sorted((each for each in attempts if each.turn_count), key=lambda each: each.attempt)
    if not begun:
        return None
    if retries == "best":
        return max(begun, key=lambda each: each.grade)
    if retries == "first":
        return begun[0]
    # Beginning again must not cost a finished grade, so an unfinished attempt counts only once it is better.
    latest, finished = begun[-1], [each for each in begun if each.done]
    return finished[-1] if finished and finished[-1].grade >= latest.grade else latest


def other_attempts(session: Session, dialogue: Dialogue) -> tuple[State, ...]:
    """Return the states whose help carries into this attempt. Nothing carries from one class into another.

    Where retries count, only what was told carries over from a finished attempt. Otherwise no retry
    could earn more than the first.
    """
    whose = {"user": dialogue.user_id, "course": dialogue.course_id, "question": dialogue.question_id}
    others = session.execute(
        _OTHER_STATES, {**whose, "class": dialogue.class_id, "attempt": dialogue.attempt}
    )
    states = tuple(_as_marked(State.model_validate(state), overrides) for state, overrides in others)
    return tuple(map(_only_told, states)) if states and _retries_count(session, dialogue) else states


def _as_marked(state: State, overrides: Mapping[str, Help]) -> State:
    """Help that came only because the tutor missed a right answer is not held against a retry."""
    credited = {name: level for name, level in overrides.items() if level != "told"}
    return state.model_copy(update={"help": state.help | credited}) if credited else state


def _retries_count(session: Session, dialogue: Dialogue) -> bool:
    assigned = select(Assignment.question_ids).where(
        Assignment.class_id == dialogue.class_id,
        Assignment.course_id == dialogue.course_id,
        Assignment.retries != "first",
    )
    return any(dialogue.question_id in question_ids for question_ids in session.scalars(assigned))


def _only_told(state: State) -> State:
    told = {name: level for name, level in state.help.items() if level == "told"}
    return state.model_copy(update={"help": told}) if state.done else state
