"""Bring a question's marks to bear on a turn: on each target, and on the answer as a whole."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

import numpy as np

from tutor.matchers.lexical.context import Context
from tutor.matchers.lexical.judgement import THRESHOLD, Judgement
from tutor.matchers.lexical.learning import learnt, point_of
from tutor.matchers.lexical.likeness import Point, point
from tutor.matchers.lexical.observer import Observer
from tutor.matchers.lexical.turn import Turn
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.mark_adapter import Marked, nearest_marks
from tutor.matchers.marks import WORTHLESS
from tutor.matchers.protocol import Case, Verdict
from tutor.text.speech_acts import split_acts

REMEMBERED_MARKS = 6000


class Teacher:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._point = lru_cache(REMEMBERED_MARKS)(self._marked_point)

    def judgement(self, case: Case, turn: Turn, column: int) -> Judgement:
        """Of one target, in the light of any marks on it."""
        marked = nearest_marks(case, case.targets[column].id)
        if not marked:
            return turn.judgement(column)
        judgement = turn.judgement(column)
        if judgement.support == 1:
            return judgement
        answer = point_of(turn.observation(column), judgement, turn.weights)
        score, support = self._learnt(case, turn, column, answer, bool(judgement.objection), marked)
        objection = judgement.objection if support <= THRESHOLD else ""
        return replace(judgement.supported(support), score=score, objection=objection)

    def outcome(self, case: Case, turn: Turn, judgements: Sequence[Judgement]) -> tuple[float, Verdict]:
        """The turn's score and verdict, in the light of any marks on whole answers."""
        verdict = turn.verdict(judgements)
        marked = nearest_marks(case, None)
        if not marked or not turn.expected(judgements):
            return fmean([each.score for each in turn.expected(judgements)] or [0]), verdict
        refused = verdict == "contradictory" and any(each.objection for each in judgements)
        score, support = self._learnt(case, turn, None, self._whole(turn, judgements), refused, marked)
        if support > THRESHOLD:
            return score, "correct"
        if verdict == "contradictory":
            return score, verdict
        return score, "irrelevant" if score < (
            2 * WORTHLESS if verdict == "irrelevant" else WORTHLESS
        ) else "partial"

    def _learnt(
        self,
        case: Case,
        turn: Turn,
        column: int | None,
        answer: Point,
        refused: bool,
        marked: Sequence[Marked],
    ) -> tuple[float, float]:
        contexts = {
            each: self._observer.context(case.question, case.targets, each)
            for each in {each.pending for each in marked}
        }
        known = [
            (self._point(contexts[each.pending], each.text, column, turn.weights), each.value)
            for each in marked
        ]
        return learnt(answer, refused, known, turn.weights.kernel)

    def _marked_point(self, context: Context, text: str, column: int | None, weights: Weights) -> Point:
        acts = [act.text for act in split_acts(text) if act.kind == "assertion"]
        turn = Turn(self._observer, context, acts or [text], weights)
        if column is None:
            return self._whole(
                turn, turn.settled([turn.judgement(each) for each in range(len(context.goals))])
            )
        return point_of(turn.observation(column), turn.judgement(column), weights)

    def _whole(self, turn: Turn, judgements: Sequence[Judgement]) -> Point:
        reading = turn.context.read(" ".join(turn.acts))
        seen = turn.expected([turn.observation(column) for column in range(len(judgements))])
        inputs = np.mean([turn.weights.inputs(each.features) for each in seen], axis=0)
        expected = turn.expected(judgements)
        estimates = fmean(each.score for each in expected), min(each.support for each in expected)
        return point(reading, inputs, estimates)
