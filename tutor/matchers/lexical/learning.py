"""How far the marks on like answers move `lexical`'s estimates, and when they may not."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.judgement import Judgement
from tutor.matchers.lexical.likeness import Point, Points, point
from tutor.matchers.lexical.objections import UPHELD, Objections
from tutor.matchers.lexical.observer import Observation
from tutor.matchers.lexical.reading import Reading
from tutor.matchers.lexical.weights import Floats, Weights
from tutor.matchers.mark_adapter import influences, residuals, shifts
from tutor.matchers.marks import CREDITED, WORTHLESS

_RESEMBLES = 0.45
"""The likeness in letters from which a marked answer is checked for saying the reverse."""
_ENOUGH = 8
"""Behind this many nearer marks, one on the reverse weighs too little to be worth the check."""
_VOUCHES = 0.7
"""The likeness in letters from which a credited answer can overrule an objection."""
_RELATED = 0.3
_FAILING = 0.45


def point_of(seen: Observation, judgement: Judgement, weights: Weights) -> Point:
    estimates = judgement.score, judgement.support
    return point(seen.answer, weights.inputs(seen.features), estimates)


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
    moves = shifts(Points([answer]).kernels(points)[:, 0], solved, kernel)
    # A lenient mark lifts other weak answers, but not those that have nothing to do with it.
    lift = min(max(related / _RELATED, 2 * answer.estimates[0] - 0.5, 0), 1)
    estimates = answer.estimates + np.where(moves > 0, lift * moves, moves)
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
    points = Points([each for each, _ in known])
    errors = residuals([value for _, value in known], points.estimates)
    return points, influences(points.kernels(points), errors, np.array(kernel))


def differ(first: Reading, second: Reading) -> bool:
    """Whether two answers differ in a negation, an opposite, a number, a name or a role."""
    objections = Objections.to(Alignment(first, second))
    return objections.contradict or objections.doubt >= UPHELD
