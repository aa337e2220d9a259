"""Fit how far a mark on one answer carries to others."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from tutor.lab.refit.observations import Observed
from tutor.matchers.marks import answer_key
from tutor.matchers.meaning.judgement import judge
from tutor.matchers.meaning.learning import aims, point_of
from tutor.matchers.meaning.likeness import Points
from tutor.matchers.meaning.weights import Floats, Weights

_ANSWERS = 48
"""From each question. More would slow the fit and change little."""
_FEWEST_ANSWERS = 20
_STEPS = 40

Group = tuple[Floats, Floats]
"""One question's kernels, and its answers' residuals."""


def fit_kernel(observed: Sequence[Observed], weights: Weights) -> Floats:
    """The weights of each kind of likeness, then the noise, that make the raters' marks most likely.

    The first row is for the score and is fitted to numeric marks as well. The second is for support.
    """
    by_question: dict[tuple[str, str], dict[str, Observed]] = defaultdict(dict)
    for each in observed:
        by_question[each.set_name, each.example.answer.question.id][answer_key(each.example.answer.text)] = (
            each
        )
    graded: list[Group] = []
    labelled: list[Group] = []
    for answers in (list(each.values())[:_ANSWERS] for each in by_question.values()):
        if len(answers) >= _FEWEST_ANSWERS:
            points = Points([point_of(each.seen, judge(each.seen, weights), weights) for each in answers])
            residuals = np.array([aims(each.example.mark) for each in answers]) - points.estimates
            (labelled if answers[0].example.label else graded).append((points.kernels(points), residuals))
    return np.array([_most_likely(graded or labelled, 0), _most_likely(labelled or graded, 1)])


def _most_likely(groups: Sequence[Group], column: int) -> Floats:
    def cost(logs: Floats) -> tuple[float, Floats]:
        shares = np.exp(logs)
        total, gradient = 0.0, np.zeros_like(shares)
        for kernels, residuals in groups:
            covariance = np.tensordot(shares[:-1], kernels, 1) + shares[-1] * np.eye(len(residuals))
            inverse = np.linalg.inv(covariance)
            solved = inverse @ residuals[:, column]
            total += solved @ residuals[:, column] + np.linalg.slogdet(covariance)[1]
            slack = inverse - np.outer(solved, solved)
            gradient += np.append(np.tensordot(kernels, slack, 2), np.trace(slack))
        return total / len(groups), gradient * shares / len(groups)

    start = np.full(len(groups[0][0]) + 1, np.log(0.01))
    bounds = [(-9.0, 1.0)] * (len(start) - 1) + [(np.log(0.005), 1.0)]
    return np.asarray(np.exp(minimize(cost, start, jac=True, bounds=bounds, options={"maxiter": _STEPS}).x))
