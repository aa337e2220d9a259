"""Measures the features of a turn against each target. Nothing here is fitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tutor.lsa.space import Space
from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.objections import Objections
from tutor.matchers.lexical.parsing import ParsedText
from tutor.matchers.lexical.question import ParsedQuestion, ParsedTarget, ParsedWording
from tutor.matchers.lexical.word_features import Features, WordVectors, word_features
from tutor.matchers.protocol import Target

REMEMBERED_QUESTIONS = 256
REMEMBERED_MEASUREMENTS = 2048
_LONGEST_JUDGED_WHOLE = 40
"""An answer of up to this many words is judged whole, if the question has one target."""
_RELEVANT_SHARE = 0.45
"""An act is read with the nearest one if it has this share of that act's affinity to the target."""
_TIED_SHARE = 0.8
"""An act also belongs to any target for which it has this share of its best affinity."""


@dataclass(frozen=True, slots=True, eq=False)
class Measurement:
    answer: ParsedText
    wording: ParsedWording
    features: Features
    objections: Objections
    missing: tuple[str, ...]
    earned: dict[str, float]
    """Each root of the answer stands for this share of the wording."""


@dataclass(frozen=True, slots=True)
class RelevantActs:
    """These are the acts of a turn that bear on one target."""

    acts: list[int]
    """The indices of the acts are in order of affinity, with the nearest first."""
    text: str
    affinity: float
    is_home: bool
    """This is true if one of the acts is about this target as much as about any other."""


class FeatureExtractor:
    def __init__(self, space: Space) -> None:
        self._vectors = WordVectors(space)
        self.parsed_question = lru_cache(REMEMBERED_QUESTIONS)(self._parsed_question)
        self.measure = lru_cache(REMEMBERED_MEASUREMENTS)(self._measure)

    def _parsed_question(self, question: str, targets: tuple[Target, ...], pending: str) -> ParsedQuestion:
        return ParsedQuestion(question, targets, pending, self._vectors.knows)

    def relevant_acts(self, question: ParsedQuestion, acts: Sequence[str]) -> list[RelevantActs]:
        """Choose for each target the acts that speak of it, which are all that it is judged on."""
        whole = len(question.targets) == 1 and sum(len(act.split()) for act in acts) <= _LONGEST_JUDGED_WHOLE
        if whole and len(acts) == 1:
            return [RelevantActs([0], acts[0], 1.0, True)]
        parsed_acts = [question.parse(act) for act in acts]
        affinity = np.array(
            [[target.overlap(parsed) for target in question.targets] for parsed in parsed_acts]
        )
        is_home = affinity >= _TIED_SHARE * affinity.max(axis=1, keepdims=True)
        relevant = []
        for column in range(len(question.targets)):
            own = affinity[:, column]
            best, *others = np.argsort(-own, kind="stable").tolist()
            chosen = [
                best,
                *(
                    at
                    for at in others
                    if whole or (is_home[at, column] and own[at] >= _RELEVANT_SHARE * own[best])
                ),
            ]
            # "But it does not" has no content of its own, and belongs to the act before it.
            chosen += [
                at + 1
                for at in chosen
                if at + 1 < len(acts) and at + 1 not in chosen and len(parsed_acts[at + 1].words) < 2
            ]
            relevant.append(
                RelevantActs(chosen, _joined(acts, chosen), own[best], bool(is_home[chosen, column].any()))
            )
        return relevant

    def _measure(self, question: ParsedQuestion, target: ParsedTarget, text: str) -> Measurement:
        answer = question.parse(text)
        alignments = {each: Alignment(answer, each.parsed, target.asked.keys) for each in target.wordings}
        wording = target.wordings[0]
        if len(alignments) > 1:
            wording = max(alignments, key=lambda each: _nearness(alignments[each]))
        alignment = alignments[wording]
        objections = Objections.to(alignment, target.shown)
        features = word_features(alignment, wording, target, objections, self._vectors)
        return Measurement(answer, wording, features, objections, alignment.missing(), alignment.earned())


def _joined(acts: Sequence[str], chosen: Sequence[int]) -> str:
    texts = [acts[at] for at in sorted(chosen)]
    return " ".join(
        [*(text if text.endswith(tuple(".!?;,:")) else f"{text}," for text in texts[:-1]), texts[-1]]
    )


def _nearness(alignment: Alignment) -> float:
    """Measure how much two texts speak of the same things.

    An opposite counts, so that it cannot slip past.
    """
    answer, wording = alignment.answer, alignment.wording
    if answer.tokens == wording.tokens:
        return float("inf")
    shares = (
        sum(word.weight * max(alignment.met[word], 0.7 * bool(alignment.of[word])) for word in text.words)
        / (sum(word.weight for word in text.words) or 1)
        for text in (answer, wording)
    )
    said, expected = answer.character_ngrams, wording.character_ngrams
    return sum(shares) + len(said & expected) / (len(said | expected) or 1) / 2
