"""The figures of agreement between two judges, each with its interval or the reason that it has none."""

import numpy as np

from tutor.lab import metrics
from tutor.lab.comparison.rated_answers import RatedAnswers, ScaledScores
from tutor.lab.comparison.results import Agreement, Figure
from tutor.lab.resampling import Draws, FloatArray, Mask

MIN_ANSWERS = 3
"""A correlation needs this many answers, since any two points lie on a line."""
NOT_SCALED = "there is no other question on which to choose the scale"


def correlations(
    first: FloatArray, second: FloatArray, rated: RatedAnswers, among: Mask | None = None
) -> FloatArray:
    """Return Pearson's r on the data and on each resample, optionally `among` only some answers."""
    keep, draws = rated.shared(first if among is None else np.where(among, first, np.nan), second)
    if keep.sum() < MIN_ANSWERS:
        return np.full(len(draws.counts), np.nan)
    return metrics.pearson(first[keep], second[keep], draws)


def correlation(first: FloatArray, second: FloatArray, names: tuple[str, str], rated: RatedAnswers) -> Figure:
    keep, draws = rated.shared(first, second)
    why = why_uncorrelated(first[keep], second[keep], names)
    return Figure.of(correlations(first, second, rated), draws, why)


def why_uncorrelated(first: FloatArray, second: FloatArray, names: tuple[str, str]) -> str:
    if len(first) < MIN_ANSWERS:
        return f"there are fewer than {MIN_ANSWERS} answers to compare"
    name, values = (names[1], second) if np.allclose(second, second[0]) else (names[0], first)
    return f"{name} is {values[0]:.4g} for every answer, and a constant has no correlation"


def agreement(
    judge: ScaledScores, standard: ScaledScores, names: tuple[str, str], rated: RatedAnswers
) -> Agreement:
    keep, draws = rated.shared(judge.signal, standard.signal)
    why = why_uncorrelated(judge.signal[keep], standard.signal[keep], names)
    figures = dict.fromkeys(Agreement.model_fields.keys() - {"answers"}, Figure(reason=why))
    if keep.sum() >= MIN_ANSWERS:
        figures["pearson"] = correlation(judge.signal, standard.signal, names, rated)
        ranked = metrics.spearman(judge.signal[keep], standard.signal[keep], draws)
        figures["spearman"] = Figure.of(ranked, draws, why)
        figures |= _on_the_scale(judge, standard, rated)
        figures |= _as_labels(judge, standard, rated)
        figures["auc"] = _separation(judge.signal[keep], standard.label[keep], draws, rated)
    return Agreement(answers=int(keep.sum()), **figures)


def _on_the_scale(judge: ScaledScores, standard: ScaledScores, rated: RatedAnswers) -> dict[str, Figure]:
    keep, draws = rated.shared(judge.value, standard.value)
    points = judge.point[keep], standard.point[keep]
    same = "both give every answer the same point" if keep.any() else NOT_SCALED
    adjacent = Figure(reason="any two points of this scale are adjacent")
    if rated.scale.points > 2:
        adjacent = Figure.of(metrics.within(*points, 1, draws), draws, NOT_SCALED)
    return {
        "rmse": Figure.of(metrics.rmse(judge.value[keep], standard.value[keep], draws), draws, NOT_SCALED),
        "kappa": Figure.of(metrics.kappa(*points, draws), draws, same),
        "exact": Figure.of(metrics.within(*points, 0, draws), draws, NOT_SCALED),
        "adjacent": adjacent,
    }


def _as_labels(judge: ScaledScores, standard: ScaledScores, rated: RatedAnswers) -> dict[str, Figure]:
    names = ["f1_weighted", "f1_macro", "f1_three_way", "f1_two_way"]
    if not rated.scale.categorical:
        return dict.fromkeys(names, Figure(reason="the ratings are numbers, not labels"))
    keep, draws = rated.shared(judge.label, standard.label)
    ours, theirs = judge.label[keep].astype(int), standard.label[keep].astype(int)
    values = {
        "f1_weighted": metrics.f1(ours, theirs, "weighted", draws),
        "f1_macro": metrics.f1(ours, theirs, "macro", draws),
    }
    if rated.scale.verdicts:
        classes = np.array(rated.scale.classes)
        two_way = classes == "correct"
        three_way = 2 * two_way + (classes == "contradictory")
        values["f1_three_way"] = metrics.f1(three_way[ours], three_way[theirs], "weighted", draws)
        values["f1_two_way"] = metrics.f1(two_way[ours], two_way[theirs], "weighted", draws)
    figures = dict.fromkeys(names, Figure(reason="the labels are not the five verdicts"))
    return figures | {name: Figure.of(each, draws, NOT_SCALED) for name, each in values.items()}


def _separation(signal: FloatArray, label: FloatArray, draws: Draws, rated: RatedAnswers) -> Figure:
    if not rated.scale.categorical:
        return Figure(reason="the ratings are numbers, not labels")
    classes = rated.scale.classes
    why = f"either all answers or none are rated {classes[-1]}"
    return Figure.of(metrics.auc(signal, label == len(classes) - 1, draws), draws, why)
