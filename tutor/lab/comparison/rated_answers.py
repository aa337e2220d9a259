"""The rated answers of a study, and which of them may inform a choice about which others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from zlib import crc32

import numpy as np

from tutor.lab.ratings import Ratings
from tutor.lab.resampling import Codes, Draws, FloatArray, Mask, ratio
from tutor.lab.scale import Scale

FOLDS = 5
"""The questions are held out in this many folds.

Leaving out one question at a time would be unfair to a flat curve. Of two thresholds that tie overall, the
other questions always prefer the one that is worse for the question left out.
"""
PARTITIONS = 20
"""The folds are dealt this many times, because the luck of one deal can move a held-out r by .05."""


@dataclass(frozen=True)
class ScaledScores:
    """This is what a rater, the raters together or a contender makes of each answer. A gap is NaN."""

    signal: FloatArray
    """This is the judge's own number, which correlations use."""
    value: FloatArray
    """This is the signal on the raters' scale, and `point` is its rounded position there."""
    point: FloatArray
    label: FloatArray
    """This is the position of a class in `Scale.classes`."""

    @classmethod
    def of_classes(cls, label: FloatArray, scale: Scale) -> "ScaledScores":
        value = scale.value_of(label)
        return cls(value, value, scale.point(value), label)


@dataclass(frozen=True)
class RatedAnswers:
    """This holds the ratings of a study's answers, with their bootstrap resamples and their folds."""

    ratings: Ratings
    tested: Mask
    """Figures are reported on these answers."""
    draws: Draws
    fold: Codes
    training: Draws
    """Sample `fold[i]` holds the answers that may be used to choose a threshold or a scale for answer i."""

    @classmethod
    def in_folds(cls, ratings: Ratings, draws: Draws, texts: Sequence[str], seed: int) -> "RatedAnswers":
        """Deal the questions into folds. An answer's text picks its deal, so row order changes nothing."""
        random = np.random.default_rng(seed)
        folds = np.array([random.permutation(draws.questions) % FOLDS for _ in range(PARTITIONS)])
        outside = folds[:, np.newaxis] != np.arange(FOLDS)[:, np.newaxis]
        training = Draws(draws.question, outside.reshape(PARTITIONS * FOLDS, -1).astype(float))
        hashes = np.array([crc32(text.encode(errors="replace")) for text in texts])
        partition = (hashes + draws.question) % PARTITIONS
        fold = partition * FOLDS + folds[partition, draws.question]
        return cls(ratings, np.ones(len(fold), bool), draws, fold, training)

    @classmethod
    def split(cls, ratings: Ratings, draws: Draws, test: Mask) -> "RatedAnswers":
        """Use a fixed split into training and test answers. `draws` resamples only the test answers."""
        question = np.zeros(len(test), np.intp)
        question[test] = draws.question
        training = Draws(test.astype(np.intp), np.array([[1.0, 0.0]]))
        return cls(ratings, test, replace(draws, question=question), np.zeros_like(question), training)

    def where(self, keep: Mask) -> "RatedAnswers":
        draws, training = self.draws.where(keep), self.training.where(keep)
        return RatedAnswers(self.ratings.where(keep), self.tested[keep], draws, self.fold[keep], training)

    @property
    def scale(self) -> Scale:
        return self.ratings.scale

    @cached_property
    def human(self) -> ScaledScores:
        return self.panel(self.ratings.raters)

    def panel(self, raters: tuple[str, ...]) -> ScaledScores:
        """Return these raters' mean. Their label is the one that most gave, or the higher in a tie."""
        columns = [self.ratings.raters.index(rater) for rater in raters]
        values, labels = self.ratings.values[:, columns], self.ratings.labels[:, columns]
        mean = ratio(np.nansum(values, axis=1), np.isfinite(values).sum(axis=1))
        point = self.scale.point(mean)
        if not self.scale.labels:
            return ScaledScores(mean, mean, point, point)
        votes = np.stack([(labels == label).sum(axis=1) for label in range(len(self.scale.labels))], axis=1)
        winner = votes.shape[1] - 1 - votes[:, ::-1].argmax(axis=1)
        return ScaledScores(mean, mean, point, np.where(np.isnan(mean), np.nan, winner))

    def shared(self, *signals: FloatArray) -> tuple[Mask, Draws]:
        """Return the tested answers that have all of these signals, and their resamples."""
        keep = self.tested & np.isfinite(signals).all(axis=0)
        return keep, self.draws.where(keep)
