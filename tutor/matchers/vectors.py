"""Latent semantic analysis without the SVD (Wiemer-Hastings, 1999)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from tutor.matchers.protocol import Scores
from tutor.matchers.similarity import SimilarityMatcher

_MAX_CELLS = 8_000_000
"""A text's vector may touch every document, so texts are taken in batches of about this many numbers."""


class Vectors(SimilarityMatcher):
    """This measures the cosine between the sums of two texts' rows of the weighted term matrix."""

    threshold = 0.5

    def similarity(self, texts: Sequence[str], targets: Sequence[str]) -> Scores:
        counts = self.space.counts([*texts, *targets])
        target_vectors = self._unit_vectors(counts[len(texts) :]).T.tocsr()
        cosines = np.zeros((len(texts), len(targets)))
        step = max(1, _MAX_CELLS // max(1, len(self.space.passages)))
        for start in range(0, len(texts), step):
            batch = slice(start, min(start + step, len(texts)))
            cosines[batch] = (self._unit_vectors(counts[batch]) @ target_vectors).toarray()
        return cosines

    def _unit_vectors(self, counts: csr_array) -> csr_array:
        vectors = counts @ self.space.matrix
        cells, sizes = vectors.data.astype(np.float64), np.diff(vectors.indptr)
        lengths = np.sqrt(np.add.reduceat(cells**2, vectors.indptr[:-1][sizes > 0]))
        vectors.data = cells / np.repeat(lengths, sizes[sizes > 0])
        return vectors
