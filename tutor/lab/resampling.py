"""The bootstrap over questions.

Answers to one question are alike, so whole questions are drawn. A resample is only a count for each question,
which lets a metric be computed for all resamples at once from each question's sums.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

FloatArray = NDArray[np.float64]
Codes = NDArray[np.intp]
Mask = NDArray[np.bool_]

MIN_QUESTIONS = 5
"""With fewer questions, there are too few distinct resamples for an interval to mean anything."""
CELLS_AT_ONCE = 250_000
"""This bounds the memory, in resamples times answers, of metrics that rank each resample anew."""


@dataclass(frozen=True)
class Draws:
    """This holds samples of the answers. The first is the data itself, and any others are its resamples."""

    question: Codes
    """This gives the number of each answer's question."""
    counts: FloatArray
    """This says how often each sample (a row) holds each question (a column)."""

    @classmethod
    def whole(cls, answers: int) -> "Draws":
        return cls(np.zeros(answers, np.intp), np.ones((1, 1)))

    @classmethod
    def bootstrap(cls, question: Codes, resamples: int, seed: int) -> "Draws":
        present, question = np.unique(question, return_inverse=True)
        size = len(present)
        drawn = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), resamples)
        return cls(question, np.vstack([np.ones(size), drawn]))

    @property
    def questions(self) -> int:
        return int(np.count_nonzero(np.bincount(self.question)))

    def where(self, keep: Mask) -> "Draws":
        """Keep only some answers, with the same draws of questions so that results stay paired."""
        return Draws(self.question[keep], self.counts)

    def total(self, values: FloatArray | Mask) -> FloatArray:
        """Sum a value of each answer, in each sample."""
        return self.counts @ np.bincount(self.question, values, self.counts.shape[1])

    def means(self, *values: FloatArray | Mask) -> FloatArray:
        """Average each of these values, with a row for each value and a column for each sample."""
        sums = np.array([np.bincount(self.question, each, self.counts.shape[1]) for each in (None, *values)])
        totals = sums @ self.counts.T
        return ratio(totals[1:], totals[0])

    def mean(self, values: FloatArray | Mask) -> FloatArray:
        return np.asarray(self.means(values)[0])

    def tally(self, code: Codes, size: int) -> FloatArray:
        """Count the answers that have each code, with a row for each sample and a column for each code."""
        return np.concatenate(list(self.tallies(code, size)))

    def tallies(self, code: Codes, size: int) -> Iterator[FloatArray]:
        """Yield the rows of `tally` a few at a time, to bound the memory."""
        table = sparse.csr_array((np.ones(len(code)), (code, self.question)), (size, self.counts.shape[1]))
        step = max(1, CELLS_AT_ONCE // max(size, 1))
        for start in range(0, len(self.counts), step):
            yield (table @ self.counts[start : start + step].T).T


def ratio(top: FloatArray, bottom: FloatArray) -> FloatArray:
    """Divide, giving NaN where the divisor is not positive."""
    shape = np.broadcast_shapes(np.shape(top), np.shape(bottom))
    quotient: FloatArray = np.divide(top, bottom, out=np.full(shape, np.nan), where=bottom > 0)
    return quotient


def p_value(difference: FloatArray, questions: int) -> float:
    """Return the two-sided p of a difference over its bootstrap standard error, read as Student's t."""
    from scipy.special import stdtr  # Only comparisons need it, and every server process loads this module.

    resampled = difference[1:][np.isfinite(difference[1:])]
    if len(resampled) < 2 or questions < MIN_QUESTIONS or np.isnan(difference[0]):
        return float("nan")
    error = resampled.std(ddof=1)
    if error < 1e-12:
        return float(abs(difference[0]) < 1e-12)
    return float(2 * stdtr(questions - 1, -abs(difference[0]) / error))


def holm(p_values: Sequence[float]) -> list[float]:
    """Apply Holm's step-down correction. A NaN is no test, so it stays NaN and does not count."""
    values = np.array(p_values, float)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    values[order] = np.minimum(1, np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)))
    return list(map(float, values))
