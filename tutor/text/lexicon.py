"""Finds the root of a word, its near synonyms and its opposites."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from tutor.text.english.affixes import contrasting_forms, denied_forms
from tutor.text.english.data_file import lines_of
from tutor.text.english.frequency import one_spelling
from tutor.text.english.inflection import BASE_FORMS, GRADED_ADJECTIVES, NOT_DEGREES
from tutor.text.terms import stem

_GRADE = re.compile(r"(?:er|est|ly)$")


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """Return one key for all forms of a word in lower case: loses and lost, or color and colour."""
    word = BASE_FORMS.get(word, word)
    if not word.isalpha():
        return word
    key = stem(one_spelling(word))
    graded = _ungraded(word) or _ungraded(key)
    return stem(graded) if graded else key


@cache
def roots(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(root, words))


def _ungraded(word: str) -> str:
    """Return the plain adjective of "faster", "heaviest" or "slowly"."""
    cut = _GRADE.sub("", word)
    bases = (cut, cut + "e", cut[:-1] + "y", cut[:-1] if cut[-2:] == cut[-1:] * 2 else "")
    return (
        next((base for base in bases if base in GRADED_ADJECTIVES), "")
        if cut != word and word not in NOT_DEGREES
        else ""
    )


def is_graded(word: str) -> bool:
    """Tell whether it is a form such as "faster", "fastest" or "quickly"."""
    return bool(_ungraded(word))


def is_adjective(word: str) -> bool:
    return word in GRADED_ADJECTIVES or is_graded(word) or word.endswith(("ive", "ful", "ble", "ous", "ly"))


@cache
def _relations() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    alike: dict[str, set[str]] = defaultdict(set)
    opposed: dict[str, set[str]] = defaultdict(set)
    for line in lines_of("scales.txt"):
        poles = [{root(word) for word in pole.split()} for pole in line.split("|")]
        for pole in poles:
            for key in pole:
                alike[key] |= pole - {key}
                opposed[key] |= set().union(*poles) - pole
    return dict(alike), dict(opposed)


def synonyms(key: str) -> set[str]:
    """Return the roots that can stand for this root."""
    return _relations()[0].get(key, set())


def is_polar(key: str) -> bool:
    """Tell whether the root has a listed opposite."""
    return bool(_relations()[1].get(key))


@lru_cache(maxsize=20_000)
def opposites(word: str) -> frozenset[str]:
    """Return the roots that exclude this word, by the list or by their affixes."""
    key = root(word)
    built = {root(form) for form in contrasting_forms(word) | denied_forms(word)} if word.isalpha() else set()
    if word.endswith("er") and is_graded(word):
        built |= {root("same"), root("equal")}
    return frozenset((built | _relations()[1].get(key, set())) - {key} - synonyms(key))
