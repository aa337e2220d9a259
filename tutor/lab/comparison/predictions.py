"""Put a contender's numbers on the raters' scale, using for each answer only what other questions show."""

from dataclasses import dataclass

import numpy as np

from tutor.lab import metrics
from tutor.lab.comparison.rated_answers import RatedAnswers, ScaledScores
from tutor.lab.comparison.results import Contender
from tutor.lab.resampling import Codes, FloatArray, ratio

MEAN_RATING = "the raters' mean"


@dataclass(frozen=True)
class Prediction:
    """This is what one contender makes of each answer, on one measure."""

    contender: Contender
    judgement: ScaledScores

    @property
    def names(self) -> tuple[str, str]:
        """These are the names that a message gives to the two sides of the comparison."""
        return f"the {self.contender.measure} of {self.contender.name}", MEAN_RATING


def scaled(signal: FloatArray, rated: RatedAnswers) -> ScaledScores:
    return scaled_by_fold(signal[np.newaxis], np.zeros(len(rated.training.counts), np.intp), rated)


def scaled_by_fold(signals: FloatArray, choice: Codes, rated: RatedAnswers) -> ScaledScores:
    """Judge each fold's answers by the one of `signals` that was chosen for the fold."""
    signal, value, stretched = np.full((3, len(rated.fold)), np.nan)
    for index in np.unique(choice):
        mine = choice[rated.fold] == index
        lines = _lines(signals[index], rated)
        signal[mine], value[mine], stretched[mine] = signals[index][mine], lines[0][mine], lines[1][mine]
    point = rated.scale.point(stretched)
    return ScaledScores(signal, value.clip(rated.scale.low, rated.scale.high), point, _labels(point, rated))


def majority(rated: RatedAnswers) -> ScaledScores:
    """Give every answer the class that raters gave most often."""
    counts = _class_counts(rated)
    label = np.where(counts.any(axis=1), counts.argmax(axis=1), np.nan)[rated.fold]
    guess = ScaledScores.of_classes(label, rated.scale)
    # Folds can differ in their majority, which would show as a negative correlation that means nothing.
    commonest = rated.scale.class_values[counts.sum(axis=0).argmax()]
    return ScaledScores(np.full(len(label), commonest), guess.value, guess.point, label)


def _lines(signal: FloatArray, rated: RatedAnswers) -> tuple[FloatArray, FloatArray]:
    """Map a signal through the least-squares line, and through the line that gives it the raters' spread.

    The first has the least error, but it stays near the mean and would hardly ever give a low grade.
    """
    known = np.isfinite(signal)
    both = metrics.Moments.of(signal[known], rated.human.value[known], rated.training.where(known))
    # A falling line would turn scores that run against the ratings into good agreement.
    slope = np.nan_to_num(ratio(both.covariance, both.variance_x)).clip(min=0)
    stretch = np.sqrt(np.nan_to_num(ratio(both.variance_y, both.variance_x)))
    centred, mean = signal - both.mean_x[rated.fold], both.mean_y[rated.fold]
    return mean + slope[rated.fold] * centred, mean + stretch[rated.fold] * centred


def _labels(point: FloatArray, rated: RatedAnswers) -> FloatArray:
    """Turn points into classes. Where several classes share a point, take the one that raters gave most."""
    scale = rated.scale
    at_point = scale.point(scale.class_values) == np.arange(scale.points)[:, np.newaxis]
    commonest = (at_point * (1 + _class_counts(rated)[:, np.newaxis])).argmax(axis=2)
    return np.where(np.isnan(point), np.nan, commonest[rated.fold, np.nan_to_num(point).astype(int)])


def _class_counts(rated: RatedAnswers) -> FloatArray:
    return rated.training.tally(rated.human.label.astype(np.intp), len(rated.scale.classes))
