"""Grades. A question's grade follows from the help with which each of its expectations was supplied."""

from collections.abc import Mapping, Sequence

from tutor.assessment.rubric import share_earned
from tutor.dialogue.credit.effect import change_of_answer
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import NO_HISTORY, Outcome, Shares, State
from tutor.script.model import Credit, Question

NEWEST_GRADE_WEIGHT = 0.3
"""Each new grade moves a student's ability this share of the way towards itself."""


def grade(question: Question, outcomes: Mapping[str, Outcome], credit: Credit, shares: Shares) -> float:
    """Return the credit of the question's expectations, added up by its rubric. One that is skipped counts 0.

    The `shares` of a list that were given earlier earn by the help that they had, and its outcome the rest.
    """
    worth: dict[str, float] = credit.model_dump()
    earned = {key: worth[outcome] for key, outcome in outcomes.items() if outcome in worth}
    for key, given in shares.items():
        rest = earned.get(key, 0.0)
        earned[key] = rest + sum(share * max(worth[level] - rest, 0) for level, share in given.items())
    return share_earned(question, earned)


def outcome_if_covered(state: State, expectation_id: str) -> Outcome:
    """Return what a right answer would earn in this state, whatever its words."""
    if expectation_id in state.covered:
        return state.outcomes[expectation_id]
    return state.help.get(expectation_id, "unaided")


def outcome_of_turn(question: Question, state: State, seen: Observation, expectation_id: str) -> Outcome:
    """Return what a turn that was taken in this state would have earned, had the idea been found in it."""
    finding = next(each for each in seen.assessment.expectations if each.target == expectation_id)
    change = change_of_answer(question, state, seen, finding)
    if change == "misread":
        return state.denials[expectation_id].help
    if change == "reversed":
        state = state.helped(expectation_id, "prompt")
    return outcome_if_covered(state, expectation_id)


def ability(grades: Sequence[float]) -> float:
    """Return a moving average of grades, oldest first, in which recent questions count most."""
    estimate = NO_HISTORY.ability
    for each in grades:
        estimate += NEWEST_GRADE_WEIGHT * (each - estimate)
    return estimate
