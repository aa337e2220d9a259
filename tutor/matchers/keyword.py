"""Keyword matching, with and without term weights (Wiemer-Hastings, 1999)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.matchers.protocol import Scores
from tutor.matchers.similarity import SimilarityMatcher


class Keyword(SimilarityMatcher):
    """This divides the number of terms that two texts share by the number in the one that has more."""

    threshold = 0.3
    questions_at_once = 32

    def similarity(self, texts: Sequence[str], targets: Sequence[str]) -> Scores:
        present = self.space.counts([*texts, *targets])
        present.data = np.ones(present.nnz)
        in_texts, in_targets = present[: len(texts)], present[len(texts) :]
        in_targets.data = self._weights(in_targets.indices)
        sizes = np.maximum(np.diff(present.indptr), 1)
        larger = np.maximum.outer(sizes[: len(texts)], sizes[len(texts) :])
        return np.asarray((in_texts @ in_targets.T).toarray() / larger)

    def _weights(self, rows: NDArray[np.int32]) -> Scores:
        return np.ones(len(rows))


class WeightedKeyword(Keyword):
    """This matches keywords, and counts each shared term for its global weight."""

    threshold = 0.12

    def _weights(self, rows: NDArray[np.int32]) -> Scores:
        return self.space.weights[rows]
