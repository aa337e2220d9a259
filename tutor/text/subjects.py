"""Finds a sentence's subject and verb from word order and endings. In doubt it finds none."""

import re
from typing import NamedTuple

from tutor.text.english.data_file import any_of
from tutor.text.english.frequency import common_pairs, is_english
from tutor.text.english.grammar import (
    ADVERBS_BEFORE_VERB,
    AUXILIARIES,
    BASE_VERBS,
    CONNECTIVES,
    FINITE_VERBS,
    IRREGULAR_PASTS,
    NEGATIONS,
    NOUN_MARKERS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    THIRD_PERSON_POSSESSIVES,
)
from tutor.text.english.prose import SETTING_OPENERS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.terms import tokens

LONGEST_SUBJECT = 7
LONGEST_SETTING = 10

_SETTING = re.compile(rf"({any_of(map(str.title, SETTING_OPENERS))}\b[^,]+), (.+)", re.DOTALL)
_NOT_IN_A_SUBJECT = (SUBORDINATORS | CONNECTIVES | PRONOUNS | NEGATIONS | {"to", "than"}) - {"and"}
_BEFORE_A_NOUN = NOUN_MARKERS | PREPOSITIONS | {"and"}
_NO_OPENING = PREPOSITIONS | THIRD_PERSON_POSSESSIVES | {"and", "these", "those"}
_PLAIN_WORD = re.compile(r"[^\W\d][\w'’+-]*|`[^`]+`|\$[^$]+\$")


class ClauseParts(NamedTuple):
    setting: str
    """This is a condition, time or place that comes first, as in "If the speed doubles"."""
    subject: str
    verb: str
    rest: str


def clause_of(sentence: str) -> ClauseParts | None:
    """Part a sentence at its verb. Return None if its subject could not be named alone, as in "It melts"."""
    found = _SETTING.fullmatch(sentence)
    setting, main = found.groups() if found else ("", sentence)
    words = main.rstrip(".!").split()
    at = _place_of_verb([word.lower().strip(",") for word in words[: LONGEST_SUBJECT + 3]])
    if not at or at > LONGEST_SUBJECT or len(setting.split()) > LONGEST_SETTING:
        return None
    subject = words[: at - (words[at - 1] in ADVERBS_BEFORE_VERB)]
    lowered = [word.lower() for word in subject]
    if (
        not all(map(_PLAIN_WORD.fullmatch, subject))
        or STOP_WORDS.issuperset(lowered)
        or not _NOT_IN_A_SUBJECT.isdisjoint(lowered)
        or lowered[0] in _NO_OPENING
        or lowered[0] in FINITE_VERBS
        or lowered[-1] in STOP_WORDS
    ):
        return None
    return ClauseParts(setting, " ".join(subject), words[at].strip(","), " ".join(words[at + 1 :]))


def is_past(word: str) -> bool:
    return word in IRREGULAR_PASTS or (word.endswith("ed") and not word.endswith("eed") and len(word) > 4)


def _place_of_verb(words: list[str]) -> int | None:
    for at in range(1, len(words)):
        word, before = words[at], words[at - 1]
        after = next((each for each in words[at + 1 :] if each not in ADVERBS_BEFORE_VERB), "")
        if _is_auxiliary(word):
            return at
        is_in_phrase = before in _BEFORE_A_NOUN or after == "of"
        # In "the item pushed is..." and "bad harvests drove..." the likely verb is part of the subject.
        if (
            is_in_phrase
            or _is_auxiliary(after)
            or after in IRREGULAR_PASTS
            or not _may_be_verb(before, word, after)
        ):
            continue
        # "Price changes affect..." and "Heat causes change" look alike.
        is_doubtful = is_plural(word) and after not in STOP_WORDS and (is_past(after) or is_base_verb(after))
        return None if is_doubtful and (word not in FINITE_VERBS or after in BASE_VERBS) else at
    return None


def _may_be_verb(before: str, word: str, after: str) -> bool:
    if word in FINITE_VERBS or is_past(word):
        return True
    if word in STOP_WORDS and word not in BASE_VERBS:
        return False
    if is_plural(before):
        return is_base_verb(word)
    if not is_plural(word):
        return False
    bases = word[:-1], re.sub("ies$", "y", word).removesuffix("es")
    is_described = f"very {before}" in common_pairs()
    return after in NOUN_MARKERS or (any(map(is_base_verb, bases)) and not is_described)


def _is_auxiliary(word: str) -> bool:
    return not AUXILIARIES.isdisjoint(tokens(word)[:1])


def is_plural(word: str) -> bool:
    return word in ("people", "bacteria", "children") or (
        word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "’s", "gas"))
    )


def is_base_verb(word: str) -> bool:
    participles = (f"{word.removesuffix('e')}ing", f"{word}{word[-1:]}ing")
    return word in BASE_VERBS or (f"to {word}" in common_pairs() and any(map(is_english, participles)))
