"""Learn from an instructor's marks at once: a Gaussian process on how far each mark is from the estimate.

Any matcher can use it. The matcher says what it estimated for each marked answer, and how alike answers
are. The adapter chooses the marks that bear on an answer, and says how far they shift its estimates.
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tutor.matchers.marks import CREDITED_ABOVE, MarkBook, answer_key
from tutor.matchers.protocol import Case, Mark, Scores

Vector = NDArray[np.float32]

NEAREST_MARKS = 64
"""An answer learns from this many marks at most, so that its cost does not grow with their number."""
_SELF_CONTAINED_WORDS = 5
"""A shorter reply means little without its hint or prompt, so its mark stays there."""
_HASH_BUCKETS = 512


@dataclass(frozen=True, slots=True)
class Marked:
    text: str
    pending: str
    value: float


def nearest_marks(case: Case, target: str | None) -> list[Marked]:
    """Return the marks on one expectation, or with None on whole answers, that bear most on the case."""
    return mark_finder(case)(target)


def mark_finder(case: Case) -> Callable[[str | None], list[Marked]]:
    """Return a `nearest_marks` for one case, which goes through its marks once for all targets."""
    expectations = [each.id for each in case.targets if each.kind == "expectation"]
    marks = (
        _marks_by_target(case.marks, expectations[0] if len(expectations) == 1 else None)
        if case.marks
        else {}
    )
    return lambda target: marks[target].nearest(case.text, case.pending) if target in marks else []


def residuals(values: Sequence[float], estimates: Scores) -> Scores:
    """Return, for each mark, how far the estimated score and support are from those that it asks for."""
    return np.asarray(np.array([(value, value > CREDITED_ABOVE) for value in values], float) - estimates)


def influences(kernels: Scores, errors: Scores, shares: Scores) -> Scores:
    """Return the weight of each marked answer, in a row for the score and a row for support.

    `kernels` is kinds of likeness by marked answers by marked answers, and `errors` are their residuals.
    `shares` has the same two rows, with a column for each kind of likeness and a last one for noise.
    """
    noise = shares[:, -1, None, None] * np.eye(len(errors))
    covariances = np.tensordot(shares[:, :-1], kernels, 1) + noise
    return np.asarray(np.linalg.solve(covariances, errors.T[:, :, None])[:, :, 0], float)


def shifts(likeness: Scores, weights: Scores, shares: Scores) -> Scores:
    """Return how far the score and support move. `likeness` is kinds of likeness by marked answers."""
    return np.asarray((shares[:, :-1] @ likeness * weights).sum(axis=1))


@lru_cache(maxsize=20_000)
def character_ngrams(text: str) -> Vector:
    return hashed(ngram_set(text))


@lru_cache(maxsize=1024)
def ngram_set(text: str) -> frozenset[str]:
    line = f" {' '.join(text.lower().split())} "
    return frozenset(line[at : at + 4] for at in range(len(line) - 3))


def hashed(items: Iterable[str]) -> Vector:
    """Return a short vector whose products with others are about the cosines of the sets."""
    codes = np.fromiter(map(zlib.crc32, map(str.encode, items)), np.int64)
    return unit(
        np.bincount(codes % _HASH_BUCKETS, weights=(codes >> 20 & 1) * 2 - 1, minlength=_HASH_BUCKETS)
    )


def unit(vector: NDArray[np.number]) -> Vector:
    return (vector / max(float(np.linalg.norm(vector)), 1e-9)).astype(np.float32)


class _Marks:
    """This holds the marks on one expectation, or on whole answers."""

    def __init__(self, marked: Sequence[Marked]) -> None:
        self._marked = marked
        many = len(marked) > NEAREST_MARKS
        self._ngrams = (
            np.array([character_ngrams(each.text) for each in marked], dtype=float) if many else None
        )

    def nearest(self, text: str, pending: str) -> list[Marked]:
        order = list(range(len(self._marked)))
        if self._ngrams is not None:
            order = np.argsort(-(self._ngrams @ character_ngrams(text)).round(6), kind="stable").tolist()
        travels = len(text.split()) >= _SELF_CONTAINED_WORDS
        usable = (
            each
            for each in map(self._marked.__getitem__, order)
            if answer_key(each.pending) == answer_key(pending)
            or (travels and len(each.text.split()) >= _SELF_CONTAINED_WORDS)
        )
        return [each for each, _ in zip(usable, range(NEAREST_MARKS), strict=False)]


@lru_cache(maxsize=32)
def _marks_by_target(marks: tuple[Mark, ...], sole: str | None) -> dict[str | None, _Marks]:
    """Group marks by expectation. Those on whole answers go to the `sole` one, or else under None."""
    grouped: dict[str | None, list[Marked]] = {}
    for text, pending, values in MarkBook(marks).entries():
        by_target = dict(values)
        if sole is not None and None in by_target:
            by_target.setdefault(sole, by_target.pop(None))
        for target, value in by_target.items():
            grouped.setdefault(target, []).append(Marked(text, pending, value))
    return {target: _Marks(marked) for target, marked in grouped.items()}
