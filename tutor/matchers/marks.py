"""What an instructor's marks say of the very answers that they were given to."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from statistics import fmean

from tutor.matchers.protocol import Mark

CREDITED_ABOVE = 0.65
"""A mark above this credits the answer: two marks for it outvote one against, and 3 out of 5 is partial."""
WORTHLESS_BELOW = 0.2
"""A mark below this gives the answer nothing."""

_SYMBOL = re.compile(r"\b([a-zµμ]{1,2}[A-Z]\w*|M[A-Za-z]?)\b")


@lru_cache(maxsize=50_000)
def answer_key(text: str) -> str:
    """Return a key that ignores spacing, a final stop, and letter case outside symbols such as mM."""
    plain = " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split()).rstrip(".! ")
    pieces = _SYMBOL.split(plain)
    return "".join(
        piece if index % 2 and piece not in ("My", "Me") else piece.lower()
        for index, piece in enumerate(pieces)
    )


def fingerprint(text: str) -> str:
    """Return a hash that recognises a question that a matcher was fitted on, without holding its text."""
    return hashlib.sha256(answer_key(text).encode(errors="replace")).hexdigest()[:12]


Key = tuple[str, str]
Means = Mapping[str | None, float]
"""This is an answer's mean mark for each expectation, and under None its mean mark as a whole."""


@lru_cache(maxsize=32)
def _averaged(marks: tuple[Mark, ...]) -> tuple[dict[Key, Key], dict[Key, Means]]:
    """Return, for each answer in each context: how it was first written, and its mean marks."""
    values: dict[Key, dict[str | None, list[float]]] = defaultdict(lambda: defaultdict(list))
    texts: dict[Key, Key] = {}
    for mark in sorted(marks, key=lambda mark: (mark.answer, mark.pending)):
        key = answer_key(mark.answer), answer_key(mark.pending)
        values[key][mark.expectation].append(mark.value)
        texts.setdefault(key, (mark.answer, mark.pending))
    return texts, {
        key: {expectation: fmean(given) for expectation, given in by_expectation.items()}
        for key, by_expectation in values.items()
    }


class MarkBook:
    """This holds the marks on one question, with conflicting ones averaged."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self._texts, self._means = _averaged(tuple(marks))

    def given(self, answer: str, pending: str) -> Means:
        """Return the marks on this answer in this context."""
        return self._means.get((answer_key(answer), answer_key(pending)), {}) if self._means else {}

    def entries(self) -> list[tuple[str, str, Means]]:
        """Return each marked answer once, with the hint or prompt that it replied to and its marks."""
        return [(*self._texts[key], means) for key, means in self._means.items()]
