"""The operator whose eigenvectors are a matrix's singular vectors, sharpened so they are found sooner."""

import math
from concurrent.futures import Executor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Floats = NDArray[np.float32]

_MAX_DEGREE = 3
_MAX_RANGE = 1e6
"""If the polynomial stretched the wanted eigenvalues further, single precision would lose the smallest."""
_PANEL_ROWS = 16_384
"""This many rows are multiplied at once, so that their product stays in the processor's cache."""
_CELLS_FOR_THREADS = 100_000


class Gram:
    """This is a Chebyshev polynomial of G, which is A A' or A'A, whichever is smaller.

    Its roots lie under the wanted eigenvalues, so it keeps their order and damps all the rest. A degree of
    three halves the basis that Lanczos needs, and the dense work grows with the square of that.
    """

    def __init__(self, matrix: csr_array, dims: int, threads: Executor) -> None:
        tall = upright(matrix)
        self.size: int = tall.shape[1]
        self._map = threads.map if tall.nnz > _CELLS_FOR_THREADS else map
        self._panels = _panels(tall)
        floor, top = _floor(matrix, dims), self._largest_eigenvalue()
        in_range = (d for d in range(2, _MAX_DEGREE + 1) if top <= floor * _MAX_RANGE ** (1 / d))
        self.degree = max(in_range, default=1)
        # G is divided by a unit, to keep its powers within single precision.
        self._unit = np.float32(floor if self.degree > 1 else top)
        self._roots = (1 + np.polynomial.chebyshev.chebpts1(self.degree)) / 2 if self.degree > 1 else [0.0]

    def __matmul__(self, block: Floats) -> Floats:
        for root in self._roots:
            product = self._times(block)
            product /= self._unit
            product -= np.float32(root) * block
            block = product
        return block

    def _times(self, block: Floats) -> Floats:
        """Return G times the block.

        Its parts are added in a fixed order, so threads never change the result.
        """
        parts = iter(self._map(lambda panel: panel[0] @ (panel[1] @ block), self._panels))
        total: Floats = next(parts)
        for part in parts:
            total += part
        return total

    def _largest_eigenvalue(self) -> float:
        """Estimate G's largest eigenvalue by a few steps of the power method."""
        vector = np.ones(self.size, np.float32)
        for _ in range(4):
            vector = self._times(vector / np.linalg.norm(vector))
        return float(np.linalg.norm(vector))


def upright(matrix: csr_array) -> csr_array:
    """Return the matrix or its transpose, whichever has more rows."""
    return matrix if matrix.shape[0] > matrix.shape[1] else matrix.T.tocsr()


def _panels(tall: csr_array) -> list[tuple[csc_array, csc_array]]:
    """Return P' and P for an even number of bands of rows, each with about as many cells.

    SciPy multiplies a block by columns twice as fast as by rows, so both are kept by columns.
    """
    count = 2 * math.ceil(tall.shape[0] / (2 * _PANEL_ROWS))
    inner = np.searchsorted(tall.indptr, np.linspace(0, tall.nnz, count + 1)[1:-1])
    bands = (tall[start:end] for start, end in pairwise([0, *inner, tall.shape[0]]))
    return [(band.T, band.tocsc()) for band in bands]


def _floor(matrix: csr_array, dims: int) -> float:
    """Bound the last wanted eigenvalue from below, since keeping only the heaviest rows raises none."""
    heaviest = matrix[np.argsort(-(matrix.power(2)).sum(axis=1), kind="stable")[: dims + dims // 4 + 16]]
    return 0.98 * float(np.linalg.eigvalsh((heaviest @ heaviest.T).toarray())[-dims])
