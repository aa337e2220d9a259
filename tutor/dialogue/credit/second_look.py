"""A second look at a student's words: which claim is at fault, and what earlier answers say together."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from tutor.assessment.result import Assessment, Finding
from tutor.dialogue.credit.effect import words_behind
from tutor.dialogue.credit.pieces import joined
from tutor.dialogue.state import EarlierAnswer, Help, State
from tutor.matchers.marks import CREDITED_ABOVE, MarkBook

SURE_OF_FAULT = 0.8
"""The tutor quotes a claim as wrong only if it is wrong with at least this probability."""


def worst_fault(assessment: Assessment) -> Finding | None:
    """Return the likeliest contradiction or misconception, unless the claim behind it also earned credit."""
    faults = _faults(assessment)
    if not faults:
        return None
    worst = max(faults, key=lambda each: faults[each])
    words = words_behind(worst, assessment)
    right = [words_behind(each, assessment) for each in assessment.expectations if each.status == "matched"]
    return worst if words and not any(words in each for each in right) else None


def faulty_words(assessment: Assessment, read_alone: Mapping[str, Assessment]) -> str:
    """Return the claim that is surely wrong. `read_alone` has the suspect claim's own assessments."""
    for target, alone in read_alone.items():
        if any(each.target == target and sure >= SURE_OF_FAULT for each, sure in _faults(alone).items()):
            return words_behind(
                next(each for each in _faults(assessment) if each.target == target), assessment
            )
    return ""


def _faults(assessment: Assessment) -> dict[Finding, float]:
    """Return each contradiction and misconception with its probability. A checker names its own faults."""
    denied = (each for each in assessment.expectations if each.status == "contradicted")
    return {
        **{each: each.contradiction for each in denied if not each.is_closed},
        **{each: each.support for each in assessment.misconceptions if each.status == "matched"},
    }


def answers_so_far(state: State) -> dict[str, Mapping[str, Help]]:
    """Return the student's answers joined into one text, as it stood at each level of help that they
    received.

    Wrong claims are left out.
    """
    text = ""
    texts: dict[str, Mapping[str, Help]] = {}
    for help_then, group in groupby(_sound_answers(state), key=lambda each: each.help):
        for each in group:
            text = joined(text, each.text)
        texts.setdefault(text, help_then)
    return texts


def found_earlier(
    state: State, marks: MarkBook, judged: Iterable[tuple[Assessment, Mapping[str, Help]]]
) -> dict[str, Help]:
    """Return the ideas that `answers_so_far` are judged to give, each with the help there had been by then.

    An idea that the student has denied or an instructor has refused is left out.
    """
    given = (marks.given(each.text, each.pending) for each in _sound_answers(state))
    closed = {*state.covered, *state.granted, *state.opposed}
    closed |= {key for each in given for key, mark in each.items() if key and mark <= CREDITED_ABOVE}
    found: dict[str, Help] = {}
    for whole, help_then in judged:
        for finding in whole.expectations:
            level = help_then.get(finding.target, "unaided")
            if finding.status == "matched" and not finding.is_closed and level != "told":
                found.setdefault(finding.target, level)
    return {key: level for key, level in found.items() if key not in closed}


def _sound_answers(state: State) -> list[EarlierAnswer]:
    return [each for each in state.earlier_answers if each.text and not each.wrong]
