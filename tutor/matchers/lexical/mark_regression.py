"""Moves `lexical`'s estimates towards the marks on similar answers, by kernel regression."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tutor.lsa.space import Doubles
from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.estimates import TargetEstimate
from tutor.matchers.lexical.extraction import Measurement
from tutor.matchers.lexical.kernels import AnswerMatrix, AnswerVectors, answer_vectors
from tutor.matchers.lexical.objections import UPHELD_STRENGTH, Objections
from tutor.matchers.lexical.parsing import ParsedText
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.mark_adapter import influences, residuals, shifts
from tutor.matchers.marks import CREDITED_ABOVE, WORTHLESS_BELOW

_CHECKED_SIMILARITY = 0.45
"""From this cosine of character n-grams, a marked answer is checked for saying the reverse."""
_MOST_CHECKED = 8
"""After this many nearer marks, one on the reverse weighs too little to be worth the check."""
_OVERRULING_SIMILARITY = 0.7
"""From this cosine of character n-grams, a credited answer can overrule an objection."""
_FULL_LIFT_SIMILARITY = 0.3
"""From this similarity to an answer that was given some credit, marks raise an estimate in full."""
_HIGHEST_FAILING_SCORE = 0.45
"""Marks on other answers can raise a refused answer's score only this far."""


def vectors_of(measured: Measurement, estimate: TargetEstimate, weights: Weights) -> AnswerVectors:
    estimates = estimate.score, estimate.support
    return answer_vectors(measured.answer, weights.inputs(measured.features), estimates)


def adapted_estimates(
    answer: AnswerVectors, refused: bool, known: Sequence[tuple[AnswerVectors, float]], kernel: Doubles
) -> tuple[float, float]:
    """Return the answer's score and support in the light of the marks.

    `refused` says that an objection stands.
    """
    kept: list[tuple[AnswerVectors, float]] = []
    vouched = opposed = related = 0.0
    nearest_first = sorted(
        ((float(answer.views[0] @ each[0].views[0]), each) for each in known), key=lambda each: -each[0]
    )
    for near, (other, value) in nearest_first:
        # Marking "X" says nothing for "not X", however alike they look.
        if (
            near > _CHECKED_SIMILARITY
            and len(kept) < _MOST_CHECKED
            and _conflict(answer.parsed, other.parsed)
        ):
            opposed = max(opposed, near * (value > CREDITED_ABOVE))
        else:
            kept.append((other, value))
            vouched = max(vouched, near * (value > CREDITED_ABOVE))
            related = max(related, answer.relation_to(other) * (value >= WORTHLESS_BELOW))
    if not kept:
        return answer.estimates
    matrix, solved = _solved(
        tuple(sorted(kept, key=lambda each: each[0].parsed.text)), tuple(map(tuple, kernel))
    )
    moves = shifts(AnswerMatrix([answer]).kernels(matrix)[:, 0], solved, kernel)
    # A lenient mark lifts other weak answers, but not those that have nothing to do with it.
    lift = min(max(related / _FULL_LIFT_SIMILARITY, 2 * answer.estimates[0] - 0.5, 0), 1)
    estimates = answer.estimates + np.where(moves > 0, lift * moves, moves)
    if (refused or opposed > _OVERRULING_SIMILARITY) and vouched < max(_OVERRULING_SIMILARITY, opposed - 0.1):
        # A lenient grader may give such an answer something, but it is not credited and does not pass.
        allowance = (
            _HIGHEST_FAILING_SCORE if opposed <= _OVERRULING_SIMILARITY and answer.estimates[0] else 0.0
        )
        estimates = np.minimum(estimates, np.maximum(answer.estimates, (allowance, 0.0)))
    score, support = estimates.clip(0, 1).tolist()
    return score, support


@lru_cache(maxsize=16)
def _solved(
    known: tuple[tuple[AnswerVectors, float], ...], kernel: tuple[tuple[float, ...], ...]
) -> tuple[AnswerMatrix, Doubles]:
    matrix = AnswerMatrix([each for each, _ in known])
    errors = residuals([value for _, value in known], matrix.estimates)
    return matrix, influences(matrix.kernels(matrix), errors, np.array(kernel))


def _conflict(first: ParsedText, second: ParsedText) -> bool:
    """Tell whether two answers differ in a negation, an opposite, a number, a name or a role."""
    objections = Objections.to(Alignment(first, second))
    return objections.contradict or objections.doubt >= UPHELD_STRENGTH
