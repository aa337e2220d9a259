"""The `lexical` matcher: judge each target on the acts that bear on it, then the turn."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from tutor.lsa.space import Space
from tutor.matchers.lexical.estimates import NOTHING_SAID, THRESHOLD, TargetEstimate
from tutor.matchers.lexical.extraction import FeatureExtractor
from tutor.matchers.lexical.marks import LexicalMarkAdapter
from tutor.matchers.lexical.objections import REASONS
from tutor.matchers.lexical.scoring import TurnScorer
from tutor.matchers.lexical.weights import Weights, shipped, shipped_folds
from tutor.matchers.marks import fingerprint
from tutor.matchers.protocol import Case, Evidence, Match
from tutor.matchers.versions import rules_version
from tutor.text.pronouns import resolved, subject_of


class Lexical:
    """This matcher judges by words, their order and the course's space. It needs no download."""

    name = "lexical"
    threshold = THRESHOLD

    def __init__(self, space: Space) -> None:
        self._space = space
        self._extractor = FeatureExtractor(space)
        self._adapter = LexicalMarkAdapter(self._extractor)
        self._held_out = False

    def versions(self) -> dict[str, str]:
        return {"space": self._space.id, "weights": shipped()[1], "rules": rules_version()}

    def fitted_on(self, question: str) -> bool:
        """Tell whether the shipped weights have seen answers to a question with this text."""
        return fingerprint(question) in shipped_folds().questions

    def held_out(self) -> Self:
        """Return a copy that judges each question with weights that were fitted without it."""
        twin = copy.copy(self)
        twin._held_out = True
        return twin

    def match(self, cases: Sequence[Case]) -> list[Match]:
        return [self._with_pronoun_read(case, self._match(case)) for case in cases]

    def _with_pronoun_read(self, case: Case, match: Match) -> Match:
        """Judge the turn again with its "it" resolved, and keep that result if it is a contradiction.

        After a claim about RAM, "it keeps files" says that RAM does, however true it is of a disk.
        """
        meant = resolved(case.acts[0].text, subject_of(case.previous)) if len(case.acts) == 1 else ""
        if not meant or case.pending or not _meets_an_expectation(case, match):
            return match
        rematch = self._match(replace(case, text=meant, acts=(replace(case.acts[0], text=meant),)))
        is_wrong = rematch.verdict == "contradictory" and not _meets_an_expectation(case, rematch)
        return rematch if is_wrong else match

    def _weights(self, case: Case) -> Weights:
        wording = next((each for target in case.targets for each in target.wordings), "")
        unseen = shipped_folds().without(case.question, wording) if self._held_out else None
        return unseen or shipped()[0]

    def _match(self, case: Case) -> Match:
        ids = [target.id for target in case.targets]
        if not case.acts or not ids:
            nothing = _evidence([[NOTHING_SAID] * len(ids)] * len(case.acts), (len(case.acts), len(ids)))
            return Match(nothing, score=0.0, verdict="irrelevant" if case.acts else "non_answer")
        question = self._extractor.parsed_question(case.question, case.targets, case.pending)
        turn = TurnScorer(self._extractor, question, [act.text for act in case.acts], self._weights(case))
        estimates = turn.settled([self._adapter.estimate(case, turn, column) for column in range(len(ids))])
        score, verdict = self._adapter.outcome(case, turn, estimates)
        return Match(
            acts=_evidence(turn.by_act(estimates), (len(case.acts), len(ids))),
            turn=_evidence([estimates], (len(ids),)),
            score=score,
            verdict=verdict,
            missing={key: turn.measurement(column).missing for column, key in enumerate(ids)},
            reasons={
                key: REASONS[each.objection]
                for key, each in zip(ids, estimates, strict=True)
                if each.objection
            },
        )


def _meets_an_expectation(case: Case, match: Match) -> bool:
    supports = zip(case.targets, match.acts.support[0], strict=True)
    return any(support > THRESHOLD for target, support in supports if target.kind == "expectation")


def _evidence(rows: Sequence[Sequence[TargetEstimate]], shape: tuple[int, ...]) -> Evidence:
    values = [
        (each.similarity, each.evident_support, each.evident_contradiction, each.confidence)
        for row in rows
        for each in row
    ]
    return Evidence(*(column.reshape(shape) for column in np.array(values).reshape(-1, 4).clip(0, 1).T))
