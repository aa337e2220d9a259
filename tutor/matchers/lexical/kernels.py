"""Measures how similar two answers are, so that a mark on one can inform the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tutor.lsa.space import Doubles
from tutor.matchers.lexical.parsing import ParsedText
from tutor.matchers.mark_adapter import Vector, hashed


@dataclass(frozen=True, slots=True, eq=False)
class AnswerVectors:
    """These are the vectors by which an answer is compared with marked ones."""

    parsed: ParsedText
    views: tuple[Vector, ...]
    """These are unit vectors of its character n-grams, its words and its pairs of words."""
    inputs: Vector
    """These are its standardised features."""
    estimates: tuple[float, float]
    """These are its score and its support, before any mark."""

    def relation_to(self, other: "AnswerVectors") -> float:
        """Return the cosine of their character n-grams or of their words, whichever is higher."""
        return max(float(self.views[at] @ other.views[at]) for at in (0, 1))


def answer_vectors(parsed: ParsedText, inputs: Doubles, estimates: tuple[float, float]) -> AnswerVectors:
    words = [f"{'not ' * word.denied}{word.key}" for word in parsed.words]
    order = map(" ".join, pairwise(["", *words, ""]))
    views = tuple(map(hashed, (parsed.character_ngrams, set(words), order)))
    return AnswerVectors(parsed, views, inputs.astype(np.float32), estimates)


class AnswerMatrix:
    def __init__(self, answers: Sequence[AnswerVectors]) -> None:
        self.views = [
            np.array(view, dtype=float) for view in zip(*(each.views for each in answers), strict=True)
        ]
        self.inputs = np.array([each.inputs for each in answers], dtype=float)
        self.estimates = np.array([each.estimates for each in answers])

    def kernels(self, others: "AnswerMatrix") -> Doubles:
        """Return an array of kernels by these answers by the others.

        The fitted weights say how much each kernel counts.
        """
        cosines = [_products(*pair) for pair in zip(self.views, others.views, strict=True)]
        products = _products(self.inputs, others.inputs)
        distances = (self.inputs**2).sum(axis=1)[:, None] + (others.inputs**2).sum(axis=1) - 2 * products
        distances /= self.inputs.shape[1]
        scores, supports = (np.outer(self.estimates[:, at], others.estimates[:, at]) for at in (0, 1))
        linear = products / self.inputs.shape[1]
        near = [*cosines, *(np.exp(3 * (cosine - 1)) for cosine in cosines), np.exp(-2 * distances)]
        # Graders differ most on weak answers, so a mark on one says most about the others.
        weak = np.outer(1 - self.estimates[:, 0], 1 - others.estimates[:, 0])
        plain = [np.ones_like(weak), linear, *near]
        return np.array([scores, supports, *plain, *(weak * each for each in plain)])


def _products(rows: Doubles, others: Doubles) -> Doubles:
    """Return the dot product of each row with each of the others.

    A matrix product of this size wakes BLAS's threads, which on a busy machine costs far more than it saves.
    """
    return np.asarray((rows[:, None, None, :] @ others[None, :, :, None])[:, :, 0, 0])
