"""The rated answers of a study, and which of them may inform a choice about which others."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tutor.lab.ratings import Ratings
from tutor.lab.resampling import Codes, Draws, Floats, Mask, ratio
from tutor.lab.scale import Scale

MAX_FOLDS = 500
"""Up to this many questions, each is left out alone."""


@dataclass(frozen=True)
class Judgement:
    """What a rater, the raters together or a contender makes of each answer. NaN where it says nothing."""

    signal: Floats
    """The judge's own number, which is what gets correlated."""
    value: Floats
    """The same on the raters' scale."""
    point: Floats
    label: Floats
    """The number of one of the scale's classes."""

    @classmethod
    def of_classes(cls, label: Floats, scale: Scale) -> "Judgement":
        value = scale.value_of(label)
        return cls(value, value, scale.point(value), label)


@dataclass(frozen=True)
class Sample:
    ratings: Ratings
    tested: Mask
    """The answers that figures are reported on."""
    draws: Draws
    fold: Codes
    training: Draws
    """Sample `fold[i]` holds the answers that may be used to choose a threshold or a scale for answer i."""

    @classmethod
    def of(cls, ratings: Ratings, question: Codes, test: Mask | None, resamples: int, seed: int) -> "Sample":
        if test is not None:
            drawn = Draws.bootstrap(question[test], resamples, seed)
            number = np.zeros(len(test), np.intp)
            number[test] = drawn.question
            training = Draws(test.astype(np.intp), np.array([[1.0, 0.0]]))
            return cls(ratings, test, replace(drawn, question=number), np.zeros_like(number), training)
        draws = Draws.bootstrap(question, resamples, seed)
        fold = draws.question % MAX_FOLDS
        return cls(ratings, np.ones(len(fold), bool), draws, fold, Draws(fold, 1 - np.eye(fold.max() + 1)))

    def where(self, keep: Mask) -> "Sample":
        draws, training = self.draws.where(keep), self.training.where(keep)
        return Sample(self.ratings.where(keep), self.tested[keep], draws, self.fold[keep], training)

    @property
    def scale(self) -> Scale:
        return self.ratings.scale

    @cached_property
    def human(self) -> Judgement:
        return self.panel(self.ratings.raters)

    def panel(self, raters: tuple[str, ...]) -> Judgement:
        """The mean of these raters. Their label is the one most of them gave, the higher in a tie."""
        columns = [self.ratings.raters.index(rater) for rater in raters]
        values, labels = self.ratings.values[:, columns], self.ratings.labels[:, columns]
        mean = ratio(np.nansum(values, axis=1), np.isfinite(values).sum(axis=1))
        point = self.scale.point(mean)
        if not self.scale.labels:
            return Judgement(mean, mean, point, point)
        votes = np.stack([(labels == label).sum(axis=1) for label in range(len(self.scale.labels))], axis=1)
        winner = votes.shape[1] - 1 - votes[:, ::-1].argmax(axis=1)
        return Judgement(mean, mean, point, np.where(np.isnan(mean), np.nan, winner))

    def shared(self, *signals: Floats) -> tuple[Mask, Draws]:
        """The tested answers that have all of these signals, and the resamples of them."""
        keep = self.tested & np.isfinite(signals).all(axis=0)
        return keep, self.draws.where(keep)
