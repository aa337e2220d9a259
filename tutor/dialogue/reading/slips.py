"""Typing gone wrong: a word that autocorrect changed, or no real words at all."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tutor.dialogue.observation import Slip
from tutor.dialogue.reading.short_replies import polarity_of
from tutor.script.model import Question
from tutor.text.act import Act
from tutor.text.english.conversation import OWNING_A_SLIP
from tutor.text.gibberish import is_gibberish
from tutor.text.spelling import likely_slip
from tutor.text.terms import all_stems, stems, terms


def slip_in(claim: str, question: Question) -> Slip | None:
    """Return a word of the claim that sounds like an expected one, if there is such a word."""
    wordings = [text for each in question.expectations for text in each.answers]
    found = likely_slip(claim, wordings) if claim else None
    if not found:
        return None
    typed, meant = found
    mended = re.sub(rf"\b{re.escape(typed)}\b", lambda _: meant, claim, flags=re.IGNORECASE)
    return Slip(typed=typed, meant=meant, mended=mended)


def confirms(typed: str, acts: Sequence[Act], suggestion: str) -> bool:
    """Tell whether the turn says yes to "did you mean", or gives just the word that was meant."""
    if not suggestion:
        return False
    agreed = polarity_of(acts) == "yes" and all(act.kind != "assertion" for act in acts)
    rest = stems(typed) - all_stems(OWNING_A_SLIP)
    return agreed or (bool(stems(typed)) and rest <= stems(suggestion))


def is_gibberish_on(question: Question, claim: str, glossary: Iterable[str]) -> bool:
    """Tell whether the claim is made of words that neither English nor the course has."""
    return bool(claim) and is_gibberish(claim, _terms_of_subject(question, tuple(glossary)))


@lru_cache(maxsize=2048)
def _terms_of_subject(question: Question, glossary: tuple[str, ...]) -> list[str]:
    return sorted(set(terms(" ".join([*question.documents(), *glossary]))))
