"""Fit how far a mark on one answer carries to others."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.optimize import minimize

from tutor.lsa.space import Doubles
from tutor.matchers.marks import answer_key

Item = TypeVar("Item")

_ANSWERS_PER_QUESTION = 100
"""More answers than this would slow the fit and change little."""
_SAMPLE_SIZES = (4, 11, 22)
"""The kernel is fitted with these numbers of marks, so that it suits both few and many."""
FEWEST_ANSWERS = max(_SAMPLE_SIZES)
_MOST_ITERATIONS = 30
_PRIOR_LOG_SHARE = -3.0
_REGULARISATION = 3e-5
"""This says how firmly the logarithm of each share is held to the usual one."""
_LOG_BOUNDS = (-9.0, 2.0)
_NOISE_SHARE = 0.1
_LABELLED_EVERY = 20
"""A few labelled questions join the graded ones for the score, since their raters are stricter."""


@dataclass(frozen=True)
class QuestionResiduals:
    """This holds the answers to one question."""

    is_graded: bool
    kernels: Doubles
    residuals: Doubles


def marked_groups(answers: Iterable[tuple[Hashable, str, Item]]) -> list[list[Item]]:
    """Group the items by question, leaving out repeated answers and questions that have too few."""
    by_question: dict[Hashable, dict[str, Item]] = defaultdict(dict)
    for question, text, item in answers:
        by_question[question][answer_key(text)] = item
    return [
        list(each.values())[:_ANSWERS_PER_QUESTION]
        for each in by_question.values()
        if len(each) >= FEWEST_ANSWERS
    ]


def fit_kernel(groups: Sequence[QuestionResiduals]) -> Doubles:
    """Return the share of each kind of likeness, then of noise, with which marks best foretell each other.

    The first row is for the score and the second for support.
    """
    graded = [each for each in groups if each.is_graded]
    labelled = [each for each in groups if not each.is_graded]
    return np.array(
        [_best_shares(graded + labelled[::_LABELLED_EVERY], 0), _best_shares(labelled or graded, 1)]
    )


def _best_shares(groups: Sequence[QuestionResiduals], column: int) -> Doubles:
    """Fit the shares by least squares on each answer, with the others in its sample marked."""
    samples = [_samples(groups, column, size) for size in _SAMPLE_SIZES]

    def cost(logs: Doubles) -> tuple[float, Doubles]:
        shares = np.exp(logs)
        errors, slopes = zip(*(_left_out_error(shares, *each) for each in samples), strict=True)
        strayed = logs - _PRIOR_LOG_SHARE
        gradient = np.mean(slopes, axis=0) * shares + 2 * _REGULARISATION * strayed
        return np.mean(errors) + _REGULARISATION * strayed @ strayed, gradient

    start = np.full(len(groups[0].kernels), _PRIOR_LOG_SHARE)
    bounds = [_LOG_BOUNDS] * len(start)
    best = minimize(cost, start, jac=True, bounds=bounds, options={"maxiter": _MOST_ITERATIONS})
    return np.append(np.exp(best.x), _NOISE_SHARE)


def _samples(groups: Sequence[QuestionResiduals], column: int, size: int) -> tuple[Doubles, Doubles]:
    """Return an array of kinds of likeness by samples by answers by answers, and those answers' residuals."""
    rng = np.random.default_rng(0)
    drawn = [
        (each, rng.permutation(len(each.residuals))[:size])
        for each in groups
        for _ in range(2 * FEWEST_ANSWERS // size)
    ]
    kernels = np.stack([each.kernels[:, rows[:, None], rows] for each, rows in drawn], axis=1)
    return np.ascontiguousarray(kernels), np.array([each.residuals[rows, column] for each, rows in drawn])


def _left_out_error(shares: Doubles, kernels: Doubles, residuals: Doubles) -> tuple[float, Doubles]:
    """Return the error as a share of that with no marks, and its slope in each share."""
    inverse = np.linalg.inv(np.tensordot(shares, kernels, 1) + _NOISE_SHARE * np.eye(residuals.shape[1]))
    solved, diagonal = np.einsum("hij,hj->hi", inverse, residuals), np.einsum("hii->hi", inverse)
    errors = solved / diagonal
    pull = np.einsum("hij,hj->hi", inverse, errors / diagonal)
    slope = (inverse * (errors**2 / diagonal)[:, None]) @ inverse - pull[:, :, None] * solved[:, None]
    unmarked = (residuals**2).sum()
    return (errors**2).sum() / unmarked, 2 * np.tensordot(kernels, slope, 3) / unmarked
