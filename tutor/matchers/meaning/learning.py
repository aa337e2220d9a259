"""Learn from an instructor's marks at once: a Gaussian process on how far each mark is from the estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tutor.matchers.marks import CREDITED, WORTHLESS, MarkBook, answer_key
from tutor.matchers.meaning.alignment import Alignment
from tutor.matchers.meaning.judgement import Judgement
from tutor.matchers.meaning.likeness import Point, Points, Traits, hashed, point
from tutor.matchers.meaning.objections import UPHELD, Objections
from tutor.matchers.meaning.observer import Observation
from tutor.matchers.meaning.reading import Reading
from tutor.matchers.meaning.weights import Floats, Weights
from tutor.matchers.protocol import Mark

NEAREST_MARKS = 64
"""An answer learns from this many marks at most, so that its cost does not grow with their number."""
_RESEMBLES = 0.45
"""The likeness in letters from which a marked answer is checked for saying the reverse."""
_ENOUGH = 8
"""Behind this many nearer marks, one on the reverse weighs too little to be worth the check."""
_VOUCHES = 0.7
"""The likeness in letters from which a credited answer can overrule an objection."""
_RELATED = 0.3
_FAILING = 0.45
_SELF_CONTAINED = 5
"""Words. A shorter reply means little without its hint or prompt, so its mark stays there."""


@dataclass(frozen=True, slots=True)
class Marked:
    text: str
    pending: str
    value: float


class Marks:
    """The marks on one expectation, or on whole answers."""

    def __init__(self, marked: Sequence[Marked]) -> None:
        self._marked = marked
        many = len(marked) > NEAREST_MARKS
        self._letters = np.array([_letters(each.text) for each in marked], dtype=float) if many else None

    def nearest(self, text: str, pending: str) -> list[Marked]:
        order = list(range(len(self._marked)))
        if self._letters is not None:
            order = np.argsort(-(self._letters @ _letters(text)).round(6), kind="stable").tolist()
        travels = len(text.split()) >= _SELF_CONTAINED
        usable = (
            each
            for each in map(self._marked.__getitem__, order)
            if answer_key(each.pending) == answer_key(pending)
            or (travels and len(each.text.split()) >= _SELF_CONTAINED)
        )
        return [each for each, _ in zip(usable, range(NEAREST_MARKS), strict=False)]


@lru_cache(maxsize=20_000)
def _letters(text: str) -> Traits:
    line = f" {' '.join(text.lower().split())} "
    return hashed({line[at : at + 4] for at in range(len(line) - 3)})


@lru_cache(maxsize=32)
def marks_by_target(marks: tuple[Mark, ...], sole: str | None) -> dict[str | None, Marks]:
    """Under None are the marks on whole answers. A question's `sole` expectation takes those for its own."""
    grouped: dict[str | None, list[Marked]] = {}
    for text, pending, values in MarkBook(marks).entries():
        by_target = dict(values)
        if sole is not None and None in by_target:
            by_target.setdefault(sole, by_target.pop(None))
        for target, value in by_target.items():
            grouped.setdefault(target, []).append(Marked(text, pending, value))
    return {target: Marks(marked) for target, marked in grouped.items()}


def aims(mark: float) -> tuple[float, float]:
    """The score and the support that a mark asks for."""
    return mark, float(mark > CREDITED)


def point_of(seen: Observation, judgement: Judgement, weights: Weights) -> Point:
    estimates = judgement.score, judgement.support
    entailment = np.split(seen.state, 3)[0]
    return point(seen.answer, seen.embedding, entailment, weights.inputs(seen.features), estimates)


def learnt(
    answer: Point, refused: bool, known: Sequence[tuple[Point, float]], kernel: Floats
) -> tuple[float, float]:
    """The answer's score and support in the light of the marks. `refused` says that an objection stands."""
    kept: list[tuple[Point, float]] = []
    vouched = opposed = related = 0.0
    nearest_first = sorted(
        ((float(answer.views[0] @ each[0].views[0]), each) for each in known), key=lambda each: -each[0]
    )
    for near, (other, value) in nearest_first:
        # Marking "X" says nothing for "not X", however alike they look.
        if near > _RESEMBLES and len(kept) < _ENOUGH and differ(answer.reading, other.reading):
            opposed = max(opposed, near * (value > CREDITED))
        else:
            kept.append((other, value))
            vouched = max(vouched, near * (value > CREDITED))
            related = max(related, answer.relation_to(other) * (value >= WORTHLESS))
    if not kept:
        return answer.estimates
    points, solved = _solved(
        tuple(sorted(kept, key=lambda each: each[0].reading.text)), tuple(map(tuple, kernel))
    )
    shifts = (kernel[:, :-1] @ Points([answer]).kernels(points)[:, 0] * solved).sum(axis=1)
    # A lenient mark lifts other weak answers, but not those that have nothing to do with it.
    lift = min(max(related / _RELATED, 2 * answer.estimates[0] - 0.5, 0), 1)
    estimates = answer.estimates + np.where(shifts > 0, lift * shifts, shifts)
    if (refused or opposed > _VOUCHES) and vouched < max(_VOUCHES, opposed - 0.1):
        # A lenient grader may give such an answer something, but it is not credited and does not pass.
        allowance = _FAILING if opposed <= _VOUCHES and answer.estimates[0] else 0.0
        estimates = np.minimum(estimates, np.maximum(answer.estimates, (allowance, 0.0)))
    score, support = estimates.clip(0, 1).tolist()
    return score, support


@lru_cache(maxsize=16)
def _solved(
    known: tuple[tuple[Point, float], ...], kernel: tuple[tuple[float, ...], ...]
) -> tuple[Points, Floats]:
    points, shares = Points([each for each, _ in known]), np.array(kernel)
    residuals = np.array([aims(value) for _, value in known]) - points.estimates
    noise = shares[:, -1, None, None] * np.eye(len(known))
    covariances = np.tensordot(shares[:, :-1], points.kernels(points), 1) + noise
    return points, np.linalg.solve(covariances, residuals.T[:, :, None])[:, :, 0]


def differ(first: Reading, second: Reading) -> bool:
    """Whether two answers differ in a negation, an opposite, a number, a name or a role."""
    objections = Objections.to(Alignment(first, second))
    return objections.contradict or objections.doubt >= UPHELD
