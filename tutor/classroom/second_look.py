"""More questions for the matcher: which part of a turn is at fault, and what earlier turns say together."""

from collections.abc import Callable, Sequence
from itertools import groupby

from tutor.assessment.result import Assessment, Finding
from tutor.dialogue.credit.effect import claims_in, words_behind
from tutor.dialogue.credit.pieces import joined
from tutor.dialogue.state import Help, State
from tutor.matchers.marks import CREDITED, MarkBook

Assess = Callable[[Sequence[str]], list[Assessment]]

SURE_OF_FAULT = 0.8


def faulty_words(assessment: Assessment, assess_alone: Assess) -> str:
    """The claim that is wrong, if it earned nothing and is surely wrong when it is read by itself."""
    right = [words_behind(each, assessment) for each in assessment.expectations if each.status == "matched"]
    faults = _faults(assessment)
    if not faults:
        return ""
    worst = max(faults, key=lambda each: faults[each])
    words = words_behind(worst, assessment)
    if not words or any(words in each for each in right):
        return ""
    alone = _faults(assess_alone([words])[0]) if len(claims_in(assessment)) > 1 else faults
    is_sure = any(each.target == worst.target and sure >= SURE_OF_FAULT for each, sure in alone.items())
    return words if is_sure else ""


def _faults(assessment: Assessment) -> dict[Finding, float]:
    """Each with its probability. A checker names the fault in a closed answer itself."""
    denied = (each for each in assessment.expectations if each.status == "contradicted")
    return {
        **{each: each.contradiction for each in denied if not each.is_closed},
        **{each: each.support for each in assessment.misconceptions if each.status == "matched"},
    }


def found_earlier(state: State, marks: MarkBook, assess_alone: Assess) -> dict[str, Help]:
    """The ideas that the student's answers give together, each with the help there had been by then.

    Wrong claims are left out, and so is an idea that the student has denied or an instructor has refused.
    """
    answers = [each for each in state.earlier_answers if each.text and not each.wrong]
    given = (marks.given(each.text, each.pending) for each in answers)
    closed = {*state.covered, *state.granted, *state.opposed}
    closed |= {key for each in given for key, mark in each.items() if key and mark <= CREDITED}
    text, readings = "", []
    for help_then, group in groupby(answers, key=lambda each: each.help):
        for each in group:
            text = joined(text, each.text)
        readings.append((text, help_then))
    found: dict[str, Help] = {}
    for (_, help_then), whole in zip(readings, assess_alone([text for text, _ in readings]), strict=True):
        for finding in whole.expectations:
            level = help_then.get(finding.target, "unaided")
            if finding.status == "matched" and not finding.is_closed and level != "told":
                found.setdefault(finding.target, level)
    return {key: level for key, level in found.items() if key not in closed}
