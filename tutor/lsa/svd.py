"""A truncated SVD of a sparse matrix with no negative cell, by block Lanczos on its Gram operator."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tutor.lsa.gram import Floats, Gram, upright
from tutor.progress import Progress, no_progress

_BLOCK_SIZE = 16
_ROWS_FOR_A_THREAD = 2048
_BASIS_PER_DIMENSION = {1: 3.6, 2: 2.3, 3: 1.8}
"""For each degree of the operator, convergence is first tested at this size of basis, which is usual."""
_TOLERANCE = 2e-4
"""This is the largest residual of a converged eigenpair, as a share of its eigenvalue."""
_ROUNDING_SHARE = 1e-6
"""This is the share of a number that single precision cannot tell from zero beside it."""
_LEAST_KEPT = 1e-4
"""This is the share of a row's length under which what the SVD kept of it is only rounding error."""


def truncated_svd(
    matrix: csr_array, dims: int, seed: int = 0, progress: Progress = no_progress
) -> tuple[Floats, Floats]:
    """Return U and the singular values, largest first: `dims` of them, or the rank if that is less.

    The largest entry of each column of U is positive.
    """
    rows, columns = matrix.shape
    if not matrix.data.any():
        return np.zeros((rows, 0), np.float32), np.zeros(0, np.float32)
    vectors = None
    if min(rows, columns) > 2 * dims + 16 * _BLOCK_SIZE:
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            vectors = _lanczos(Gram(matrix, dims, threads), dims, seed, progress)
    tall = upright(matrix)
    if vectors is None:
        precise = tall.astype(np.float64)
        vectors = _largest_eigenpairs((precise.T @ precise).toarray(), dims)[1]
    images = _product_on_all_cores(tall, vectors)
    squares = np.einsum("ij,ij->j", images, images, dtype=np.float64)
    order = np.argsort(-squares, kind="stable")[: np.count_nonzero(squares > _ROUNDING_SHARE * squares.max())]
    singular = np.sqrt(squares[order]).astype(np.float32)
    left = images if rows > columns else vectors
    if not np.array_equal(order, np.arange(len(squares))):
        left = left.take(order, axis=1)
    signs = np.where(left.max(axis=0) >= -left.min(axis=0), np.float32(1), np.float32(-1))
    left *= signs / singular if rows > columns else signs
    return left, singular


def zero_left_out(matrix: csr_array, u: Floats, singular_values: Floats) -> None:
    """Clear the rows of `u` that lie outside its dimensions, whose rounding errors have arbitrary cosines."""
    whole = np.add.reduceat(matrix.data**2, matrix.indptr[:-1])
    kept = np.einsum("ij,ij,j->i", u, u, singular_values**2)
    u[(kept < _LEAST_KEPT**2 * whole) | (whole == 0)] = 0


def _product_on_all_cores(matrix: csr_array, vectors: Floats) -> Floats:
    product = np.empty((matrix.shape[0], vectors.shape[1]), np.float32)

    def fill(start: int) -> None:
        product[start : start + _ROWS_FOR_A_THREAD] = matrix[start : start + _ROWS_FOR_A_THREAD] @ vectors

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(fill, range(0, len(product), _ROWS_FOR_A_THREAD)))
    return product


def _largest_eigenpairs(upper_triangle: NDArray[np.floating], dims: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(upper_triangle, UPLO="U")
    return values[::-1][:dims].astype(np.float32), vectors[:, ::-1][:, :dims].astype(np.float32, order="C")


def _lanczos(gram: Gram, dims: int, seed: int, progress: Progress) -> Floats | None:
    """Return the operator's first eigenvectors, or None if the basis would have to fill the whole space."""
    size, random = gram.size, np.random.default_rng(seed)
    goal = _whole_blocks(_BASIS_PER_DIMENSION[gram.degree] * dims + 5 * _BLOCK_SIZE)
    basis, projected = np.empty((0, size), np.float32), np.empty((0, 0), np.float32)
    rest, scale, earlier = (
        random.standard_normal((size, _BLOCK_SIZE), np.float32),
        1.0,
        np.zeros(dims, np.float32),
    )
    while goal <= size:
        done, basis = len(basis), _with_rows(basis, goal)
        projected = np.pad(projected, (0, goal - done))
        for start in range(done, goal, _BLOCK_SIZE):
            progress("Finding dimensions", start / goal)
            end = start + _BLOCK_SIZE
            block = _orthonormal(rest, basis[:start], scale, random)
            basis[start:end] = block.T
            rest = gram @ block
            # The last two blocks hold nearly all of it; the full pass then removes what rounding let in.
            for first in (max(0, start - _BLOCK_SIZE), 0):
                projected[first:end, start:end] += _project_out(rest, basis[first:end])
            scale = max(float(np.abs(projected[:end, start:end]).max()), _ROUNDING_SHARE)
        values, vectors = _largest_eigenpairs(projected, dims)
        residuals = np.linalg.norm(np.linalg.qr(rest, mode="r") @ vectors[-_BLOCK_SIZE:], axis=0)
        if np.any(residuals > _TOLERANCE * np.maximum(values, _ROUNDING_SHARE)):
            goal = _whole_blocks(1.1 * goal)
        elif _has_long_tie(values) and not np.allclose(
            values, earlier, rtol=_TOLERANCE, atol=_ROUNDING_SHARE
        ):
            goal, earlier = 2 * goal, values
        else:
            return basis.T @ vectors
    return None


def _has_long_tie(values: Floats) -> bool:
    """Tell whether a block's worth of eigenvalues are equal. Lanczos may then have missed more of them."""
    above_last = values[values > max(values[-1] * (1 + _TOLERANCE), _ROUNDING_SHARE)]
    return bool(np.any(above_last[_BLOCK_SIZE - 1 :] > above_last[: 1 - _BLOCK_SIZE] * (1 - _TOLERANCE)))


def _whole_blocks(vectors: float) -> int:
    return int(np.ceil(vectors / _BLOCK_SIZE)) * _BLOCK_SIZE


def _with_rows(basis: Floats, rows: int) -> Floats:
    longer = np.empty((rows, basis.shape[1]), np.float32)
    longer[: len(basis)] = basis
    return longer


def _project_out(block: Floats, basis: Floats) -> Floats:
    """Remove from the columns of `block`, in place, their parts along the rows of `basis`; return those."""
    parts = basis @ block
    block -= (parts.T @ basis).T
    return parts


def _orthonormal(block: Floats, basis: Floats, scale: float, random: np.random.Generator) -> Floats:
    """Return orthonormal columns that span `block`. It had size `scale` before `basis` was taken out."""
    block, sizes = _whitened(block)
    if sizes[0] > 0.02 * max(sizes[-1], scale):
        return block
    # Scaling up the short directions has magnified their rounding errors. Those that were nothing else,
    # as happens at the rank of the matrix, give way to random ones.
    lost = sizes < _ROUNDING_SHARE * max(sizes[-1], scale)
    block[:, lost] = random.standard_normal((len(block), np.count_nonzero(lost)), np.float32)
    for _ in range(2):
        _project_out(block, basis)
        block = _whitened(block)[0]
    return block


def _whitened(block: Floats) -> tuple[Floats, NDArray[np.float64]]:
    """Return the principal axes of a block, each of length 1, and its size along each, smallest first."""
    precise = block.astype(np.float64)
    squares, axes = np.linalg.eigh(precise.T @ precise)
    sizes = np.sqrt(np.maximum(squares, 1e-30))
    return (precise @ (axes / sizes)).astype(np.float32), sizes
