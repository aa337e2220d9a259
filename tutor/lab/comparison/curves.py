"""Compatibility at every threshold from one pass of a matcher, and the choice of a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tutor.assessment.result import Assessment
from tutor.lab import metrics
from tutor.lab.comparison.agreement import correlations, why_uncorrelated
from tutor.lab.comparison.predictions import MEAN_RATING, scaled_by_fold
from tutor.lab.comparison.rated_answers import RatedAnswers, ScaledScores
from tutor.lab.comparison.results import Curve, ThresholdPoint
from tutor.lab.resampling import Codes, Draws, FloatArray, Mask

THRESHOLDS = np.arange(5, 100, 5) / 100
EXTRA_THRESHOLDS = {"keyword-weighted": np.arange(2, 40, 2) / 100}
"""The 1999 paper also tried these finer steps for the matcher whose similarities are all small."""
PLATEAU_DROP = 0.02
PLATEAU_WIDTH = 3
"""A plateau is at least this many neighbouring thresholds whose r is within `PLATEAU_DROP` of the peak."""


@dataclass(frozen=True)
class Compatibility:
    """This holds one matcher's Compatibility for every answer at every threshold."""

    matcher: str
    default_threshold: float
    thresholds: FloatArray
    values: FloatArray
    """Rows are thresholds and columns answers. No assertion gives 0, and an omitted answer NaN."""

    @classmethod
    def of(cls, matcher: str, default_threshold: float, assessments: Sequence[Assessment]) -> "Compatibility":
        thresholds = np.union1d(THRESHOLDS, EXTRA_THRESHOLDS.get(matcher, []))
        acts = np.array([len(each.act_support) for each in assessments])
        owner = np.repeat(np.arange(len(acts)), acts)
        support = np.array([value for each in assessments for value in each.act_support])
        matches = np.array([np.bincount(owner, support > cut, len(acts)) for cut in thresholds])
        return cls(matcher, default_threshold, thresholds, matches / np.maximum(acts, 1))

    def held_out(self, rated: RatedAnswers) -> ScaledScores:
        """Return each answer's Compatibility at the threshold that did best on other questions."""
        known = np.isfinite(self.values[0])
        human, training = rated.human.value[known], rated.training.where(known)
        r = np.array([metrics.pearson(each[known], human, training) for each in self.values])
        return scaled_by_fold(self.values, self._steadiest(r.T), rated)

    def curve(self, rated: RatedAnswers) -> Curve:
        as_it_is = replace(rated, draws=Draws.whole(len(rated.tested)))
        r = np.array([correlations(each, rated.human.value, as_it_is)[0] for each in self.values])
        points = [self._point(index, r[index], rated) for index in range(len(r))]
        curve = Curve(matcher=self.matcher, points=points, default_threshold=self.default_threshold)
        if np.isnan(r).all():
            return curve
        peak = int(np.nanargmax(r))
        first, last = _run_around(r >= r[peak] - PLATEAU_DROP, peak)
        floors = sliding_window_view(r, PLATEAU_WIDTH).min(axis=1)
        curve.peak, curve.shape = points[peak], "lone peak"
        if last - first + 1 >= PLATEAU_WIDTH:
            curve.shape, curve.plateau = "plateau", (points[first].threshold, points[last].threshold)
        curve.dependable_r = None if np.isnan(floors).all() else float(np.nanmax(floors))
        curve.recommended_threshold = points[self._steadiest(r[np.newaxis])[0]].threshold
        return curve

    def _point(self, index: int, r: float, rated: RatedAnswers) -> ThresholdPoint:
        if not np.isnan(r):
            return ThresholdPoint(threshold=self.thresholds[index], r=r)
        keep, _ = rated.shared(self.values[index])
        sides = self.values[index][keep], rated.human.value[keep]
        why = why_uncorrelated(*sides, ("Compatibility", MEAN_RATING))
        return ThresholdPoint(threshold=self.thresholds[index], r=None, reason=why)

    def _steadiest(self, r: FloatArray) -> Codes:
        """For each row of r by threshold, pick the one that does best with its two neighbours."""
        padded = np.pad(np.nan_to_num(r), ((0, 0), (1, 1)), mode="edge")
        smooth = np.where(np.isnan(r), -np.inf, sliding_window_view(padded, 3, axis=1).sum(axis=2))
        default = np.abs(self.thresholds - self.default_threshold).argmin()
        return np.where(np.isnan(r).all(axis=1), default, smooth.argmax(axis=1))


def _run_around(near: Mask, peak: int) -> tuple[int, int]:
    first = last = peak
    while first > 0 and near[first - 1]:
        first -= 1
    while last + 1 < len(near) and near[last + 1]:
        last += 1
    return first, last
