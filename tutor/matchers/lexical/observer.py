"""Gather the evidence on one passage and one target. Nothing here is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tutor.lsa.space import Space
from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.context import Context, Goal, Wording
from tutor.matchers.lexical.objections import Objections
from tutor.matchers.lexical.reading import Reading
from tutor.matchers.lexical.word_features import Features, WordVectors, word_features
from tutor.matchers.protocol import Target

REMEMBERED_QUESTIONS = 256
REMEMBERED_OBSERVATIONS = 2048
_LONG_ANSWER = 40
"""Words. A shorter answer to a question with one target is judged whole."""
_BEARS_ON = 0.45
"""The share of the nearest act's affinity that another act needs to be read with it."""
_SHARED = 0.8
"""The share of an act's best affinity at which it also belongs to another target."""


@dataclass(frozen=True, slots=True, eq=False)
class Observation:
    answer: Reading
    wording: Wording
    features: Features
    objections: Objections
    missing: tuple[str, ...]
    earned: dict[str, float]
    """For each root of the answer, the share of the wording that it stands for."""


@dataclass(frozen=True, slots=True)
class Passage:
    """The acts of a turn that bear on one target."""

    acts: list[int]
    """The nearest first."""
    text: str
    affinity: float
    is_home: bool
    """Whether one of them is about this target as much as about any other."""


class Observer:
    def __init__(self, space: Space) -> None:
        self._vectors = WordVectors(space)
        self.context = lru_cache(REMEMBERED_QUESTIONS)(self._new_context)
        self.observe = lru_cache(REMEMBERED_OBSERVATIONS)(self._observe)

    def _new_context(self, question: str, targets: tuple[Target, ...], pending: str) -> Context:
        return Context(question, targets, pending, self._vectors.knows)

    def passages(self, context: Context, acts: Sequence[str]) -> list[Passage]:
        """For each target. Every act is read, but a target is judged only on the acts that speak of it."""
        if (
            len(context.goals) == 1
            and sum(len(act.split()) for act in acts) <= _LONG_ANSWER
            and len(acts) == 1
        ):
            return [Passage([0], acts[0], 1.0, True)]
        readings = [context.read(act) for act in acts]
        affinity = np.array([[goal.overlap(reading) for goal in context.goals] for reading in readings])
        is_home = affinity >= _SHARED * affinity.max(axis=1, keepdims=True)
        whole = len(context.goals) == 1 and sum(len(act.split()) for act in acts) <= _LONG_ANSWER
        passages = []
        for column in range(len(context.goals)):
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
            passages.append(
                Passage(chosen, _joined(acts, chosen), own[best], bool(is_home[chosen, column].any()))
            )
        return passages

    def _observe(self, context: Context, goal: Goal, text: str) -> Observation:
        answer = context.read(text)
        alignments = {each: Alignment(answer, each.reading, goal.asked.keys) for each in goal.wordings}
        wording = goal.wordings[0]
        if len(alignments) > 1:
            wording = max(alignments, key=lambda each: _nearness(alignments[each]))
        alignment = alignments[wording]
        objections = Objections.to(alignment, goal.shown)
        features = word_features(alignment, wording, goal, objections, self._vectors)
        return Observation(answer, wording, features, objections, alignment.missing(), alignment.earned())


def _joined(acts: Sequence[str], chosen: Sequence[int]) -> str:
    texts = [acts[at] for at in sorted(chosen)]
    return " ".join(
        [*(text if text.endswith(tuple(".!?;,:")) else f"{text}," for text in texts[:-1]), texts[-1]]
    )


def _nearness(alignment: Alignment) -> float:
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
    return sum(shares) + pieces / 2
