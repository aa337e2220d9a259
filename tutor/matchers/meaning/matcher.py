"""The `lexical` and `semantic` matchers: judge each target on the acts that bear on it, then the turn."""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from tutor.lsa.space import Space
from tutor.matchers.meaning import models
from tutor.matchers.meaning.judgement import NOTHING_SAID, THRESHOLD, Judgement
from tutor.matchers.meaning.objections import REASONS
from tutor.matchers.meaning.observer import Observer
from tutor.matchers.meaning.teacher import Teacher
from tutor.matchers.meaning.turn import Turn
from tutor.matchers.meaning.weights import Weights, fingerprint, shipped, shipped_folds
from tutor.matchers.protocol import Case, Evidence, Match

if TYPE_CHECKING:
    from tutor.matchers.meaning.neural import Networks


class Lexical:
    """Judges by words, their order and the course's space. It needs no download."""

    name = "lexical"
    threshold = THRESHOLD

    def __init__(self, space: Space) -> None:
        self._space = space
        self._observer = Observer(space, self._networks())
        self._teacher = Teacher(self._observer)
        self._held_out = False

    def _networks(self) -> "Networks | None":
        return None

    def versions(self) -> dict[str, str]:
        return {"space": self._space.id, "weights": shipped(self.name)[1]}

    def fitted_on(self, question: str) -> bool:
        """Whether the shipped weights have seen answers to a question with this text."""
        return fingerprint(question) in shipped_folds(self.name).questions

    def held_out(self) -> Self:
        """A twin that judges each question with weights that were fitted without it."""
        twin = copy.copy(self)
        twin._held_out = True
        return twin

    def match(self, cases: Sequence[Case]) -> list[Match]:
        networks = self._observer.networks
        return networks.map(self._match, cases) if networks else [self._match(case) for case in cases]

    def _weights(self, name: str, case: Case) -> Weights:
        wording = next((each for target in case.targets for each in target.wordings), "")
        unseen = shipped_folds(name).without(case.question, wording) if self._held_out else None
        return unseen or shipped(name)[0]

    def _match(self, case: Case) -> Match:
        ids = [target.id for target in case.targets]
        if not case.acts or not ids:
            nothing = _evidence([[NOTHING_SAID] * len(ids)] * len(case.acts), (len(case.acts), len(ids)))
            return Match(nothing, score=0.0, verdict="irrelevant" if case.acts else "non_answer")
        context = self._observer.context(case.question, case.targets, case.pending)
        weights = self._weights(self.name, case), self._weights(Lexical.name, case)
        turn = Turn(self._observer, context, [act.text for act in case.acts], *weights)
        judgements = turn.settled([self._teacher.judgement(case, turn, column) for column in range(len(ids))])
        score, verdict = self._teacher.outcome(case, turn, judgements)
        return Match(
            acts=_evidence(turn.by_act(judgements), (len(case.acts), len(ids))),
            turn=_evidence([judgements], (len(ids),)),
            score=score,
            verdict=verdict,
            missing={key: turn.observation(column).missing for column, key in enumerate(ids)},
            reasons={
                key: REASONS[each.objection]
                for key, each in zip(ids, judgements, strict=True)
                if each.objection
            },
        )


class Semantic(Lexical):
    """Adds sentence embeddings and entailment, from two small models that run on the CPU."""

    name = "semantic"

    def _networks(self) -> "Networks":
        from tutor.matchers.meaning.neural import shared_networks

        return shared_networks()

    def versions(self) -> dict[str, str]:
        return {
            **super().versions(),
            "lexical weights": shipped(Lexical.name)[1],
            "embedding": models.EMBEDDING.version,
            "entailment": models.ENTAILMENT.version,
        }


def _evidence(rows: Sequence[Sequence[Judgement]], shape: tuple[int, ...]) -> Evidence:
    values = [
        (each.similarity, each.support, each.evident_contradiction, each.confidence)
        for row in rows
        for each in row
    ]
    return Evidence(*(column.reshape(shape) for column in np.array(values).reshape(-1, 4).clip(0, 1).T))
