"""Measures of agreement.

Each returns one value for each sample of `draws`, and NaN where it is undefined. Element 0 is the figure for
the data itself, and without `draws` it is the only one: `pearson(scores, ratings)[0]`.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from tutor.lab.resampling import Codes, Draws, FloatArray, ratio

NO_VARIANCE = 1e-12
"""A variance below this share of the mean square is rounding error."""


class Moments(NamedTuple):
    """This holds the means, variances and covariance of two variables, in each sample."""

    mean_x: FloatArray
    mean_y: FloatArray
    variance_x: FloatArray
    variance_y: FloatArray
    covariance: FloatArray

    @classmethod
    def of(cls, x: FloatArray, y: FloatArray, draws: Draws) -> "Moments":
        mean_x, mean_y, xx, yy, xy = draws.means(x, y, x * x, y * y, x * y)
        return cls(mean_x, mean_y, _spread(xx, mean_x**2), _spread(yy, mean_y**2), xy - mean_x * mean_y)


def pearson(x: ArrayLike, y: ArrayLike, draws: Draws | None = None) -> FloatArray:
    first, second, draws = _paired(x, y, draws)
    if len(first):  # Sums of squares lose their precision far from zero.
        first, second = first - first[0], second - second[0]
    both = Moments.of(first, second, draws)
    return ratio(both.covariance, np.sqrt(both.variance_x * both.variance_y)).clip(-1, 1)


def spearman(x: ArrayLike, y: ArrayLike, draws: Draws | None = None) -> FloatArray:
    """Return Pearson's r between ranks. Ties share their mean rank, and each resample is ranked anew."""
    spread_x, spread_y, together = _rank_sums(*_paired(x, y, draws))
    return ratio(together, np.sqrt(spread_x * spread_y)).clip(-1, 1)


def auc(score: ArrayLike, positive: ArrayLike, draws: Draws | None = None) -> FloatArray:
    """Return the probability that a positive answer outscores a negative one, with a tie counting half."""
    _, spread, together = _rank_sums(*_paired(score, positive, draws))
    # The two classes' ranks lie n / 2 apart, so Mann-Whitney's U follows from the slope of rank on rank.
    return 0.5 + ratio(together, spread) / 2


def rmse(x: ArrayLike, y: ArrayLike, draws: Draws | None = None) -> FloatArray:
    first, second, draws = _paired(x, y, draws)
    return np.sqrt(draws.mean((first - second) ** 2))


def kappa(x: ArrayLike, y: ArrayLike, draws: Draws | None = None) -> FloatArray:
    """Return Cohen's kappa with quadratic weights, for points of an evenly spaced scale."""
    both = Moments.of(*_paired(x, y, draws))
    return ratio(2 * both.covariance, both.variance_x + both.variance_y + (both.mean_x - both.mean_y) ** 2)


def within(x: ArrayLike, y: ArrayLike, points: int, draws: Draws | None = None) -> FloatArray:
    """Return the share of answers at most `points` apart: 0 for exact agreement and 1 for adjacent."""
    first, second, draws = _paired(x, y, draws)
    return draws.mean(np.abs(first - second) <= points)


def confusion(predicted: Codes, human: Codes, size: int, draws: Draws | None = None) -> FloatArray:
    """Count the answers by sample, human label and predicted label. Labels are numbered below `size`."""
    draws = draws or Draws.whole(len(human))
    return draws.tally(human * size + predicted, size * size).reshape(-1, size, size)


def f1(
    predicted: ArrayLike,
    human: ArrayLike,
    average: Literal["weighted", "macro"] = "weighted",
    draws: Draws | None = None,
) -> FloatArray:
    """Average the labels' F1, weighted by how often humans gave each, or alike over all that occur."""
    labels, codes = np.unique(np.concatenate([np.asarray(predicted), np.asarray(human)]), return_inverse=True)
    half = len(codes) // 2
    table = confusion(codes[:half], codes[half:], max(len(labels), 1), draws)
    given = table.sum(axis=2)
    used = given + table.sum(axis=1)
    each = np.nan_to_num(ratio(2 * np.diagonal(table, axis1=1, axis2=2), used))
    weights = given if average == "weighted" else np.sign(used)
    return ratio((each * weights).sum(axis=1), weights.sum(axis=1))


def alpha(
    ratings: FloatArray, level: Literal["interval", "nominal"], draws: Draws | None = None
) -> FloatArray:
    """Return Krippendorff's alpha of answers by raters, with NaN for a missing rating."""
    raters = np.count_nonzero(~np.isnan(ratings), axis=1).astype(float)
    pairable = raters > 1
    draws = (draws or Draws.whole(len(ratings))).where(pairable)
    ratings, raters = ratings[pairable], raters[pairable]
    size = draws.total(raters)
    if level == "interval":
        ratings = ratings - np.nanmin(ratings, initial=np.inf)
        sums, squares = np.nansum(ratings, axis=1), np.nansum(ratings**2, axis=1)
        inside = raters * squares - sums**2
        overall = _spread(size * draws.total(squares), draws.total(sums) ** 2)
    else:
        counts = [(ratings == label).sum(axis=1) for label in np.unique(ratings[~np.isnan(ratings)])]
        inside = raters**2 - sum(count**2 for count in counts)
        overall = size**2 - sum(draws.total(count) ** 2 for count in counts)
    return 1 - ratio((size - 1) * draws.total(inside / (raters - 1)), overall)


def _spread(squares: FloatArray, squared_sum: FloatArray) -> FloatArray:
    difference = squares - squared_sum
    return np.where(difference > NO_VARIANCE * squares, difference, 0.0)


def _paired(x: ArrayLike, y: ArrayLike, draws: Draws | None) -> tuple[FloatArray, FloatArray, Draws]:
    first, second = np.asarray(x, float), np.asarray(y, float)
    return first, second, draws or Draws.whole(len(first))


def _rank_sums(x: FloatArray, y: FloatArray, draws: Draws) -> FloatArray:
    """Return for each sample the sums of squares of x's and y's centred ranks, and of their products."""
    x_values, x_code = np.unique(x, return_inverse=True)
    y_values, y_code = np.unique(y, return_inverse=True)
    base = max(len(y_values), 1)
    pairs, pair_code = np.unique(x_code * base + y_code, return_inverse=True)
    pair_x, pair_y = np.divmod(pairs, base)
    to_x, to_y = _membership(pair_x, len(x_values)), _membership(pair_y, len(y_values))
    parts = []
    for tally in draws.tallies(pair_code, len(pairs)):
        counts = tally.T
        rank_x, spread_x = _centred_ranks(to_x @ counts)
        rank_y, spread_y = _centred_ranks(to_y @ counts)
        together = ((to_y @ (counts * rank_x[pair_x])) * rank_y).sum(axis=0)
        parts.append(np.stack([spread_x, spread_y, together]))
    return np.hstack(parts)


def _membership(code: Codes, size: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(code)), (code, np.arange(len(code)))), (size, len(code)))


def _centred_ranks(counts: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the ranks and their sum of squares, given the count of each sorted value in each sample."""
    ranks = counts.cumsum(axis=0)
    ranks -= (counts + ranks[-1:]) / 2
    return ranks, np.einsum("vs,vs,vs->s", counts, ranks, ranks)
