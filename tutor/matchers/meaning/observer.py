"""Gather the evidence on one passage and one target. Nothing here is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from tutor.lsa.space import Space
from tutor.matchers.meaning import neural_features
from tutor.matchers.meaning.alignment import Alignment
from tutor.matchers.meaning.context import Context, Goal, Wording
from tutor.matchers.meaning.neural_features import Vector, closeness, sentence
from tutor.matchers.meaning.objections import Objections
from tutor.matchers.meaning.reading import Reading
from tutor.matchers.meaning.word_features import Features, WordVectors, word_features
from tutor.matchers.protocol import Target

if TYPE_CHECKING:
    from tutor.matchers.meaning.neural import Networks

REMEMBERED_QUESTIONS = 256
REMEMBERED_OBSERVATIONS = 2048
_LONG_ANSWER = 40
"""Words. A shorter answer to a question with one target is judged whole."""
_BEARS_ON = 0.45
"""The share of the nearest act's affinity that another act needs to be read with it."""
_SHARED = 0.8
"""The share of an act's best affinity at which it also belongs to another target."""
_WORTH_A_LOOK = 0.4
_NEAREST_TARGETS = 2
_NO_STATE, _NO_EMBEDDING = np.zeros(0, np.float32), np.zeros((2, 0), np.float32)


@dataclass(frozen=True, slots=True, eq=False)
class Observation:
    answer: Reading
    wording: Wording
    features: Features
    objections: Objections
    missing: tuple[str, ...]
    earned: dict[str, float]
    """For each root of the answer, the share of the wording that it stands for."""
    state: Vector
    """In thirds: entailment each way, and the difference of the embeddings. Empty where no model was run."""
    embedding: Vector


@dataclass(frozen=True, slots=True)
class Passage:
    """The acts of a turn that bear on one target."""

    acts: list[int]
    """The nearest first."""
    text: str
    affinity: float
    is_near: bool
    """Whether the target is close enough to them to be worth running the models."""
    is_home: bool
    """Whether one of them is about this target as much as about any other."""


class Observer:
    def __init__(self, space: Space, networks: "Networks | None") -> None:
        self.networks = networks
        self._vectors = WordVectors(space)
        self.context = lru_cache(REMEMBERED_QUESTIONS)(self._new_context)
        self.observe = lru_cache(REMEMBERED_OBSERVATIONS)(self._observe)

    def embedding(self, reading: Reading) -> Vector:
        """Two rows: the mean of its tokens, and their peaks, in which a single word still shows."""
        if not self.networks:
            return _NO_EMBEDDING
        embedded = self.networks.embed(sentence(reading.text))
        peaks = embedded.tokens.max(axis=0, initial=0)
        return np.array([embedded.text, peaks - peaks.mean()])

    def _new_context(self, question: str, targets: tuple[Target, ...], pending: str) -> Context:
        return Context(question, targets, pending, self._vectors.knows)

    def passages(self, context: Context, acts: Sequence[str]) -> list[Passage]:
        """For each target. Every act is read, but a target is judged only on the acts that speak of it."""
        if (
            len(context.goals) == 1
            and sum(len(act.split()) for act in acts) <= _LONG_ANSWER
            and len(acts) == 1
        ):
            return [Passage([0], acts[0], 1.0, True, True)]
        readings = [context.read(act) for act in acts]
        overlap = np.array([[goal.overlap(reading) for goal in context.goals] for reading in readings])
        affinity = overlap + [
            [self._closeness(reading, goal) for goal in context.goals] for reading in readings
        ]
        is_home = affinity >= _SHARED * affinity.max(axis=1, keepdims=True)
        rank = np.argsort(np.argsort(-affinity, axis=1, kind="stable"), axis=1)
        whole = len(context.goals) == 1 and sum(len(act.split()) for act in acts) <= _LONG_ANSWER
        passages = []
        for column, goal in enumerate(context.goals):
            own = affinity[:, column]
            best, *others = np.argsort(-own, kind="stable").tolist()
            chosen = [
                best,
                *(at for at in others if whole or (is_home[at, column] and own[at] >= _BEARS_ON * own[best])),
            ]
            # "But it does not" has no content of its own, and belongs to the act before it.
            chosen += [
                at + 1
                for at in chosen
                if at + 1 < len(acts) and at + 1 not in chosen and len(readings[at + 1].words) < 2
            ]
            is_near = (
                goal.is_cued
                or overlap[best, column] >= _WORTH_A_LOOK
                or rank[best, column] < _NEAREST_TARGETS
            )
            passages.append(
                Passage(
                    chosen,
                    _joined(acts, chosen),
                    own[best],
                    bool(is_near),
                    bool(is_home[chosen, column].any()),
                )
            )
        return passages

    def _closeness(self, reading: Reading, goal: Goal) -> float:
        if not (networks := self.networks):
            return 0.0
        claims = (claim.text for wording in goal.wordings for claim in wording.claims)
        return max([0.0, *(closeness(networks, reading.text, claim) for claim in claims)])

    def _observe(self, context: Context, goal: Goal, text: str, with_models: bool) -> Observation:
        answer = context.read(text)
        networks = self.networks if with_models else None
        alignments = {each: Alignment(answer, each.reading, goal.asked.keys) for each in goal.wordings}
        wording = goal.wordings[0]
        if len(alignments) > 1:
            wording = max(alignments, key=lambda each: _nearness(alignments[each], networks))
        alignment = alignments[wording]
        objections = Objections.to(alignment, goal.shown)
        features = word_features(alignment, wording, goal, objections, self._vectors)
        state, embedding = _NO_STATE, _NO_EMBEDDING
        if networks:
            said = alignment.in_expected_units()
            inferred, state = neural_features.entailment_features(networks, said, wording, goal)
            features |= neural_features.embedding_features(networks, said, wording, goal) | inferred
            embedding = self.embedding(answer)
            expected = networks.embed(sentence(wording.reading.text)).text
            state = np.concatenate([state, embedding[0] - expected])
        return Observation(
            answer, wording, features, objections, alignment.missing(), alignment.earned(), state, embedding
        )


def _joined(acts: Sequence[str], chosen: Sequence[int]) -> str:
    texts = [acts[at] for at in sorted(chosen)]
    return " ".join(
        [*(text if text.endswith(tuple(".!?;,:")) else f"{text}," for text in texts[:-1]), texts[-1]]
    )


def _nearness(alignment: Alignment, networks: "Networks | None") -> float:
    """How much the two texts speak of the same things. An opposite is near too: it must not slip past."""
    answer, wording = alignment.answer, alignment.wording
    if answer.tokens == wording.tokens:
        return float("inf")
    shares = (
        sum(word.weight * max(alignment.met[word], 0.7 * bool(alignment.of[word])) for word in text.words)
        / (sum(word.weight for word in text.words) or 1)
        for text in (answer, wording)
    )
    pieces = len(answer.pieces & wording.pieces) / (len(answer.pieces | wording.pieces) or 1)
    return sum(shares) + pieces / 2 + (2 * closeness(networks, answer.text, wording.text) if networks else 0)
