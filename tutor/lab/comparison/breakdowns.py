"""Agreement within parts of the data: by question, by answer length and by any column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tutor.lab import metrics
from tutor.lab.comparison.agreement import MIN_ANSWERS, why_uncorrelated
from tutor.lab.comparison.differences import differences
from tutor.lab.comparison.predictions import Prediction
from tutor.lab.comparison.rated_answers import RatedAnswers
from tutor.lab.comparison.results import Breakdown, Figure, Slice
from tutor.lab.resampling import MIN_QUESTIONS, Codes, Draws

LENGTH_LIMITS = (5, 15, 30, 60)
LENGTH_BANDS = ("up to 5 words", "6 to 15 words", "16 to 30 words", "31 to 60 words", "over 60 words")
"""The last band tests the 1999 paper's question of whether the SVD helps more above 60 words."""


def by_length(words: Codes, predictions: Sequence[Prediction], rated: RatedAnswers) -> Breakdown:
    band = np.searchsorted(LENGTH_LIMITS, words)
    breakdown = _breakdown("length", LENGTH_BANDS, band, predictions, rated)
    for part in breakdown.slices:
        inside = rated.tested & (band == LENGTH_BANDS.index(part.value))
        part.differences = differences(predictions, replace(rated, tested=inside))
    return breakdown


def by_value(
    by: str, values: Sequence[str], predictions: Sequence[Prediction], rated: RatedAnswers
) -> Breakdown:
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    names = [value or "(blank)" for value in numbers]
    return _breakdown(by, names, np.array([numbers[value] for value in values]), predictions, rated)


def _breakdown(
    by: str, names: Sequence[str], group: Codes, predictions: Sequence[Prediction], rated: RatedAnswers
) -> Breakdown:
    slices = []
    for number, name in enumerate(names):
        rows = np.flatnonzero(rated.tested & (group == number))
        if len(rows):
            part = Slice(value=name, answers=len(rows), mean_rating=rated.human.value[rows].mean(), r={})
            draws = _draws_of(rows, rated)
            for each in predictions:
                figures = part.r.setdefault(each.contender.measure, {})
                figures[each.contender.name] = _correlation(each, rows, draws, rated)
            slices.append(part)
    return Breakdown(by=by, slices=slices)


def _draws_of(rows: Codes, rated: RatedAnswers) -> Draws:
    present, question = np.unique(rated.draws.question[rows], return_inverse=True)
    samples = None if len(present) >= MIN_QUESTIONS else 1
    return Draws(question, rated.draws.counts[:samples, present])


def _correlation(prediction: Prediction, rows: Codes, draws: Draws, rated: RatedAnswers) -> Figure:
    signal, human = prediction.judgement.signal[rows], rated.human.value[rows]
    known = np.isfinite(signal)
    signal, human, draws = signal[known], human[known], draws.where(known)
    r = metrics.pearson(signal, human, draws) if len(signal) >= MIN_ANSWERS else np.array([np.nan])
    return Figure.of(r, draws, why_uncorrelated(signal, human, prediction.names) if np.isnan(r[0]) else "")
