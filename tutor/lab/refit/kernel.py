"""Fit how far a mark on one answer carries to others."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from tutor.lab.refit.observations import Observed
from tutor.matchers.marks import answer_key
from tutor.matchers.meaning.judgement import judge
from tutor.matchers.meaning.learning import aims, point_of
from tutor.matchers.meaning.likeness import Points
from tutor.matchers.meaning.weights import Floats, Weights

_ANSWERS = 40
"""From each question. More would slow the fit and change little."""
_FEWEST_ANSWERS = 20
_STEPS = 30

_LABELLED_EVERY = 20
"""A few labelled questions join the graded ones for the score, since their raters are stricter."""


@dataclass(frozen=True)
class Group:
    """The answers to one question."""

    fold: int
    is_graded: bool
    kernels: Floats
    residuals: Floats


def question_groups(observed: Sequence[Observed], held_out: Sequence[Weights]) -> list[Group]:
    """Marks must mend the errors on unseen questions, so each is judged by its fold's weights."""
    by_question: dict[tuple[str, str], dict[str, Observed]] = defaultdict(dict)
    for each in observed:
        by_question[each.set_name, each.example.answer.question.id][answer_key(each.example.answer.text)] = (
            each
        )
    groups = []
    for answers in (list(each.values())[:_ANSWERS] for each in by_question.values()):
        if len(answers) >= _FEWEST_ANSWERS:
            first = answers[0].example
            weights = held_out[first.fold]
            points = Points([point_of(each.seen, judge(each.seen, weights), weights) for each in answers])
            residuals = np.array([aims(each.example.mark) for each in answers]) - points.estimates
            groups.append(Group(first.fold, not first.label, points.kernels(points), residuals))
    return groups


def fit_kernel(groups: Sequence[Group]) -> Floats:
    """The share of each kind of likeness, then of noise, that makes the raters' marks most likely.

    The first row is for the score and the second for support.
    """
    graded = [each for each in groups if each.is_graded]
    labelled = [each for each in groups if not each.is_graded]
    return np.array(
        [_most_likely(graded + labelled[::_LABELLED_EVERY], 0), _most_likely(labelled or graded, 1)]
    )


def _most_likely(groups: Sequence[Group], column: int) -> Floats:
    def cost(logs: Floats) -> tuple[float, Floats]:
        shares = np.exp(logs)
        total, gradient = 0.0, np.zeros_like(shares)
        for kernels, residuals in ((each.kernels, each.residuals) for each in groups):
            covariance = np.tensordot(shares[:-1], kernels, 1) + shares[-1] * np.eye(len(residuals))
            inverse = np.linalg.inv(covariance)
            solved = inverse @ residuals[:, column]
            total += solved @ residuals[:, column] + np.linalg.slogdet(covariance)[1]
            slack = inverse - np.outer(solved, solved)
            gradient += np.append(np.tensordot(kernels, slack, 2), np.trace(slack))
        return total / len(groups), gradient * shares / len(groups)

    start = np.full(len(groups[0].kernels) + 1, np.log(0.01))
    bounds = [(-9.0, 1.0)] * (len(start) - 1) + [(np.log(0.005), 1.0)]
    return np.asarray(np.exp(minimize(cost, start, jac=True, bounds=bounds, options={"maxiter": _STEPS}).x))
