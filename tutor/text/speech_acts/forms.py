"""The grammar that a remark must fit before its meaning is weighed: negation, politeness and word order.

Students' answers use the same words as their requests, so words alone would take many for requests.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import cast

from tutor.text.english.answers import EXPLAINED_SUBJECTS, OPENING_AN_EXPLANATION
from tutor.text.english.conversation import DECLINING, NEAR_SYNONYMS, WISHING
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import (
    ARTICLES,
    FIRST_PERSON,
    PLAIN_NEGATIONS,
    PRONOUNS,
    QUESTION_OPENERS,
)
from tutor.text.english.remarks import REQUIRED_WORDS
from tutor.text.speech_acts.phrases import Intent

_PERSONAL = FIRST_PERSON | {"please"}

_POLITE_NEGATION = re.compile(
    r"\b(?:(?:would|do) not (?:mind|say no to)|why (?:do |will |can )?not(?= (?:you|we|give|tell|skip))"
    r"|^(?:can|will|would) not(?= (?:i|you|we)\b))"
)
# "Nothing" and "neither" are remarks in themselves, and leave the words after them as they are.
_NEGATING = PLAIN_NEGATIONS | DECLINING | {"without"}
_FRESH_START = re.compile(r"(?:i (?:want|need|would)|give me|can (?:i|you|we)|let (?:me|us)|only|so)\b")
_SLIGHT = ARTICLES | {"some", "little", "maybe"}
_OF_THE_SUBJECT = re.compile(
    rf"{any_of(OPENING_AN_EXPLANATION)} {any_of(EXPLAINED_SUBJECTS)}\b"
    rf"|i (?:would|will) (?!{any_of(WISHING)})"
    r"|i (?:do not )?think (?:it|they)\b|.* because\b|the (?!.*(?:please|question|hint))"
    r"|what (?:you|we|they) |what is an? |(?:when|while|after) (?!i )"
)
# "I" opens requests, and "he" and "she" are in no remark.
_STATEMENT_OPENERS = (PRONOUNS - {"i", "he", "she"}) | {"that"}
_COSTLY: frozenset[Intent] = frozenset({"skip", "tell", "hint"})
_ONLY_ASKED_FOR = _COSTLY | {"repeat", "why", "cost", "check"}
_NOT_FOR_NOW = re.compile(r"\b(?:cost|marks|free|count|later|before)\b|^what (?:happens|if)\b|^why \w+ i ")
"""These show that a hint or a skip is only spoken of, and not asked for."""


def merged(words: Sequence[str]) -> tuple[str, ...]:
    """Return the words, with one standing for each set of near synonyms."""
    return tuple(map(NEAR_SYNONYMS.get, words, words))


def with_negation_marked(words: Sequence[str]) -> list[str]:
    """Put ~ before each negated word. "I wouldn't mind a hint" and "can't we skip" negate nothing."""
    plain = [word for word in _POLITE_NEGATION.sub("can", " ".join(words)).split() if word not in _SLIGHT]
    marked, negated_from = [], None
    for at, word in enumerate(plain):
        if negated_from is not None and at > negated_from + 2 and _FRESH_START.match(" ".join(plain[at:])):
            negated_from = None
        marked.append(word if negated_from is None else f"~{word}")
        if word in _NEGATING and not (negated_from is not None and word == "enough"):
            negated_from = at if negated_from is None else None
    return marked


def is_personal(words: Sequence[str]) -> bool:
    """Tell whether the student speaks of themself, or puts something to the tutor."""
    opens_request = words[0] in QUESTION_OPENERS and not {"you", "we"}.isdisjoint(words[:3])
    return opens_request or not _PERSONAL.isdisjoint(words) or tuple(words[:2]) == ("let", "us")


def intents_fitting(words: Sequence[str]) -> set[Intent]:
    """Return the kinds of remark that these words have the form of."""
    if _OF_THE_SUBJECT.match(" ".join(words)):
        return set()
    marked = " ".join(with_negation_marked(words))
    fitting = {intent for intent, pattern in _required_words().items() if pattern.search(marked)}
    is_statement = words[0] in _STATEMENT_OPENERS and not is_personal(words) and "should" not in words[:2]
    if is_statement:
        return fitting - _ONLY_ASKED_FOR
    return fitting - _COSTLY if _NOT_FOR_NOW.search(marked) else fitting


@cache
def _required_words() -> dict[Intent, re.Pattern[str]]:
    return {
        cast(Intent, intent): re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
        for intent, pattern in REQUIRED_WORDS.items()
    }
