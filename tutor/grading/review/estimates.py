"""Judging a question's unmarked answers again after each mark, in milliseconds and with no matcher.

This is Gaussian process classification by Laplace's method (Rasmussen and Williams 2006, sections 3.4.1 and
3.4.2), around the matcher's own log-odds. Its constants were chosen on the development questions of
`benchmarks/review.py`, where character n-grams did as well as sentence embeddings.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit

from tutor.matchers.mark_adapter import character_ngrams
from tutor.matchers.protocol import Scores

SHARED_VARIANCE = 1.5
"""This is the variance, in log-odds, of an instructor's overall strictness beside the matcher's."""
LOCAL_VARIANCE = 4.0
"""This is the variance, in log-odds, of how an instructor differs from the matcher on like answers."""
_KERNEL_DECAY = 2.0
_PROBABILITY_FLOOR = 1e-4
_NEWTON_STEPS = 8


def likeness(texts: Sequence[str], others: Sequence[str]) -> Scores:
    """Return the cosine of the character n-grams of each text with each of the others."""
    if not (texts and others):
        return np.zeros((len(texts), len(others)))
    ours, theirs = (np.array(list(map(character_ngrams, each))) for each in (texts, others))
    return np.asarray(ours @ theirs.T, float)


def credit_after_marks(
    estimates: Scores, beside: Scores, among: Scores, predicted: Scores, right: Scores
) -> Scores:
    """Return the probability that each answer deserves credit, given the marks.

    `estimates` are the matcher's probabilities for the n answers, and `predicted` those for the m marked
    ones. `right` is 1 or 0 for each of these. `beside` is the n by m likeness of the answers to the marked
    ones, and `among` is the m by m likeness of the marked ones.
    With no mark it still draws the probabilities towards a half, since instructors differ from one another.
    """
    prior, known = (
        logit(each.clip(_PROBABILITY_FLOOR, 1 - _PROBABILITY_FLOOR)) for each in (estimates, predicted)
    )
    covariance, across = _covariance(among), _covariance(beside)
    weights, system, curvature = np.zeros(len(right)), np.eye(len(right)), np.zeros(len(right))
    for _ in range(_NEWTON_STEPS):
        shifts = covariance @ weights
        fitted = expit(known + shifts)
        # A floor on the curvature keeps a step from overshooting where the matcher was sure and wrong.
        curvature = np.maximum(fitted * (1 - fitted), np.abs(right - fitted) / 4)
        system = np.eye(len(right)) + curvature[:, None] * covariance
        weights = np.linalg.solve(system, curvature * shifts + right - fitted)
    explained = (across * np.linalg.solve(system, curvature[:, None] * across.T).T).sum(axis=1)
    variance = (SHARED_VARIANCE + LOCAL_VARIANCE - explained).clip(0)
    return np.asarray(expit((prior + across @ weights) / np.sqrt(1 + np.pi * variance / 8)))


def _covariance(cosines: Scores) -> Scores:
    return np.asarray(SHARED_VARIANCE + LOCAL_VARIANCE * np.exp(_KERNEL_DECAY * (cosines - 1)))
