"""How a question's ideas add up: which count, how much, and when enough of them have been given."""

from collections.abc import Collection, Mapping

from tutor.script.model import Expectation, Question


def share_earned(question: Question, earned: Mapping[str, float]) -> float:
    """Return the share of the question that is earned, given the share of each idea that has been settled."""
    if is_plain(question):
        return sum(earned.get(each.id, 0.0) for each in question.expectations) / (
            len(question.expectations) or 1
        )
    worth = [
        (earned.get(each.id, earned.get(result, 0.0)), each.weight) for each, result in _counted(question)
    ]
    best = sorted(worth, reverse=True)[: ideas_needed(question)]
    return sum(share * weight for share, weight in best) / (sum(weight for _, weight in best) or 1)


def is_plain(question: Question) -> bool:
    """Tell whether every idea is required and worth the same."""
    return not question.ideas_needed and all(
        each.role == "required" and each.weight == 1 for each in question.expectations
    )


def ideas_needed(question: Question) -> int:
    """Return how many ideas make a full answer."""
    return min(question.ideas_needed or len(question.expectations), len(_counted(question)))


def ideas_given(question: Question, given: Collection[str]) -> int:
    """Return how many of the needed ideas these are. Working comes with its result."""
    count = sum(each.id in given or result in given for each, result in _counted(question))
    return min(count, ideas_needed(question))


def still_wanted(question: Question, settled: Collection[str]) -> list[Expectation]:
    """Return the ideas that could yet add to an answer that has settled these."""
    counted = _counted(question)
    wanted = [each for each, result in counted if each.id not in settled and result not in settled]
    return wanted if len(counted) - len(wanted) < (question.ideas_needed or len(counted)) else []


def _counted(question: Question) -> list[tuple[Expectation, str]]:
    """Return the ideas that count, each with its result's id.

    Where any few will do, working is not one of them.
    """
    roles = ("required",) if question.ideas_needed else ("required", "working")
    return [(each, _result_of(question, each)) for each in question.expectations if each.role in roles]


def _result_of(question: Question, idea: Expectation) -> str:
    """Return the id of the idea that this one is working for, or else its own."""
    if idea.role != "working":
        return idea.id
    later = question.expectations[question.expectations.index(idea) :]
    return next((each.id for each in later if each.role == "required"), idea.id)
