"""An idea that is given in pieces: two halves of a claim, or the points of a long wording one by one."""

from functools import lru_cache

from tutor.assessment.result import Assessment, matched
from tutor.dialogue.credit.effect import claims_in, seems_denied
from tutor.dialogue.help.points import points_of
from tutor.dialogue.state import State
from tutor.script.model import Expectation, Question
from tutor.text.terms import all_stems, stems

MOST_HALVES = 2
"""At most this many earlier half-claims are tried with a turn, as each costs the matcher one more case."""
MOST_PARTS = 6
"""An idea with more parts than this is judged only whole, as each costs the matcher a comparison."""
_BECAUSE = " because "


def halves_completed_by(assessment: Assessment, question: Question, state: State) -> dict[str, str]:
    """Join this turn to the earlier fragment of each expectation that it could complete."""
    findings = assessment.findings
    if not state.fragments or any(each.status in ("matched", "contradicted") for each in findings):
        return {}
    claim = " ".join(claims_in(assessment))
    closed = {*state.outcomes, *(each.target for each in findings if seems_denied(each, state))}

    def adds(key: str) -> int:
        wanted = all_stems(question.expectation(key).answers) - stems(question.text)
        return len((stems(claim) - stems(state.fragments[key])) & wanted)

    keys = sorted((key for key in state.fragments if key not in closed and adds(key)), key=adds)
    return {key: joined(state.fragments[key], claim) for key in keys[-MOST_HALVES:]}


def joined(first: str, second: str) -> str:
    """Two halves of a claim as one."""
    return first if second in first else f"{first.rstrip(' .!?')} {second}".strip()


@lru_cache(maxsize=2048)
def parts_of(idea: Expectation) -> tuple[str, ...]:
    """Split the idea into points, with a reason apart. Return none if it has only one, or too many."""
    parts = tuple(part.strip(" ,") for point in points_of(idea) for part in point.split(_BECAUSE, 1))
    return parts if 1 < len(parts) <= MOST_PARTS and all(map(stems, parts)) else ()


def as_question(question: Question, idea: Expectation) -> Question:
    """Return the question with an expectation for each part of the idea, whose id is that part."""
    ideas = tuple(Expectation(id=part, answers=(part,)) for part in dict.fromkeys(parts_of(idea)))
    return Question(id=question.id, text=question.text, expectations=ideas)


def new_parts(by_part: Assessment, given: tuple[str, ...]) -> tuple[str, ...]:
    """Return the parts that a turn adds, from its assessment on `as_question`.

    It adds none if it denies one.
    """
    if any(each.status == "contradicted" for each in by_part.expectations):
        return ()
    return tuple(sorted(matched(by_part.expectations).difference(given)))


def is_whole(idea: Expectation, given: tuple[str, ...]) -> bool:
    """Tell whether every part of the idea has been given."""
    return set(given) >= set(parts_of(idea))


def lacks_only_reason(idea: Expectation, given: tuple[str, ...]) -> bool:
    """Tell whether each part that has not been given follows a "because" in the idea's wording."""
    reasons = {point.partition(_BECAUSE)[2].strip(" ,") for point in points_of(idea)}
    return set(parts_of(idea)) - set(given) <= reasons
