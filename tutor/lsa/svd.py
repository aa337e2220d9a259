"""A truncated SVD of a sparse matrix, by block Lanczos on its Gram operator."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tutor.progress import Progress, no_progress

Floats = NDArray[np.float32]

_BLOCK = 16
_TOLERANCE = 1e-4
"""The largest residual of a converged eigenpair, as a share of its eigenvalue."""
_NOISE = 1e-6
"""The share of the largest eigenvalue below which single precision cannot tell one from zero."""


def truncated_svd(
    matrix: csr_array, dims: int, seed: int = 0, progress: Progress = no_progress
) -> tuple[Floats, Floats]:
    """U and the singular values, largest first: `dims` of them, or the matrix's rank if that is less."""
    rows, columns = matrix.shape
    if not matrix.data.any():
        return np.zeros((rows, 0), np.float32), np.zeros(0, np.float32)
    wide = matrix if rows <= columns else matrix.T
    values, vectors = _lanczos(wide, dims, seed, progress) or _dense(wide, dims)
    rank = np.count_nonzero(values > _NOISE * values[0])
    singular, left = np.sqrt(values[:rank]), np.ascontiguousarray(vectors[:, :rank])
    if rows > columns:
        left = matrix @ (left / singular)
    left *= np.where(left.max(axis=0) >= -left.min(axis=0), np.float32(1), np.float32(-1))
    return left, singular


def _dense(wide: csr_array, dims: int) -> tuple[Floats, Floats]:
    exact = wide.astype(np.float64)
    return _largest_eigenpairs((exact @ exact.T).toarray(), dims)


def _largest_eigenpairs(upper_triangle: NDArray[np.floating], dims: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(upper_triangle, UPLO="U")
    return values[::-1][:dims].astype(np.float32), vectors[:, ::-1][:, :dims].astype(np.float32)


def _lanczos(wide: csr_array, dims: int, seed: int, progress: Progress) -> tuple[Floats, Floats] | None:
    """The largest eigenpairs of `wide @ wide.T`, or None where the basis would fill the whole space."""
    size, goal = wide.shape[0], _whole_blocks(3.5 * dims + 10 * _BLOCK)
    if goal > size:
        return None
    random, tall = np.random.default_rng(seed), wide.T
    basis, projected, end = np.empty((0, size), np.float32), np.empty((0, 0), np.float32), 0
    rest = random.standard_normal((size, _BLOCK), np.float32)
    while goal <= size:
        basis.resize((goal, size), refcheck=False)
        projected = np.pad(projected, (0, goal - end))
        for start in range(end, goal, _BLOCK):
            progress("Finding dimensions", start / goal)
            end = start + _BLOCK
            block = _orthonormal(rest, basis[:start], float(projected.diagonal().max()), random)
            basis[start:end] = block.T
            rest = wide @ (tall @ block)
            # The last two blocks hold nearly all of it; the full pass then removes what rounding let in.
            for first in (max(0, start - _BLOCK), 0):
                projected[first:end, start:end] += _project_out(rest, basis[first:end])
        values, vectors = _largest_eigenpairs(projected, dims)
        residuals = np.linalg.norm(rest @ vectors[-_BLOCK:], axis=0)
        if np.all(residuals <= _TOLERANCE * np.maximum(values, _NOISE * values[0])):
            return values, basis.T @ vectors
        goal = _whole_blocks(1.15 * goal)
    return None


def _whole_blocks(vectors: float) -> int:
    return int(np.ceil(vectors / _BLOCK)) * _BLOCK


def _project_out(block: Floats, basis: Floats) -> Floats:
    """Remove from the columns of `block`, in place, their parts along the rows of `basis`; return those."""
    parts = basis @ block
    block -= basis.T @ parts
    return parts


def _orthonormal(block: Floats, basis: Floats, scale: float, random: np.random.Generator) -> Floats:
    """Orthonormal columns that span `block`, which is already orthogonal to `basis`."""
    precise = block.astype(np.float64)
    squares, axes = np.linalg.eigh(precise.T @ precise)
    if squares[0] > max(1e-3 * squares[-1], (10 * _NOISE * scale) ** 2):
        return block @ (axes / np.sqrt(squares)).astype(np.float32)
    # The search has run out of directions, as it does at the rank of the matrix: go on along random ones.
    block = block + np.float32(_NOISE * scale / len(block)) * random.standard_normal(block.shape, np.float32)
    for _ in range(2):
        block = np.linalg.qr(block)[0]
        _project_out(block, basis)
    return np.linalg.qr(block)[0]
