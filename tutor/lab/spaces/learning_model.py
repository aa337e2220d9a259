"""The paper's model of the learning grid, and the words a day that follow from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares
from scipy.special import ndtr

from tutor.errors import TutorError
from tutor.lab.metrics import pearson
from tutor.lab.spaces.learning_grid import Average, GridCell
from tutor.lsa.build import count_words
from tutor.lsa.space import Doubles, Space

FREQUENCY_BANDS = 37
PARAGRAPHS_READ = 25_000
"""The paper estimates that a child of twelve has read this many paragraphs."""
PARAGRAPHS_A_DAY = 50
_BEST_OF_THREE = 0.846
"""The answer has to beat this, the expected largest of three standard normal distractors."""
_MAX_OFFSET = 30
"""This bounds log b and log c, which grow without end when their factor has no effect."""


@dataclass(frozen=True, slots=True)
class LearningModel:
    """This is the paper's model, z = a log(bT) log(cS), in base-10 logarithms."""

    a: float
    b: float
    c: float
    r: float | None = None
    """This is the correlation of the fitted with the measured cells."""

    def z(self, total: ArrayLike, contexts: ArrayLike) -> Doubles:
        return np.asarray(
            self.a * np.log10(self.b * np.asarray(total)) * np.log10(self.c * np.asarray(contexts))
        )

    def p_correct(self, total: ArrayLike, contexts: ArrayLike) -> Doubles:
        return np.asarray(ndtr(self.z(total, contexts) - _BEST_OF_THREE))


PAPER_MODEL = LearningModel(0.128, 0.076, 31.91, 0.98)


@dataclass(frozen=True, slots=True)
class LearningRate:
    """This holds the words that a reader gains from one more paragraph, and from a day's reading."""

    direct: float
    """This is the gain among the words that are in the paragraph."""
    indirect: float
    """This is the gain among all other words."""
    words_a_day: float


def fit_learning_model(cells: Sequence[GridCell], average: Average = "mean") -> LearningModel:
    """Fit the model by least squares to the cells' average z, at the S that they achieved."""
    if len({cell.total for cell in cells}) < 2 or len({round(cell.achieved, 6) for cell in cells}) < 2:
        raise TutorError("The model cannot be fitted: z was measured at fewer than two values of T or of S.")
    totals, contexts, z = np.array([(cell.total, cell.achieved, cell.z(average)) for cell in cells]).T

    def model(offsets: Doubles) -> LearningModel:
        unscaled = LearningModel(1, float(10 ** offsets[0]), float(10 ** offsets[1]))
        shape = unscaled.z(totals, contexts)
        return replace(unscaled, a=float(shape @ z / (shape @ shape)))

    # An effect that runs the other way lies past a pole, so the search starts on both sides of each.
    fits = [
        least_squares(lambda x: model(x).z(totals, contexts) - z, start, bounds=(-_MAX_OFFSET, _MAX_OFFSET))
        for start in ((0, 1), (-10, 1), (0, -5), (-10, -5))
    ]
    best = model(min(fits, key=lambda fit: fit.cost).x)
    r = float(pearson(best.z(totals, contexts), z)[0])
    return replace(best, r=None if math.isnan(r) else r)


def word_shares(space: Space) -> Doubles:
    """Return for each word of the corpus, term or not, the share of the documents that hold it."""
    documents = [space.passages[number] for number in range(len(space.passages))]
    _, counts = count_words(documents, replace(space.settings, stop_list=False))
    return np.asarray(np.diff(counts.indptr) / len(documents))


def learning_rate(model: LearningModel, shares: Doubles, total: int = PARAGRAPHS_READ) -> LearningRate:
    """Estimate the gain from one paragraph after `total`, over equal bands of log frequency."""
    words, edges = np.histogram(np.log(shares), FREQUENCY_BANDS)
    share = np.histogram(np.log(shares), edges, weights=shares)[0][words > 0] / words[words > 0]
    words, contexts = words[words > 0], share * total
    before = model.p_correct(total, contexts)
    direct = float(words @ (share * (model.p_correct(total + 1, contexts + 1) - before)))
    indirect = float(words @ ((1 - share) * (model.p_correct(total + 1, contexts) - before)))
    return LearningRate(direct, indirect, (direct + indirect) * PARAGRAPHS_A_DAY)
