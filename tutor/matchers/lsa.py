"""Latent semantic analysis, as Wiemer-Hastings (1999) used it."""

from collections.abc import Sequence

from tutor.lsa.space import unit_rows
from tutor.matchers.protocol import Scores
from tutor.matchers.similarity import SimilarityMatcher


class Lsa(SimilarityMatcher):
    """The cosine between the weighted sums of two texts' term vectors."""

    threshold = 0.5
    questions_at_once = 32

    def similarity(self, texts: Sequence[str], targets: Sequence[str]) -> Scores:
        vectors = unit_rows(self.space.embed([*texts, *targets]))
        return vectors[: len(texts)] @ vectors[len(texts) :].T
