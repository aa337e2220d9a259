"""Term weights. A cell is a local function of its count times its term's global weight."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tutor.lsa.settings import Weighting


def global_weights(counts: csr_array, weighting: Weighting) -> NDArray[np.float64]:
    """Weigh each row of a terms-by-documents matrix whose terms are all in two documents or more."""
    terms, documents = counts.shape
    if weighting == "none" or not terms:
        return np.ones(terms)
    cells, starts = counts.data.astype(np.float64), counts.indptr[:-1]
    totals = np.add.reduceat(cells, starts)
    # -sum(p ln p) with p = count / total, rearranged so that no share has to be stored.
    entropy = np.log(totals) - np.add.reduceat(cells * np.log(cells), starts) / totals
    weights: NDArray[np.float64] = 1 / entropy if weighting == "1997" else 1 - entropy / np.log(documents)
    # An evenly spread term weighs exactly nothing; a cosine would magnify its rounding error.
    weights[weights < 1e-12] = 0
    return weights


def weigh(counts: csr_array, cell_weights: NDArray[np.float64], weighting: Weighting) -> csr_array:
    """Return weighted counts, given the global weight for each stored cell."""
    local = counts.data if weighting == "none" else np.log1p(counts.data)
    cells = (local * cell_weights).astype(np.float32)
    return csr_array((cells, counts.indices, counts.indptr), shape=counts.shape)
