"""The four matchers of the 1999 paper, against values worked out by hand.

The corpus has three terms ("tape" is in one document only), with these counts:

         d1 d2 d3 d4    entropy                        g = 1 - entropy / ln 4
  ram     1  1  0  0    ln 2                           1/2
  disk    0  0  1  1    ln 2                           1/2
  fast    2  1  1  0    (1/2) ln 2 + (1/2) ln 4        1/4
"""

import tracemalloc
from math import log, sqrt

import numpy as np
import pytest

from tutor.lsa.build import build_space
from tutor.lsa.space import SpaceSettings
from tutor.matchers.registry import create_matcher

CORPUS = ["RAM is fast, fast.", "The RAM is fast.", "A disk is fast.", "A disk or a tape."]
L2, L3 = log(2), log(3)


def similarity(name, text, target, corpus=CORPUS, **settings):
    matcher = create_matcher(name, build_space(corpus, SpaceSettings(**settings)))
    return matcher.similarity([text], [target])[0, 0]


def test_keyword_divides_shared_terms_by_the_larger_set():
    assert similarity("keyword", "ram ram is fast", "a fast disk and ram") == pytest.approx(2 / 3)


def test_a_word_of_one_document_is_no_keyword():
    assert similarity("keyword", "disk tape", "disk") == 1


def test_weighted_keyword_sums_the_global_weights():
    assert similarity("keyword-weighted", "ram ram fast", "fast disk ram") == pytest.approx(
        (1 / 2 + 1 / 4) / 3
    )


def test_vectors_compares_rows_of_the_weighted_matrix():
    # ram = (L2, L2, 0, 0) / 2 and fast = (L3, L2, L2, 0) / 4
    expected = (L3 + L2) / (sqrt(2) * sqrt(L3**2 + 2 * L2**2))
    assert similarity("vectors", "ram", "fast") == pytest.approx(expected)


def test_vectors_sums_rows_by_raw_count():
    # 2 ram + disk is proportional to (2, 2, 1, 1), and disk to (0, 0, 1, 1)
    assert similarity("vectors", "ram ram disk", "disk") == pytest.approx(2 / sqrt(10 * 2))


def test_vectors_without_weighting_compares_counts():
    assert similarity("vectors", "ram", "fast", weighting="none") == pytest.approx(3 / sqrt(2 * 6))


def test_lsa_at_full_rank_is_the_cosine_of_weighted_counts():
    # U is then a rotation, and the texts are (L3 / 2, 0, L2 / 4) and (0, 0, L2 / 4)
    expected = (L2 / 4) / sqrt((L3 / 2) ** 2 + (L2 / 4) ** 2)
    assert similarity("lsa", "ram ram fast", "fast") == pytest.approx(expected, abs=1e-6)


def test_lsa_merges_words_that_keep_the_same_company():
    # The columns of U are (ram + memory) / sqrt 2 and disk, so the texts are (1 / sqrt 2, 1) and (1, 0)
    corpus = ["ram memory", "ram memory", "disk", "disk"]
    assert similarity("lsa", "ram disk", "memory", corpus) == pytest.approx(1 / sqrt(3), abs=1e-6)


@pytest.mark.parametrize("name", ["lsa", "vectors", "keyword", "keyword-weighted"])
def test_a_zero_vector_scores_zero(name):
    matcher = create_matcher(name, build_space(CORPUS))
    scores = matcher.similarity(["", "ram", "the of", "zebra"], ["", "ram", "zebra"])
    assert np.argwhere(scores).tolist() == [[1, 1]]


def test_vectors_builds_no_dense_matrix():
    size = 3000
    space = build_space(
        [f"w{n} w{(n + 1) % size}" + " hub" * (n < 9) * 9 for n in range(size)], SpaceSettings(dims=1)
    )
    matcher = create_matcher("vectors", space)
    tracemalloc.start()
    scores = matcher.similarity(["w100", "w102"], ["w101"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores == pytest.approx(np.array([[0.5], [0.5]]))
    assert peak < size * size / 10
