from collections import Counter
from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.errors import TutorError
from tutor.files.corpus import bundled_corpus
from tutor.lsa.build import build_space, count_words
from tutor.lsa.space import SpaceSettings, unit_rows
from tutor.text.terms import terms

CORPUS = ["RAM is fast, fast.", "The RAM is fast.", "A disk is fast.", "A disk or a tape."]
PIECES = st.sampled_from(
    ["RAM", "n't", "’s", "1", ".", ". ", "'", " ", "_", "É", "²", "\u0301", "the", "ÿ", "\0"]
)


@pytest.fixture(scope="module")
def primer():
    return build_space(bundled_corpus(), SpaceSettings(dims=20))


@settings(deadline=None)
@given(st.lists(st.lists(PIECES).map("".join) | st.text(), max_size=5))
def test_counting_agrees_with_the_tokenizer(texts):
    words, counts = count_words(texts, SpaceSettings())
    for text, column in zip(texts, counts.toarray().T, strict=True):
        assert {word: n for word, n in zip(words, column, strict=True) if n} == Counter(terms(text))


def test_a_term_is_in_two_documents_and_not_a_stop_word():
    assert build_space(CORPUS).terms == ("disk", "fast", "ram")
    assert build_space(CORPUS, SpaceSettings(stop_list=False)).terms == ("a", "disk", "fast", "is", "ram")


@pytest.mark.parametrize(
    ("weighting", "row"),
    [
        ("log-entropy", np.log([3, 2, 2, 1]) / 4),
        ("1997", np.log([3, 2, 2, 1]) / (1.5 * log(2))),
        ("none", [2, 1, 1, 0]),
    ],
)
def test_each_weighting_gives_the_row_that_its_formula_does(weighting, row):
    space = build_space([*CORPUS, "", " \n"], SpaceSettings(weighting=weighting))
    assert space.matrix.toarray()[space.index["fast"]] == pytest.approx(row)


def test_stemming_applies_to_the_corpus_and_to_texts():
    space = build_space(["running", "runs", "disk", "disks"], SpaceSettings(stem=True))
    assert space.cosine("run", "running") == pytest.approx(1)


@pytest.mark.parametrize(
    ("corpus", "dims"),
    [
        ([], 0),
        (["ram"], 0),
        (["the", "of"], 0),
        (["ram disk"] * 7, 0),
        (["ram disk", "bus"] * 500, 2),
        (CORPUS, 3),
    ],
)
def test_a_small_corpus_gets_the_dimensions_that_it_supports(corpus, dims):
    space = build_space(corpus)
    assert space.dims == dims
    assert space.cosine("ram", "ram") == pytest.approx(min(dims, 1))
    assert bool(space.neighbors("ram")) == bool(dims)


def test_cosines_match_a_dense_svd(primer):
    u = np.linalg.svd(primer.matrix.toarray().astype(float), full_matrices=False)[0][:, :20]
    exact, ours = unit_rows(primer.matrix.T @ u), unit_rows(primer.embed(bundled_corpus()))
    assert np.abs(exact @ exact.T - ours @ ours.T).max() < 1e-3


@pytest.mark.parametrize("built", [5, 20, 400])
def test_terms_outside_the_kept_dimensions_match_nothing(built):
    corpus = [*bundled_corpus(), "zebra", "zebra", "okapi", "okapi"]
    space = build_space(corpus, SpaceSettings(dims=built)).truncated(5)
    assert space.cosine("zebra", "okapi") == space.cosine("zebra", "memory") == 0


def test_neighbors_are_the_other_terms_ranked_by_the_cosines_of_their_scaled_vectors(primer):
    rows = unit_rows(primer.u.astype(float) * primer.singular_values)
    cosines = rows @ rows[primer.index["router"]]
    expected = np.argsort(-cosines)[1:6]
    found = primer.neighbors("Router", 5)
    assert [each.term for each in found] == [primer.terms[row] for row in expected]
    assert [each.cosine for each in found] == pytest.approx(cosines[expected], abs=1e-5)
    assert primer.neighbors("zebra") == []


def test_truncating_is_like_building_with_fewer_dimensions(primer):
    cut, built = primer.truncated(5), build_space(bundled_corpus(), SpaceSettings(dims=5))
    assert cut.settings == built.settings
    assert cut.id != primer.id
    assert cut.embed(CORPUS) == pytest.approx(built.embed(CORPUS), abs=1e-4)


def test_the_id_follows_the_content(primer):
    assert build_space(bundled_corpus(), primer.settings).id == primer.id
    assert build_space(bundled_corpus()[1:], primer.settings).id != primer.id


def test_the_term_vectors_are_read_only(primer):
    with pytest.raises(ValueError, match="read-only"):
        primer.u[0, 0] = 1


@pytest.mark.parametrize("choice", [{"dims": 0}, {"dims": 10**6}, {"weighting": "tf-idf"}, {"seed": -1}])
def test_bad_settings_are_refused(choice):
    with pytest.raises(TutorError, match=str(*choice.values())):
        SpaceSettings(**choice)
