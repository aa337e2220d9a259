"""Bring a question's marks to bear on a turn: on each target, and on the answer as a whole."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

import numpy as np

from tutor.matchers.lexical.estimates import THRESHOLD, TargetEstimate
from tutor.matchers.lexical.extraction import FeatureExtractor
from tutor.matchers.lexical.kernels import AnswerVectors, answer_vectors
from tutor.matchers.lexical.mark_regression import adapted_estimates, vectors_of
from tutor.matchers.lexical.question import ParsedQuestion
from tutor.matchers.lexical.scoring import TurnScorer
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.mark_adapter import Marked, nearest_marks
from tutor.matchers.marks import WORTHLESS_BELOW
from tutor.matchers.protocol import Case, Verdict
from tutor.text.speech_acts import split_acts

REMEMBERED_MARKS = 6000


class LexicalMarkAdapter:
    def __init__(self, extractor: FeatureExtractor) -> None:
        self._extractor = extractor
        self._vectors = lru_cache(REMEMBERED_MARKS)(self._marked_vectors)

    def estimate(self, case: Case, turn: TurnScorer, column: int) -> TargetEstimate:
        """Estimate one target, in the light of any marks on it."""
        marked = nearest_marks(case, case.targets[column].id)
        estimate = turn.estimate(column)
        if not marked or estimate.support == 1:
            return estimate
        answer = vectors_of(turn.measurement(column), estimate, turn.weights)
        score, support = self._adapted(case, turn, column, answer, bool(estimate.objection), marked)
        objection = estimate.objection if support <= THRESHOLD else ""
        return replace(estimate.supported(support), score=score, objection=objection)

    def outcome(
        self, case: Case, turn: TurnScorer, estimates: Sequence[TargetEstimate]
    ) -> tuple[float, Verdict]:
        """Return the turn's score and verdict, in the light of any marks on whole answers."""
        verdict = turn.verdict(estimates)
        marked = nearest_marks(case, None)
        if not marked or not turn.expected(estimates):
            return fmean([each.score for each in turn.expected(estimates)] or [0]), verdict
        refused = verdict == "contradictory" and any(each.objection for each in estimates)
        score, support = self._adapted(case, turn, None, self._whole(turn, estimates), refused, marked)
        if support > THRESHOLD:
            return score, "correct"
        if verdict == "contradictory":
            return score, verdict
        least_partial = 2 * WORTHLESS_BELOW if verdict == "irrelevant" else WORTHLESS_BELOW
        return score, "irrelevant" if score < least_partial else "partial"

    def _adapted(
        self,
        case: Case,
        turn: TurnScorer,
        column: int | None,
        answer: AnswerVectors,
        refused: bool,
        marked: Sequence[Marked],
    ) -> tuple[float, float]:
        questions = {
            each: self._extractor.parsed_question(case.question, case.targets, each)
            for each in {each.pending for each in marked}
        }
        known = [
            (self._vectors(questions[each.pending], each.text, column, turn.weights), each.value)
            for each in marked
        ]
        return adapted_estimates(answer, refused, known, turn.weights.kernel)

    def _marked_vectors(
        self, question: ParsedQuestion, text: str, column: int | None, weights: Weights
    ) -> AnswerVectors:
        acts = [act.text for act in split_acts(text) if act.kind == "assertion"]
        turn = TurnScorer(self._extractor, question, acts or [text], weights)
        if column is None:
            return self._whole(
                turn, turn.settled([turn.estimate(each) for each in range(len(question.targets))])
            )
        return vectors_of(turn.measurement(column), turn.estimate(column), weights)

    def _whole(self, turn: TurnScorer, estimates: Sequence[TargetEstimate]) -> AnswerVectors:
        parsed = turn.question.parse(" ".join(turn.acts))
        measured = turn.expected([turn.measurement(column) for column in range(len(estimates))])
        inputs = np.mean([turn.weights.inputs(each.features) for each in measured], axis=0)
        expected = turn.expected(estimates)
        score, support = fmean(each.score for each in expected), min(each.support for each in expected)
        return answer_vectors(parsed, inputs, (score, support))
