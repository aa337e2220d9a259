"""Reads a remark by its meaning, with a small classifier that is fitted to `remarks.txt` on first use.

Its features are words and pairs of words, after near synonyms are merged and what is negated is marked.
The fit is ridge regression in its dual form, so it has no random part and needs no download.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from tutor.text.english.conversation import ABOUT_THE_DIALOGUE, NEUTRAL_WORDS
from tutor.text.english.data_file import lines_of
from tutor.text.english.grammar import AUXILIARIES, PREPOSITIONS, QUESTION_OPENERS
from tutor.text.speech_acts.forms import intents_fitting, is_personal, merged, with_negation_marked
from tutor.text.speech_acts.phrases import Intent
from tutor.text.speech_acts.words import read_sentence

SUBJECT = "subject"
"""This is the label of an example that only looks like a remark."""
UNKNOWN = "xx"
RIDGE_PENALTY = 0.3
LEAST_SCORE = 0.15
"""A label with a lower score is not trusted, and the words are judged as an answer or a question."""

_MAY_HOLD_AN_ANSWER: frozenset[Intent] = frozenset({"dont_know", "understood", "nothing_more", "objection"})
"""These remarks may have no unknown word, since in "I said voltage" that word is the answer."""


def meant_by(words: Sequence[str]) -> Intent | None:
    """Tell what the student wants by these words, or return None if they are about the subject."""
    plain = merged(words)
    return _read(plain) if _is_conversation(plain) else None


def _is_conversation(words: tuple[str, ...]) -> bool:
    """Tell whether the words may be a remark.

    A word that no remark uses is subject matter, and only a personal remark can have one of those, or two if
    it is long.
    """
    personal = is_personal(words)
    if not personal and words[0] not in QUESTION_OPENERS and ABOUT_THE_DIALOGUE.isdisjoint(words):
        return False
    unknown = len(words) - sum(map(_conversational().__contains__, words))
    return unknown <= personal * min(len(words) // 4, 2)


@lru_cache(maxsize=4096)
def _read(words: tuple[str, ...]) -> Intent | None:
    fitting = intents_fitting(words)
    if not _conversational().issuperset(words):
        fitting -= _MAY_HOLD_AN_ANSWER
    if not fitting:
        return None
    scores = _classifier().scores(_features(words))
    best = max(sorted(fitting), key=scores.__getitem__)
    return best if scores[best] > max(scores[SUBJECT], LEAST_SCORE) else None


def _features(words: Sequence[str]) -> set[str]:
    marked = with_negation_marked([word if word in _conversational() else UNKNOWN for word in words])
    return {*marked, *map(" ".join, pairwise(["^", *marked, "$"]))}


@cache
def _examples() -> list[tuple[str, tuple[str, ...]]]:
    rows = (line.split(": ", 1) for line in lines_of("remarks.txt"))
    return [(label, merged(read_sentence(each).words)) for label, row in rows for each in row.split("|")]


@cache
def _conversational() -> frozenset[str]:
    used = {word for label, words in _examples() if label != SUBJECT for word in words}
    return (AUXILIARIES | PREPOSITIONS | NEUTRAL_WORDS | used) - {UNKNOWN}


@dataclass(frozen=True)
class _RemarkClassifier:
    labels: list[str]
    rarity: dict[str, float]
    weights: dict[str, list[float]]
    """Each feature has one weight for each label."""

    def scores(self, features: set[str]) -> dict[str, float]:
        known = sorted(features & self.rarity.keys())
        length = math.hypot(*(self.rarity[each] for each in known)) or 1.0
        return {
            label: sum(self.weights[each][at] * self.rarity[each] for each in known) / length
            for at, label in enumerate(self.labels)
        }


@cache
def _classifier() -> _RemarkClassifier:
    import numpy as np

    rows = [_features(words) for _, words in _examples()]
    counts = Counter(feature for row in rows for feature in row)
    rarity = {feature: math.log(len(rows) / counts[feature]) for feature in sorted(counts)}
    column = {feature: at for at, feature in enumerate(rarity)}
    table = np.zeros((len(rows), len(column)), np.float32)
    for at, row in enumerate(rows):
        table[at, [column[each] for each in row]] = [rarity[each] for each in row]
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    labels = sorted({label for label, _ in _examples()})
    wanted = np.array([[label == each for each in labels] for label, _ in _examples()], np.float32)
    dual = np.linalg.solve(table @ table.T + RIDGE_PENALTY * np.eye(len(rows), dtype=np.float32), wanted)
    return _RemarkClassifier(labels, rarity, dict(zip(rarity, (table.T @ dual).tolist(), strict=True)))
