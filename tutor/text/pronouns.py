"""What "it" stands for when a student goes on from their last answer."""

import re

from tutor.text.english.answers import LEAD_INS
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import (
    DEMONSTRATIVES,
    FINITE_VERBS,
    PRONOUNS,
    SUBORDINATORS,
    THIRD_PERSON_POSSESSIVES,
    THIRD_PERSON_PRONOUNS,
)

LONGEST_SUBJECT = 3

_LEAD_IN = rf"(?:{any_of(LEAD_INS)}\W+)*"
_OPENING = re.compile(rf"{_LEAD_IN}(.*)", re.IGNORECASE | re.DOTALL)
_POINTING_BACK = THIRD_PERSON_PRONOUNS | THIRD_PERSON_POSSESSIVES | DEMONSTRATIVES | {"theyre"}
_POINTS_BACK = re.compile(rf"{_LEAD_IN}{any_of(_POINTING_BACK)}\b", re.IGNORECASE)
_PRONOUN = re.compile(rf"{_LEAD_IN}it(['’]s)?\b", re.IGNORECASE)


def points_back(claim: str) -> bool:
    """Tell whether a claim opens with a pronoun."""
    return bool(_POINTS_BACK.match(claim))


def subject_of(claim: str) -> str:
    """Return the noun phrase that a claim opens with, if it plainly has one."""
    words = _OPENING.sub(r"\1", claim, count=1).split()[: LONGEST_SUBJECT + 1]
    plain = [word.lower() for word in words]
    verb = next((at for at, word in enumerate(plain) if word in FINITE_VERBS), 0)
    return " ".join(words[:verb]) if (PRONOUNS | SUBORDINATORS).isdisjoint(plain[:verb]) else ""


def resolved(claim: str, subject: str) -> str:
    """Return the claim with the subject in place of its opening "it", or nothing if it has none."""
    pronoun = _PRONOUN.match(claim)
    return f"{subject}{' is' if pronoun[1] else ''}{claim[pronoun.end() :]}" if pronoun and subject else ""
