"""Tells which of the things that an answer mentions it rules out."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.quantifiers import with_plain_exceptions
from tutor.assessment.checkers.typed_words import TypedWord, tokens_of
from tutor.text.english.answers import (
    AROUND_A_NAME,
    BETWEEN_NEGATION_AND_NAME,
    CATEGORIES,
    EXCLUDING,
    FREE_CHOICE,
    HEDGES,
    JOINING_ITEMS,
)
from tutor.text.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    DO,
    FINITE_BE,
    FINITE_VERBS,
    MODALS,
    NEGATIONS,
    NEGATIVE_PRONOUNS,
    REPORTING_VERBS,
    SPEAKERS_PRONOUNS,
    SUBORDINATORS,
)
from tutor.text.english.meanings import ABSENCES
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.terms import stem, stems, tokens

# "Nothing" and "none" can be the very answer that is offered.
DENYING = (NEGATIONS - NEGATIVE_PRONOUNS) | EXCLUDING
_PASSED_OVER = ARTICLES | BETWEEN_NEGATION_AND_NAME
# "No nucleus and a cell wall" and "non-metals and metals" deny only their first item.
_DENYING_A_SERIES = DENYING - {"no", "non"}
_DENYING_A_VALUE = {"not", "never", "instead"}
_SIGNS_OF_A_CLAUSE = FINITE_VERBS - REPORTING_VERBS
_ENDING_A_SERIES = (JOINING_ITEMS - {"and", "or"}) | HEDGES | SUBORDINATORS | DENYING | {"so", "only"}
_JOINING_SIGNS = {"&": "and", "+": "and", "/": "or"}
_DETERMINERS = ARTICLES | {"any"}
_BEFORE_A_BARE_VERB = MODALS | DO
_PARTICLES = ("in", "up", "out", "off")
_DENYING_NO_OBJECT = REPORTING_VERBS | {"forget", "only", "just"}
_LACKING = frozenset(map(stem, NEGATIONS | ABSENCES))
# "Isn't it Mars?" and "wouldn't that be 12?" are guesses.
_ASKING_BACK = [["not", pronoun, *verb] for pronoun in ("it", "that", "this") for verb in ([], ["be"])]
_DISMISSALS = (["wrong"], ["incorrect"], ["not", "it"], ["not", "right"], ["not", "correct"])


def is_denied_by(before: Sequence[TypedWord]) -> bool:
    """Tell whether the words before a name rule it out, as "I don't think it is" does."""
    return bool(_denier(before))


def negated_verb(before: Sequence[TypedWord]) -> str:
    """Return the negated verb whose object comes next, as "make" is in "it does not make", if any."""
    words = ["", "", "", *(each for each in tokens_of(before) if each not in _DETERMINERS)]
    *subject, negation, verb = words[:-1] if words[-1] in _PARTICLES else words
    if negation == "not" and subject[-1] in _BEFORE_A_BARE_VERB:
        subject.pop()
    elif negation != "never":
        return ""
    # "I can't recall Mars" and "don't forget Mars" say nothing of Mars.
    return "" if subject[-1] in SPEAKERS_PRONOUNS or verb in _DENYING_NO_OBJECT else verb


def is_about_a_lack(text: str) -> bool:
    """Tell whether a question or a wording speaks of what is absent, which a denial may rightly name."""
    return not _LACKING.isdisjoint(map(stem, tokens(text)))


def is_value_denied(before: Sequence[TypedWord], after: Sequence[TypedWord]) -> bool:
    """Tell whether the words around a number or a formula rule it out."""
    nothing_asked = IdeaContext()
    denier = _denier(with_plain_exceptions(before, (), nothing_asked))
    # "All numbers except 2" is as likely to say that 2 is the value which was asked for.
    is_excepted = denier == "except" and any(each.key in FREE_CHOICE for each in before)
    return is_excepted or denier in _DENYING_A_VALUE or is_dismissed_by(after, nothing_asked)


def is_dismissed_by(after: Sequence[TypedWord], context: IdeaContext) -> bool:
    """Tell whether the words after a name rule it out, as "is wrong" and "is not the capital" do."""
    verb, *said = tokens_of(after) or [""]
    is_tag = said == ["not", "it"] and len(after) == 2  # As in "Mars isn't it".
    if verb not in AUXILIARIES or is_tag:
        return False
    if verb in FINITE_BE and (said in _DISMISSALS or said[:3] == ["not", "the", "answer"]):
        return True
    # To "which is not a mammal?", "the shark is not" offers the shark.
    if said[:1] != ["not"] or not DENYING.isdisjoint(tokens(context.asked)):
        return False
    denied, asked = stems(" ".join(said[1:])), stems(context.asked)
    is_all_that_was_asked = said[1:2] == ["the"] or len(asked - denied) <= 1
    # A segment ends before "that", so "does not do that" arrives without it.
    is_bare = said[1:] in ([], ["do"], ["do", "it"], ["do", "this"])
    return is_bare or (bool(denied) and denied <= asked and is_all_that_was_asked)


def _denier(before: Sequence[TypedWord]) -> str:
    """Return the word that denies what follows these words, if one does."""
    leading = tokens_of(before)
    if [each for each in leading[1:] if each not in ARTICLES] in _ASKING_BACK and leading[0] in AUXILIARIES:
        return ""
    if leading[-2:-1] == ["the"] and leading[-1] in CATEGORIES:  # As in "not the planet Mars".
        leading.pop()
    passed_over = _PASSED_OVER | {"that", "answer"} if "think" in leading else _PASSED_OVER
    between = list(takewhile(passed_over.__contains__, reversed(leading)))
    word = leading[-len(between) - 1] if len(between) < len(leading) else ""
    is_interjection = word == "no" and between  # As in "no it is Mars".
    is_needed = word == "without" and "not" in leading  # As in "plants cannot grow without light".
    return word if word in DENYING and not (is_interjection or is_needed) else ""


def further_denied(
    segment: Sequence[TypedWord], later: Iterable[Sequence[TypedWord]], denier: str = ""
) -> int:
    """Count the later segments that a denial reaches, as it does "and Venus" in "not Mars and Venus"."""
    denier = denier or _closing_denier(segment)
    return _reach(denier, list(takewhile(bool, map(_joint, later)))) if denier else 0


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
