from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse

from tutor.lsa import gram, svd
from tutor.lsa.gram import Gram
from tutor.lsa.svd import truncated_svd


def text_like(rows, columns, skew=0.3, seed=0):
    """Sparse and positive, with rows that grow lighter as words grow rarer."""
    cells = sparse.random_array((rows, columns), density=0.02, rng=seed, dtype=np.float32)
    return sparse.csr_array(sparse.diags_array(np.arange(1, rows + 1) ** -skew) @ cells, dtype=np.float32)


def assert_matches_dense(matrix, dims):
    u, singular = truncated_svd(matrix, dims)
    exact_u, exact, _ = np.linalg.svd(matrix.toarray().astype(np.float64), full_matrices=False)
    kept = min(dims, np.count_nonzero(exact > 1e-5 * exact[0]))
    assert singular == pytest.approx(exact[:kept], rel=1e-4)
    assert np.abs(u.T @ u - np.eye(kept)).max() < 1e-4
    assert np.abs(u @ u.T - exact_u[:, :kept] @ exact_u[:, :kept].T).max() < 5e-4


@pytest.mark.parametrize("shape", [(900, 600), (600, 900), (40, 70), (70, 40)])
@pytest.mark.parametrize("dims", [1, 2, 50])
def test_the_truncated_svd_matches_a_dense_one(shape, dims):
    assert_matches_dense(text_like(*shape), dims)


@pytest.mark.parametrize(("skew", "degree"), [(0.3, 3), (0.8, 2), (1.2, 1)])
def test_a_steeper_spectrum_gets_a_lower_degree_and_the_same_accuracy(skew, degree):
    matrix = text_like(700, 600, skew)
    assert Gram(matrix, 50, ThreadPoolExecutor()).degree == degree
    assert_matches_dense(matrix, 50)


def test_a_small_basis_still_converges_to_the_dense_svd(monkeypatch):
    monkeypatch.setattr(svd, "_BASIS_PER_DIMENSION", {3: 0.1})
    assert_matches_dense(text_like(900, 600), 60)


@pytest.mark.parametrize("rank", [1, 5, 16, 37])
def test_a_rank_deficient_matrix_gives_its_rank(rank):
    matrix = sparse.hstack([text_like(700, rank)] * (600 // rank), format="csr")
    assert len(truncated_svd(matrix, 50)[1]) == rank
    assert_matches_dense(matrix, 50)


@pytest.mark.parametrize("levels", [1, 2, 10])
def test_repeated_singular_values_are_all_found(levels):
    diagonal = np.repeat(np.arange(levels, 0, -1), 600 // levels).astype(np.float32)
    _, singular = truncated_svd(sparse.diags_array(diagonal, format="csr"), 70)
    assert singular == pytest.approx(diagonal[:70], rel=1e-4)


def test_a_zero_matrix_has_no_dimensions():
    u, singular = truncated_svd(sparse.csr_array((3, 4), dtype=np.float32), 2)
    assert (u.shape, singular.shape) == ((3, 0), (0,))


def test_a_seed_repeats_exactly_and_another_agrees_even_in_sign():
    matrix = text_like(900, 600)
    first, again, other = (truncated_svd(matrix, 20, seed)[0] for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.abs(first - other).max() < 1e-3


def test_panels_on_threads_give_exactly_what_one_thread_does(monkeypatch):
    matrix = text_like(900, 600)
    monkeypatch.setattr(gram, "_PANEL_ROWS", 100)
    alone = truncated_svd(matrix, 20)[0]
    monkeypatch.setattr(gram, "_CELLS_FOR_THREADS", 0)
    assert np.array_equal(truncated_svd(matrix, 20)[0], alone)
    assert_matches_dense(matrix, 20)
