"""Finds where one phrase ends and another begins, with no small word between them. In doubt it finds none."""

import re

from tutor.text.english.frequency import common_pairs, is_english
from tutor.text.english.grammar import (
    ARTICLES,
    BASE_VERBS,
    DEGREE_MODIFIERS,
    DEGREE_WORDS,
    PARTICLES,
    POSSESSIVES,
    PREPOSITIONS,
    SUBORDINATORS,
)
from tutor.text.english.meanings import CAUSATIVES
from tutor.text.lexicon import is_graded
from tutor.text.subjects import is_base_verb, is_plural
from tutor.text.terms import all_stems, stems, tokens

_AFTER_A_VERB = ARTICLES | POSSESSIVES | PARTICLES | DEGREE_WORDS
_LINKS = PREPOSITIONS | SUBORDINATORS


def starts_phrase(before: str, first: str, second: str, after: str, has_verb: bool) -> bool:
    """Tell whether the second of two adjacent words begins a new phrase, as "more" does in "hits it more".

    `before` and `after` are the rest of the sentence, and `has_verb` says whether its verb was found.
    """
    first, second = first.lower(), second.lower()
    if first in _LINKS or second in _LINKS:
        return True
    if first in DEGREE_WORDS | DEGREE_MODIFIERS or _is_adverb(first):
        return False
    following = tokens(after)[0] if re.match(r" \w", after) else ""
    is_last = not following or following in _LINKS
    if second in DEGREE_WORDS or (is_last and _is_comparative(second)):
        return True
    if _is_adverb(second):  # It stays with a verb, as in "dissolves completely".
        return not (first in BASE_VERBS or (not has_verb and is_plural(first)))
    if first in PARTICLES or second in PARTICLES:
        return not _is_comparative(first) and first not in BASE_VERBS
    # After "makes" or "keeps" comes an object, and then what it does or is: "keeps the metal wet".
    if stems(" ".join(tokens(before)[-2:])) & all_stems(CAUSATIVES):
        return second in BASE_VERBS or (is_last and f"very {second}" in common_pairs())
    if is_plural(first) and is_base_verb(second):
        return True
    return not has_verb and is_plural(second) and (following in _AFTER_A_VERB or _is_comparative(following))


def _is_adverb(word: str) -> bool:
    """Tell whether it is an adjective with -ly, which "supply" and "family" are not."""
    adjective = re.sub("(?<=...i)ly$|(?<=...[^ilp])ly$|(?<=[au]l)ly$", "", word)
    return adjective != word and is_english(re.sub("i$", "y", adjective))


def _is_comparative(word: str) -> bool:
    return word.endswith("er") and (is_graded(word) or f"slightly {word}" in common_pairs())
