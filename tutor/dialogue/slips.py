"""Typing gone wrong: a word that autocorrect changed, or no real words at all."""

import re
from collections.abc import Iterable

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from tutor.dialogue.observation import Slip
from tutor.dialogue.overlap import stems
from tutor.dialogue.short_replies import polarity_of
from tutor.script.model import Question
from tutor.text.english import is_english
from tutor.text.speech_acts import split_acts
from tutor.text.spelling import likely_slip
from tutor.text.terms import terms, tokens

MISSPELT = 58
"""A word this like one of the question's, out of 100, is an attempt at it: "clorofil"."""
GIBBERISH = 0.3
"""A turn with a smaller share of real words than this is gibberish."""


def slip_in(claim: str, question: Question) -> Slip | None:
    wordings = [text for each in question.expectations for text in each.answers]
    found = likely_slip(claim, wordings) if claim else None
    if not found:
        return None
    typed, meant = found
    mended = re.sub(rf"\b{re.escape(typed)}\b", lambda _: meant, claim, flags=re.IGNORECASE)
    return Slip(typed=typed, meant=meant, mended=mended)


def confirms(typed: str, suggestion: str) -> bool:
    """Whether the turn says yes to "did you mean", or gives just the word that was meant."""
    if not suggestion:
        return False
    acts = split_acts(typed)
    agreed = polarity_of(acts) == "yes" and all(act.kind != "assertion" for act in acts)
    rest = stems(typed) - stems("yes meant mean sorry typo autocorrect")
    return agreed or (bool(stems(typed)) and rest <= stems(suggestion))


def is_gibberish(claim: str, question: Question, glossary: Iterable[str]) -> bool:
    words = tokens(claim)
    known = sorted(set(terms(" ".join([*question.documents(), *glossary]))))
    real = sum(
        not word.isalpha()
        or is_english(word)
        or bool(extractOne(word, known, scorer=ratio, score_cutoff=MISSPELT))
        for word in words
    )
    return real < GIBBERISH * len(words)
