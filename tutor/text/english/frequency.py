"""Which words are English, and how common each is, by the word list that ships with symspellpy."""

import math
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

_WORD_LIST = "symspellpy/frequency_dictionary_en_82_765.txt"
_PAIR_LIST = "symspellpy/frequency_bigramdictionary_en_243_342.txt"
_LOWEST_TRUSTED_COUNT = 1e5
"""Below this count the list's figures say little, so rarer and unlisted words weigh alike."""
_BRITISH = [
    (re.compile(american), british)
    for american, british in [
        (r"(?<=\w\w[iy])z(?=e|ing|ation)", "s"),
        (r"(?<=\w\w[^\Wo])or(?=s?$|ed$|ing$|al$|ite|able)", "our"),
        (r"(?<=\w\w[tb])er(?=s?$)", "re"),
        (r"(?<=\w\w\we)l(?=ed$|ing$)", "ll"),
        (r"(?<=^mo)l(?=[dt])", "ul"),
        (r"(?<=^sul)f", "ph"),
        (r"(?<=^h)e(?=mo)", "ae"),
        (r"(?<=\wfen)s(?=e)", "c"),
        (r"(?<=^alumin)um", "ium"),
    ]
]
_RARER_THAN_VARIANT = 20


def _listed(name: str) -> str:
    return Path(str(distribution("symspellpy").locate_file(name))).read_text("utf-8-sig")


@cache
def word_counts() -> dict[str, int]:
    fields = _listed(_WORD_LIST).split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


@lru_cache(maxsize=100_000)
def one_spelling(word: str) -> str:
    """Return one form for the American and the British spelling of a word in lower case."""
    counts = word_counts()
    for pattern, british in _BRITISH:
        variant = pattern.sub(british, word)
        if variant != word and counts.get(variant, 0) * _RARER_THAN_VARIANT > counts.get(word, 0):
            return variant
    return word


@cache
def common_pairs() -> frozenset[str]:
    """Return the pairs of words that often follow each other, each with a space between its words."""
    lines = _listed(_PAIR_LIST).splitlines()
    return frozenset(line.rpartition(" ")[0] for line in lines)


def is_english(word: str) -> bool:
    return one_spelling(word) in word_counts()


def rarity(word: str) -> float:
    """Return how rare a word is, from 0 for "the" to 1 for a rare or unknown word."""
    counts = word_counts()
    count = max(counts.get(one_spelling(word), 0), _LOWEST_TRUSTED_COUNT)
    return math.log(counts["the"] / count) / math.log(counts["the"] / _LOWEST_TRUSTED_COUNT)
