"""How far the raters agree with each other, and how a contender fares when it is treated as one of them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Literal

import numpy as np

from tutor.lab import metrics
from tutor.lab.comparison.agreement import MIN_ANSWERS, agreement, correlation, correlations
from tutor.lab.comparison.predictions import Prediction
from tutor.lab.comparison.rated_answers import RatedAnswers, ScaledScores
from tutor.lab.comparison.results import Figure, RaterAgreement, RaterPair
from tutor.lab.resampling import FloatArray, ratio
from tutor.progress import Progress

NO_SHARED_ANSWERS = f"no two raters rated the same {MIN_ANSWERS} answers"


class RaterPanel:
    """This holds the raters of a study, compared with each other and with each contender."""

    def __init__(self, rated: RatedAnswers, groups: Mapping[str, tuple[str, ...]]) -> None:
        self._rated = rated
        self._members = groups
        self._raters = {name: rated.panel((name,)) for name in rated.ratings.raters}
        self._groups = {name: rated.panel(members) for name, members in groups.items()}
        given = {name: rated.shared(each.value)[0] for name, each in self._raters.items()}
        self._overlap = {
            pair: int(np.sum(given[pair[0]] & given[pair[1]])) for pair in combinations(given, 2)
        }
        self._pair_r = {
            pair: correlations(self._raters[pair[0]].value, self._raters[pair[1]].value, rated)
            for pair, answers in self._overlap.items()
            if answers >= MIN_ANSWERS
        }
        self._one_rater = self._mean(self._pair_r)
        self._twice_rated = np.isfinite(rated.ratings.values).sum(axis=1) > 1
        self._why = (
            "in every pair of raters, one gave all answers the same rating"
            if self._pair_r
            else NO_SHARED_ANSWERS
        )

    def among_themselves(self, progress: Progress) -> RaterAgreement:
        pairs = []
        for done, names in enumerate(self._pair_r):
            progress("Comparing the raters", done / len(self._pair_r))
            pairs.append(self._pair(self._raters, names))
        level: Literal["interval", "nominal"] = "nominal" if self._rated.scale.verdicts else "interval"
        return RaterAgreement(
            one_rater=self._figure(self._one_rater, self._why),
            alpha=self._alpha(level),
            alpha_level=level,
            pairs=pairs,
            within_groups={name: self._within(members) for name, members in self._members.items()},
            between_groups=[self._pair(self._groups, names) for names in combinations(self._groups, 2)],
        )

    def as_a_rater(self, prediction: Prediction) -> tuple[Figure, Figure]:
        """Return a contender's mean r with a single rater, and that figure minus the raters' own.

        A mean of ratings is smoother than one rating and so easier to predict, which flatters a matcher. Here
        each rater counts once for each pair that they are in, as in the raters' own figure. Both figures
        rest on the answers that the contender scored, which may be easier than the others.
        """
        signal = prediction.judgement.signal
        scored, _ = self._rated.shared(signal)
        if (scored != self._rated.tested).any():
            return RaterPanel(replace(self._rated, tested=scored), {}).as_a_rater(prediction)
        pairs = [pair for pair, r in self._pair_r.items() if not np.isnan(r[0])]
        each = {
            name: correlations(signal, self._raters[name].value, self._rated, self._twice_rated)
            for name in {name for pair in pairs for name in pair}
        }
        mean = self._mean({pair: (each[pair[0]] + each[pair[1]]) / 2 for pair in pairs})
        why = f"{prediction.names[0]} has no correlation with any rater" if pairs else self._why
        return self._figure(mean, why), self._figure(mean - self._one_rater, why)

    def against_groups(self, prediction: Prediction) -> dict[str, Figure]:
        signal, name = prediction.judgement.signal, prediction.names[0]
        return {
            group: correlation(signal, mean.value, (name, f"the mean of {group}"), self._rated)
            for group, mean in self._groups.items()
        }

    def _pair(self, judges: Mapping[str, ScaledScores], names: tuple[str, str]) -> RaterPair:
        figures = agreement(judges[names[0]], judges[names[1]], names, self._rated)
        return RaterPair(first=names[0], second=names[1], **dict(figures))

    def _within(self, members: tuple[str, ...]) -> Figure:
        inside = {pair: r for pair, r in self._pair_r.items() if set(pair) <= set(members)}
        return self._figure(self._mean(inside), "no two raters of the group have a correlation")

    def _alpha(self, level: Literal["interval", "nominal"]) -> Figure:
        ratings, keep = self._rated.ratings, self._rated.tested & self._twice_rated
        given = ratings.labels if level == "nominal" else ratings.values
        draws = self._rated.draws.where(keep)
        why = "all ratings are the same" if keep.any() else "no answer has two ratings"
        return Figure.of(metrics.alpha(given[keep], level, draws), draws, why)

    def _mean(self, by_pair: Mapping[tuple[str, str], FloatArray]) -> FloatArray:
        """Average the pairs, weighted by their shared answers so that a rater of a few cannot swing it."""
        table = np.reshape(list(by_pair.values()), (-1, len(self._rated.draws.counts)))
        weights = np.array([self._overlap[pair] for pair in by_pair], float)
        return ratio(weights @ np.nan_to_num(table), weights @ np.isfinite(table))

    def _figure(self, samples: FloatArray, why: str) -> Figure:
        return Figure.of(samples, self._rated.draws.where(self._rated.tested & self._twice_rated), why)
