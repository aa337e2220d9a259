import numpy as np
import pytest

from tutor.lab.comparison.curves import THRESHOLDS, Compatibility
from tutor.lab.comparison.rated_answers import RatedAnswers
from tutor.lab.ratings import Ratings
from tutor.lab.resampling import Draws
from tutor.lab.scale import Scale


def curve_with(correlations):
    """A curve whose r at the first thresholds is as given, and undefined at the rest."""
    human, unrelated = np.tile([0.0, 0, 1, 1], 6), np.tile([0.0, 1, 0, 1], 6)
    values = np.zeros((len(THRESHOLDS), 24))
    values[: len(correlations)] = np.reshape(
        [r * human + (1 - r * r) ** 0.5 * unrelated for r in correlations], (-1, 24)
    )
    ratings = Ratings(("rater_1",), Scale(0, 1, 2), human[:, None], human[:, None])
    sample = RatedAnswers.in_folds(ratings, Draws.whole(24), [""] * 24, seed=0)
    return Compatibility("lsa", 0.5, THRESHOLDS, values).curve(sample)


def test_a_flat_top_is_a_plateau():
    curve = curve_with([0.2, 0.47, 0.48, 0.475, 0.3])
    assert (curve.shape, curve.plateau, curve.recommended_threshold) == ("plateau", (0.1, 0.2), 0.15)


def test_a_lone_peak_is_reported_but_not_recommended():
    curve = curve_with([0.2, 0.47, 0.2, 0.4, 0.4, 0.4, 0.2])
    assert (curve.shape, curve.peak.threshold, curve.recommended_threshold) == ("lone peak", 0.1, 0.25)
    assert curve.dependable_r == pytest.approx(0.4)


def test_a_matcher_that_matches_nothing_has_no_curve():
    curve = curve_with([])
    assert (curve.shape, curve.peak, curve.recommended_threshold) == ("undefined", None, None)
    assert "Compatibility is 0 for every answer" in curve.points[0].reason
