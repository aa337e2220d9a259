"""What texts have in common, by their words alone."""

from collections.abc import Iterable
from functools import lru_cache

from tutor.script.model import Expectation
from tutor.text.pronouns import subject_of
from tutor.text.speech_acts.sentences import sentence_spans
from tutor.text.terms import all_stems, stems

STATING_SHARE = 0.8
"""A sentence with this share of a wording's terms states it."""


@lru_cache(maxsize=4096)
def sentences(text: str) -> tuple[str, ...]:
    return tuple(text[start:end] for start, end in sentence_spans(text))


def share_within(part: str, whole: str) -> float:
    """Return the share of one text's terms that the other has."""
    return len(stems(part) & stems(whole)) / len(stems(part)) if stems(part) else 0.0


def states(text: str, expectation: Expectation, share: float = STATING_SHARE) -> bool:
    """Tell whether a sentence of the text has nearly all the terms of a wording of the expectation."""
    pieces = sentences(text)
    return any(share_within(wording, piece) >= share for wording in expectation.answers for piece in pieces)


def subjects_of(ideas: Iterable[Expectation]) -> frozenset[str]:
    """Return the stems of the things that the ideas' wordings open with."""
    return frozenset().union(*(_subjects_in(each.answers) for each in ideas))


@lru_cache(maxsize=4096)
def _subjects_in(wordings: tuple[str, ...]) -> frozenset[str]:
    return all_stems(map(subject_of, wordings))


def relatedness(one: Expectation, other: Expectation) -> float:
    """Return the share of two expectations' terms that both have."""
    first, second = all_stems(one.answers), all_stems(other.answers)
    return len(first & second) / max(len(first | second), 1)
