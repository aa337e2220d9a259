"""Latent semantic analysis, as Wiemer-Hastings (1999) used it."""

from collections.abc import Sequence
from functools import lru_cache

from tutor.lsa.space import Space, unit_rows
from tutor.matchers.protocol import Scores
from tutor.matchers.similarity import SimilarityMatcher

_REMEMBERED_QUESTIONS = 512


class Lsa(SimilarityMatcher):
    """This measures the cosine between the weighted sums of two texts' term vectors."""

    threshold = 0.5
    questions_at_once = 32

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        # A dialogue compares every turn with the same wordings, so their vectors are kept.
        self._wording_vectors = lru_cache(_REMEMBERED_QUESTIONS)(lambda each: unit_rows(space.embed(each)))

    def similarity(self, texts: Sequence[str], targets: Sequence[str]) -> Scores:
        return unit_rows(self.space.embed(texts)) @ self._wording_vectors(tuple(targets)).T
