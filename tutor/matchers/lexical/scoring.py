"""Scores one turn against all of a question's targets, each of which limits what the others can claim."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from tutor.matchers.lexical.estimates import (
    NOTHING_SAID,
    THRESHOLD,
    TargetEstimate,
    estimate_from,
    verdict_of,
)
from tutor.matchers.lexical.extraction import FeatureExtractor, Measurement
from tutor.matchers.lexical.question import ParsedQuestion
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.protocol import Verdict

Item = TypeVar("Item")

_SUPPORT_IF_OUTDONE = 0.3
"""A target has at most this support if a rival target accounts for the words that earned it."""
_CONTRADICTION_KEPT_IF_ASIDE = 0.3
"""A target keeps this share of its contradiction if the act is really about another target."""
_CONTRIBUTING_OVERLAP = 0.3
"""An act that speaks of this share of a target's claim shares nearly all of the turn's support for it."""
_LEAST_OWN_SHARE = 0.25
"""A target stands by itself if this share of its wording is met by words that no rival target uses."""


class TurnScorer:
    """A scorer serves one turn. Its methods name a target by its `column`, or index among the targets."""

    def __init__(
        self, extractor: FeatureExtractor, question: ParsedQuestion, acts: Sequence[str], weights: Weights
    ) -> None:
        self.question, self.acts, self.weights = question, acts, weights
        self._extractor = extractor
        self.relevant = extractor.relevant_acts(question, acts)

    def expected(self, by_target: Sequence[Item]) -> list[Item]:
        """Keep those of the items that belong to expectations."""
        targets = zip(by_target, self.question.targets, strict=True)
        return [item for item, target in targets if target.source.kind == "expectation"]

    def verdict(self, estimates: Sequence[TargetEstimate]) -> Verdict:
        expected = self.expected(estimates)
        mistaken = sum(each.met for each in estimates) > sum(each.met for each in expected)
        return "contradictory" if mistaken else verdict_of(expected)

    def measurement(self, column: int) -> Measurement:
        return self._extractor.measure(
            self.question, self.question.targets[column], self.relevant[column].text
        )

    def estimate(self, column: int) -> TargetEstimate:
        """Estimate one target as if there were no others."""
        return estimate_from(self.measurement(column), self.weights)

    def settled(self, estimates: Sequence[TargetEstimate]) -> list[TargetEstimate]:
        """Let one claim earn only one target, and keep a right claim from contradicting the others."""
        return [self._settled(column, estimates) for column in range(len(estimates))]

    def _settled(self, column: int, estimates: Sequence[TargetEstimate]) -> TargetEstimate:
        estimate, own_acts, targets = estimates[column], self.relevant[column], self.question.targets
        rivals = {
            at: other
            for at, other in enumerate(estimates)
            if at != column and own_acts.acts[0] in self.relevant[at].acts
        }
        right = max(
            (other.support for at, other in rivals.items() if targets[at].source.kind == "expectation"),
            default=0,
        )
        stronger = [
            at
            for at, other in rivals.items()
            if other.support > estimate.support
            or (other.objection and self.relevant[at].affinity > own_acts.affinity)
        ]
        if len(targets) > 1:
            estimate = replace(estimate, contradiction=estimate.evident_contradiction, shown=1.0)
        outdone = targets[column].source.kind == "misconception" and right >= estimate.support
        if outdone or (stronger and not self._stands_alone(column, stronger)):
            estimate = estimate.supported(min(estimate.support, _SUPPORT_IF_OUTDONE))
        if not own_acts.is_home or (
            right > THRESHOLD and not (estimate.objection and self._stands_alone(column, stronger))
        ):
            estimate = replace(
                estimate, contradiction=estimate.contradiction * _CONTRADICTION_KEPT_IF_ASIDE, objection=""
            )
        return estimate

    def _stands_alone(self, column: int, rivals: Sequence[int]) -> bool:
        """Tell whether the turn speaks of the target in words that the rival targets do not account for."""
        measured = self.measurement(column)
        taken = {key for at in rivals for key in self.measurement(at).earned}
        own = sum(share for key, share in measured.earned.items() if key not in taken)
        return own >= _LEAST_OWN_SHARE

    def by_act(self, estimates: Sequence[TargetEstimate]) -> list[list[TargetEstimate]]:
        """Return a table of acts by targets. An act shares the target's estimate if it adds to it."""
        rows = [[NOTHING_SAID] * len(estimates) for _ in self.acts]
        for column, (whole, own_acts) in enumerate(zip(estimates, self.relevant, strict=True)):
            for at in own_acts.acts:
                rows[at][column] = whole if len(own_acts.acts) == 1 else self._part(at, column, whole)
        return rows

    def _part(self, at: int, column: int, whole: TargetEstimate) -> TargetEstimate:
        target, is_first = self.question.targets[column], at == self.relevant[column].acts[0]
        parsed = self.question.parse(self.acts[at])
        if whole.objection:
            # The objection may be to another act, and this one right.
            return estimate_from(self._extractor.measure(self.question, target, self.acts[at]), self.weights)
        if is_first:
            return whole
        share = 0.99 if target.overlap(parsed) >= _CONTRIBUTING_OVERLAP else target.overlap(parsed)
        return replace(
            whole.supported(whole.support * share), contradiction=0.0, similarity=whole.similarity * share
        )
