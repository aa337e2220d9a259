"""An idea that makes several points, as an unsplit model answer does, may be given a point at a time."""

from tutor.dialogue.help.points import points_of
from tutor.script.model import Expectation, Question
from tutor.text.terms import stems

MOST_PARTS = 6
"""Each costs the matcher one more comparison."""
_BECAUSE = " because "


def parts_of(idea: Expectation) -> tuple[str, ...]:
    """Its points, with a reason apart from what it explains. Empty if there is one, or too many."""
    parts = tuple(part.strip(" ,") for point in points_of(idea) for part in point.split(_BECAUSE, 1))
    return parts if 1 < len(parts) <= MOST_PARTS and all(map(stems, parts)) else ()


def as_question(question: Question, idea: Expectation) -> Question:
    """The question with an expectation for each part of the idea, whose id is that part."""
    ideas = tuple(Expectation(id=part, answers=(part,)) for part in dict.fromkeys(parts_of(idea)))
    return Question(id=question.id, text=question.text, expectations=ideas)


def lacks_only_reason(idea: Expectation, given: tuple[str, ...]) -> bool:
    reasons = {point.partition(_BECAUSE)[2].strip(" ,") for point in points_of(idea)}
    return set(parts_of(idea)) - set(given) <= reasons
