"""One turn against all of a question's targets, each of which limits what the others can claim."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from tutor.matchers.lexical.context import Context
from tutor.matchers.lexical.judgement import NOTHING_SAID, THRESHOLD, Judgement, judge, verdict_of
from tutor.matchers.lexical.observer import Observation, Observer
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.protocol import Verdict

Item = TypeVar("Item")

_OUTDONE = 0.3
"""The most support for a target whose words a rival target accounts for."""
_CONTRIBUTES = 0.3
_OWN_WORDS = 0.25


class Turn:
    """Targets are named by their position among the context's goals."""

    def __init__(self, observer: Observer, context: Context, acts: Sequence[str], weights: Weights) -> None:
        self.context, self.acts, self.weights = context, acts, weights
        self._observer = observer
        self.passages = observer.passages(context, acts)

    def expected(self, by_target: Sequence[Item]) -> list[Item]:
        """Those of the items that belong to expectations."""
        goals = zip(by_target, self.context.goals, strict=True)
        return [item for item, goal in goals if goal.target.kind == "expectation"]

    def verdict(self, judgements: Sequence[Judgement]) -> Verdict:
        expected = self.expected(judgements)
        mistaken = sum(each.met for each in judgements) > sum(each.met for each in expected)
        return "contradictory" if mistaken else verdict_of(expected)

    def observation(self, column: int) -> Observation:
        return self._observer.observe(self.context, self.context.goals[column], self.passages[column].text)

    def judgement(self, column: int) -> Judgement:
        """Of one target, as if there were no others."""
        return judge(self.observation(column), self.weights)

    def settled(self, judgements: Sequence[Judgement]) -> list[Judgement]:
        """One claim earns one target, and a right claim is not held against the others."""
        return [self._settled(column, judgements) for column in range(len(judgements))]

    def _settled(self, column: int, judgements: Sequence[Judgement]) -> Judgement:
        judgement, passage, goals = judgements[column], self.passages[column], self.context.goals
        rivals = {
            at: other
            for at, other in enumerate(judgements)
            if at != column and passage.acts[0] in self.passages[at].acts
        }
        right = max(
            (other.support for at, other in rivals.items() if goals[at].target.kind == "expectation"),
            default=0,
        )
        stronger = [
            at
            for at, other in rivals.items()
            if other.support > judgement.support
            or (other.objection and self.passages[at].affinity > passage.affinity)
        ]
        if len(goals) > 1:
            judgement = replace(judgement, contradiction=judgement.evident_contradiction, shown=1.0)
        outdone = goals[column].target.kind == "misconception" and right >= judgement.support
        if outdone or (stronger and not self._stands_alone(column, stronger)):
            judgement = judgement.supported(min(judgement.support, _OUTDONE))
        if not passage.is_home or (
            right > THRESHOLD and not (judgement.objection and self._stands_alone(column, stronger))
        ):
            judgement = replace(judgement, contradiction=judgement.contradiction * _OUTDONE, objection="")
        return judgement

    def _stands_alone(self, column: int, rivals: Sequence[int]) -> bool:
        """Whether the turn speaks of the target in words that the rival targets do not account for."""
        seen = self.observation(column)
        taken = {key for at in rivals for key in self.observation(at).earned}
        own = sum(share for key, share in seen.earned.items() if key not in taken)
        return own >= _OWN_WORDS

    def by_act(self, judgements: Sequence[Judgement]) -> list[list[Judgement]]:
        """Acts by targets. An act has its passage's judgement, if it adds to it."""
        rows = [[NOTHING_SAID] * len(judgements) for _ in self.acts]
        for column, (whole, passage) in enumerate(zip(judgements, self.passages, strict=True)):
            for at in passage.acts:
                rows[at][column] = whole if len(passage.acts) == 1 else self._part(at, column, whole)
        return rows

    def _part(self, at: int, column: int, whole: Judgement) -> Judgement:
        goal, is_first = self.context.goals[column], at == self.passages[column].acts[0]
        reading = self.context.read(self.acts[at])
        if whole.objection:
            # The objection may be to another act, and this one right.
            return judge(self._observer.observe(self.context, goal, self.acts[at]), self.weights)
        if is_first:
            return whole
        share = 0.99 if goal.overlap(reading) >= _CONTRIBUTES else goal.overlap(reading)
        return replace(
            whole.supported(whole.support * share), contradiction=0.0, similarity=whole.similarity * share
        )
