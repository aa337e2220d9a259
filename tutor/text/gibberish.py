"""Tell keys struck at random from words, however badly spelt."""

from collections.abc import Collection

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from tutor.text.english.frequency import is_english
from tutor.text.terms import tokens

MISSPELT_SIMILARITY = 58
"""A word with this similarity to a known one, out of 100, is an attempt at it: "clorofil"."""
LEAST_REAL_SHARE = 0.3
"""A text with a smaller share of real words than this is gibberish."""


def is_gibberish(text: str, known: Collection[str]) -> bool:
    """Tell whether too few words are real. `known` are the subject's own, which no dictionary need have."""
    words = tokens(text)
    real = sum(
        not word.isalpha()
        or is_english(word)
        or bool(extractOne(word, known, scorer=ratio, score_cutoff=MISSPELT_SIMILARITY))
        for word in words
    )
    return real < LEAST_REAL_SHARE * len(words)
