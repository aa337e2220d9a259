"""Grades. A question's grade follows from how each of its expectations ended, and from nothing else."""

from collections.abc import Mapping, Sequence

from tutor.assessment.rubric import share_earned
from tutor.dialogue.state import NO_HISTORY, History, Outcome, State
from tutor.script.model import Credit, Question

NEWEST_GRADE_WEIGHT = 0.3


def grade(question: Question, outcomes: Mapping[str, Outcome], credit: Credit) -> float:
    """The credit of the question's expectations, added up by its rubric. One that is skipped counts 0."""
    worth: dict[str, float] = credit.model_dump()
    return share_earned(
        question, {key: worth[outcome] for key, outcome in outcomes.items() if outcome in worth}
    )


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
