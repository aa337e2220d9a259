"""Decide whether the ratings bear out a matcher well enough for its best threshold to be suggested.

Every curve has a highest point, even when the matcher's scores are noise or fall as the ratings rise.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist

from tutor.lab.comparison.results import SIGNIFICANCE_LEVEL, ContenderResult, Curve


def with_sound_suggestions(curves: Sequence[Curve], results: Sequence[ContenderResult]) -> list[Curve]:
    """Return the curves, with each threshold that the ratings do not support replaced by the reason."""
    by_key = {(each.name, each.measure): each for each in results}
    checked = []
    for curve in curves:
        reason = _objection(curve, by_key[curve.matcher, "score"], by_key[curve.matcher, "compatibility"])
        withdrawn = {"recommended_threshold": None, "no_threshold_reason": reason}
        checked.append(curve.model_copy(update=withdrawn) if reason else curve)
    return checked


def _objection(curve: Curve, score: ContenderResult, compatibility: ContenderResult) -> str | None:
    if not score.answers:
        return "it was trained on all of these questions"
    chosen = next((each for each in curve.points if each.threshold == curve.recommended_threshold), None)
    if chosen is None or chosen.r is None:
        return curve.no_threshold_reason or curve.points[0].reason
    if score.pearson.is_clearly_negative:
        return "its scores fall as the ratings rise"
    if score.pearson.rank <= 0 or score.pearson.includes_zero:
        return "its scores do not clearly rise with the ratings"
    if chosen.r < _least_significant_r(compatibility.answers, len(curve.points)):
        return "even its best threshold follows the ratings no better than chance could"
    if compatibility.pearson.low is not None and compatibility.pearson.low <= 0:
        return "a threshold chosen on some answers does not clearly hold for the others"
    return None


def _least_significant_r(answers: int, thresholds: int) -> float:
    """Return the r that the best of this many thresholds seldom reaches by chance.

    This is a one-sided test of Fisher's z with Bonferroni's correction. It needs no bootstrap, so it also
    guards a study with too few questions for intervals.
    """
    if answers <= 3:
        return math.inf
    return math.tanh(NormalDist().inv_cdf(1 - SIGNIFICANCE_LEVEL / thresholds) / math.sqrt(answers - 3))
