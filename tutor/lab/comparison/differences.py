"""Whether one contender really beats another: paired differences in r, corrected for their number."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tutor.lab.comparison.agreement import correlations
from tutor.lab.comparison.predictions import Prediction
from tutor.lab.comparison.rated_answers import RatedAnswers
from tutor.lab.comparison.results import Difference, Figure
from tutor.lab.resampling import holm, p_value


def differences(predictions: Sequence[Prediction], rated: RatedAnswers) -> list[Difference]:
    """Test each pair with the same measure, naming the better first. Holm's correction covers them all."""
    found = [
        _difference(first, second, rated)
        for first, second in combinations(predictions, 2)
        if first.contender.measure == second.contender.measure
    ]
    corrected = holm([math.nan if each.p is None else each.p for each in found])
    for each, p in zip(found, corrected, strict=True):
        each.p_holm = None if math.isnan(p) else p
    return found


def _difference(first: Prediction, second: Prediction, rated: RatedAnswers) -> Difference:
    signals = first.judgement.signal, second.judgement.signal
    keep, draws = rated.shared(*signals)
    gain = np.subtract(*(correlations(signal, rated.human.value, rated, keep) for signal in signals))
    if gain[0] < 0:
        first, second, gain = second, first, -gain
    p = p_value(gain, draws.questions)
    return Difference(
        measure=first.contender.measure,
        first=first.contender.name,
        second=second.contender.name,
        difference=Figure.of(gain, draws, "one of the two has no correlation with the ratings"),
        p=None if math.isnan(p) else p,
        p_holm=None,
    )
