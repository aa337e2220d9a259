"""Tells which of the things that an answer mentions it rules out."""

from collections.abc import Sequence
from itertools import takewhile

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.typed_words import TypedWord, tokens_of
from tutor.text.english.answers import (
    AROUND_A_NAME,
    BETWEEN_NEGATION_AND_NAME,
    CATEGORIES,
    EXCLUDING,
    HEDGES,
    JOINING_ITEMS,
)
from tutor.text.english.grammar import (
    ARTICLES,
    FINITE_BE,
    FINITE_VERBS,
    NEGATIONS,
    NEGATIVE_PRONOUNS,
    REPORTING_VERBS,
    SUBORDINATORS,
)
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.terms import stems, tokens

# "Nothing" and "none" can be the very answer that is offered.
DENYING = (NEGATIONS - NEGATIVE_PRONOUNS) | EXCLUDING
_PASSED_OVER = ARTICLES | BETWEEN_NEGATION_AND_NAME
# "No nucleus and a cell wall" and "non-metals and metals" deny only their first item.
_DENYING_A_SERIES = DENYING - {"no", "non"}
_SIGNS_OF_A_CLAUSE = FINITE_VERBS - REPORTING_VERBS
_ENDING_A_SERIES = (JOINING_ITEMS - {"and", "or"}) | HEDGES | SUBORDINATORS | DENYING | {"so", "only"}
_JOINING_SIGNS = {"&": "and", "+": "and", "/": "or"}
_DISMISSALS = (["not"], ["wrong"], ["not", "it"], ["not", "right"])


def is_denied_by(before: Sequence[TypedWord]) -> bool:
    """Tell whether the words before a name rule it out, as "I don't think it is" does."""
    leading = tokens_of(before)
    if leading[-2:-1] == ["the"] and leading[-1] in CATEGORIES:  # As in "not the planet Mars".
        leading.pop()
    while leading and leading[-1] in _PASSED_OVER:
        leading.pop()
    return not DENYING.isdisjoint(leading[-1:])


def is_dismissed_by(after: Sequence[TypedWord], context: IdeaContext) -> bool:
    """Tell whether the words after a name rule it out, as "is wrong" and "is not the capital" do."""
    verb, *said = tokens_of(after) or [""]
    if verb not in FINITE_BE:
        return False
    if said[:2] != ["not", "the"]:
        return said in _DISMISSALS
    is_what_was_asked = stems(" ".join(said[2:])) <= stems(context.asked)
    return said[2:3] == ["answer"] or (is_what_was_asked and DENYING.isdisjoint(tokens(context.asked)))


def denied_in_series(segments: Sequence[Sequence[TypedWord]]) -> set[int]:
    """Find the segments that an earlier denial reaches, as it does "and Venus" in "not Mars and Venus"."""
    denied: set[int] = set()
    for at, segment in enumerate(segments):
        if denier := _closing_denier(segment):
            joints = list(takewhile(bool, map(_joint, segments[at + 1 :])))
            denied.update(range(at + 1, at + 1 + _reach(denier, joints)))
    return denied


def _closing_denier(segment: Sequence[TypedWord]) -> str:
    """Return the word that denies the thing with which a segment ends. "Not sure" denies no thing."""
    words = tokens_of(segment)
    phrase = list(takewhile(lambda each: each not in DENYING, reversed(words)))
    denier = words[-len(phrase) - 1] if len(phrase) < len(words) else ""
    thing = set(phrase) - _PASSED_OVER
    is_thing = thing - STOP_WORDS - AROUND_A_NAME and FINITE_VERBS.isdisjoint(thing)
    return denier if is_thing and denier in _DENYING_A_SERIES else ""


def _joint(segment: Sequence[TypedWord]) -> str:
    """Return what joins a further item to a series, such as "," or "and". A clause is no further item."""
    first, words = segment[0], tokens_of(segment)
    if not _ENDING_A_SERIES.isdisjoint(words):
        return ""
    if first.key == "or" and first.gap in ("", ","):
        return "or"
    if not _SIGNS_OF_A_CLAUSE.isdisjoint(words):
        return ""
    if first.key == "and":
        return {"": "and", ",": ", and"}.get(first.gap, "")
    return first.gap if first.gap == "," else _JOINING_SIGNS.get(first.gap, "")


def _reach(denier: str, joints: Sequence[str]) -> int:
    """Count the further items that a denial covers.

    An exception covers them all. After any other denial a comma brings in what is offered instead, as in
    "not Mars, Venus", unless the series goes on to an "or".
    """
    commas = len(list(takewhile(lambda each: each == ",", joints)))
    if denier == "except":
        return len(joints)
    if commas and joints[commas : commas + 1] != ["or"]:
        return 0
    return commas + len(list(takewhile(lambda each: each in ("and", "or"), joints[commas:])))
