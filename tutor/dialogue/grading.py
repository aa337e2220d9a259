"""Grades. A question's grade follows from how each of its expectations ended, and from nothing else."""

from collections.abc import Mapping, Sequence

from tutor.dialogue.state import NO_HISTORY, History, Outcome, State
from tutor.script.model import Credit, Question

NEWEST_GRADE_WEIGHT = 0.3


def grade(question: Question, outcomes: Mapping[str, Outcome], credit: Credit) -> float:
    """The mean credit over the question's expectations. One that is skipped or still open counts 0."""
    worth: dict[str, float] = credit.model_dump()
    earned = sum(worth.get(outcomes.get(each.id, "skipped"), 0.0) for each in question.expectations)
    return earned / len(question.expectations) if question.expectations else 0.0


def outcome_if_covered(state: State, expectation_id: str, history: History = NO_HISTORY) -> Outcome:
    """What a right answer would earn in this state."""
    if expectation_id in state.covered:
        return state.outcomes[expectation_id]
    return history.carried_into(state).help.get(expectation_id, "unaided")


def ability(grades: Sequence[float]) -> float:
    """A moving average of grades, oldest first, in which recent questions count most."""
    estimate = NO_HISTORY.ability
    for each in grades:
        estimate += NEWEST_GRADE_WEIGHT * (each - estimate)
    return estimate
