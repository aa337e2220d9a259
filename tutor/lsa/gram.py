"""The operator whose eigenvectors are a matrix's singular vectors, sharpened so they are found sooner."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Floats = NDArray[np.float32]

_MAX_DEGREE = 3
_MAX_RANGE = 1e6
"""How far the polynomial may stretch the wanted eigenvalues before single precision loses the smallest."""


@dataclass(frozen=True)
class Gram:
    """A Chebyshev polynomial of G = wide @ tall, which is A A' or A'A, whichever is smaller.

    Its roots lie under the wanted eigenvalues, so it keeps their order and damps all the rest. A degree of
    three halves the basis that Lanczos needs, and the dense work grows with the square of that.
    """

    wide: csc_array
    tall: csc_array
    roots: Floats
    unit: np.float32
    """G is divided by this, to keep its powers within single precision."""

    @classmethod
    def of(cls, matrix: csr_array, dims: int) -> "Gram":
        # SciPy multiplies a block by columns twice as fast as by rows, so both factors are kept by columns.
        wide, tall = matrix.tocsc(), matrix.T
        if matrix.shape[0] > matrix.shape[1]:
            wide, tall = tall, wide
        floor, top = _floor(matrix, dims), _largest_eigenvalue(wide, tall)
        degree = max(d for d in range(1, _MAX_DEGREE + 1) if d == 1 or top <= floor * _MAX_RANGE ** (1 / d))
        if degree == 1:
            return cls(wide, tall, np.zeros(1, np.float32), np.float32(top))
        roots = (1 + np.polynomial.chebyshev.chebpts1(degree)) / 2
        return cls(wide, tall, roots.astype(np.float32), np.float32(floor))

    def __matmul__(self, block: Floats) -> Floats:
        for root in self.roots:
            product = self.wide @ (self.tall @ block)
            product /= self.unit
            product -= root * block
            block = product
        return block


def _floor(matrix: csr_array, dims: int) -> float:
    """A number under the last wanted eigenvalue, since leaving out all but the heaviest rows raises none."""
    heaviest = matrix[np.argsort(-(matrix.power(2)).sum(axis=1), kind="stable")[: dims + dims // 4 + 16]]
    return 0.98 * float(np.linalg.eigvalsh((heaviest @ heaviest.T).toarray())[-dims])


def _largest_eigenvalue(wide: csc_array, tall: csc_array) -> float:
    """An estimate, by a few steps of the power method."""
    vector = np.ones(wide.shape[0], np.float32)
    for _ in range(4):
        vector = wide @ (tall @ (vector / np.linalg.norm(vector)))
    return float(np.linalg.norm(vector))
