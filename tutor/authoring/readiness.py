"""Say whether a question can be stored and taught, in messages that name places and never ids."""

import re
from collections.abc import Iterator

from tutor.assessment.checkers.letter_case import cased_symbols
from tutor.errors import TutorError
from tutor.matchers.marks import answer_key
from tutor.script.checks import Flaw, Location, structure_problems
from tutor.script.model import Course, Question, Topic

_PLACES = {
    "expectations": "idea",
    "misconceptions": "misconception",
    "answers": "wording",
    "hints": "hint",
    "prompts": "prompt",
}
_FIELDS = {"summary": "summary", "elaboration": "explanation", "correction": "correction", "answer": "answer"}
_MISSING = {
    "expectations": "Add at least one idea that a good answer holds.",
    "answers": "Say what {place} is.",
    "role": "Make at least one idea required, and put any working before its result.",
    "ideas_needed": "Ask for no more ideas than the question has required ones.",
    "answer": "Give the word that answers {place}.",
}
_CAUSE = re.compile(r"(has [\d,]+ \w+\. The limit is [\d,]+\.|holds the invisible character .*)$")
_QUESTION_DEPTH = len(("topics", 0, "questions", 0))


def flaws_of(question: Question) -> list[Flaw]:
    """List what is wrong or unfinished in a question. Each flaw's path starts at the question."""
    alone = Course(course="course", topics=(Topic(id="topic", questions=(question,)),))
    return [*map(_reworded, structure_problems(alone)), *_both_right_and_wrong(question)]


def _both_right_and_wrong(question: Question) -> Iterator[Flaw]:
    """Find the wordings that are both an idea and a misconception.

    Only the editor refuses them, so that a script which loaded in an earlier release still does.
    """
    for number, idea in enumerate(question.expectations, 1):
        right = {_sentence_key(each, idea.case_sensitive) for each in idea.answers if each.strip()}
        for position, wrong in enumerate(question.misconceptions):
            for at, text in enumerate(wrong.answers):
                if _sentence_key(text, idea.case_sensitive) in right:
                    path = ("misconceptions", position, "answers", at)
                    message = f"{place_of(path).capitalize()} is also a wording of idea {number}. Remove one."
                    yield Flaw(path, message, unfinished=True)


def _sentence_key(text: str, is_case_sensitive: bool) -> object:
    """Make a key that ignores punctuation and case, except in symbols such as the genotypes BB and bb."""
    return answer_key(text), tuple(re.findall(r"\w", text)) if is_case_sensitive else cased_symbols(text)


def refuse_faults(question: Question) -> None:
    _refuse(flaws_of(question))


def refuse_course_faults(script: Course) -> None:
    _refuse(structure_problems(script))


def _refuse(flaws: list[Flaw]) -> None:
    """Raise an error for any flaw that is past a limit. A draft may hold what is merely unfinished."""
    if faults := [flaw.message for flaw in flaws if not flaw.unfinished]:
        raise TutorError("\n".join(faults))


def place_of(path: Location) -> str:
    """Name a path in words, such as "hint 2 of idea 1"."""
    steps = [
        f"{_PLACES[key]} {position + 1}"
        for key, position in zip(path[::2], path[1::2], strict=False)
        if isinstance(key, str) and isinstance(position, int)
    ]
    return " of ".join(reversed(steps)) or "the question"


def _reworded(flaw: Flaw) -> Flaw:
    path = flaw.path[_QUESTION_DEPTH:]
    place, last = place_of(path), str(path[-1])
    message = flaw.message
    if flaw.unfinished:
        message = _MISSING.get(last, "Write {place}.").format(place=place)
    elif cause := _CAUSE.search(message):
        subject = f"the {_FIELDS[last]} of {place}" if last in _FIELDS else place
        message = f"{subject.capitalize()} {cause[0]}"
    return Flaw(path, message, flaw.unfinished)
