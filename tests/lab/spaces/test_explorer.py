import numpy as np
import pytest

from tutor.errors import TutorError
from tutor.lab.spaces import explorer
from tutor.lsa.build import build_space

CORPUS = ["RAM is fast, fast.", "The RAM is fast.", "A disk is fast.", "A disk or a tape.", "Nothing else."]
SPACE = build_space(CORPUS)


def test_nearest_passages_rank_the_documents_that_have_a_term():
    found = explorer.nearest_passages(SPACE, "disk", 10)
    assert [each.text for each in found[:2]] == [CORPUS[3], CORPUS[2]]
    assert len(found) == 4
    assert [each.cosine for each in found] == pytest.approx(
        [SPACE.cosine("disk", p.text) for p in found], abs=1e-6
    )
    assert explorer.nearest_passages(SPACE, "zebra") == []


def test_one_to_many_and_the_matrix_agree_with_single_cosines():
    texts = ["fast ram", "fast disk", "zebra"]
    expected = np.array([[SPACE.cosine(a, b) for b in texts] for a in texts])
    assert explorer.similarity_matrix(SPACE, texts) == pytest.approx(expected)
    assert explorer.one_to_many(SPACE, texts[0], texts[1:]) == pytest.approx(expected[0, 1:])


def test_comparing_as_words_agrees_with_neighbors():
    ((term, cosine),) = SPACE.neighbors("ram", 1)
    assert explorer.one_to_many(SPACE, "ram", [term], as_words=True) == pytest.approx([cosine])


def test_coherence_passes_over_a_sentence_without_terms():
    result = explorer.coherence(SPACE, "It is\nRAM. Well then! So much RAM.\r\n\r\nA disk")
    assert [link.sentence for link in result.links] == ["It is RAM.", "Well then!", "So much RAM.", "A disk"]
    assert [link.cosine for link in result.links] == pytest.approx([None, None, 1, 0], abs=1e-6)
    assert result.mean == pytest.approx(0.5)


@pytest.mark.parametrize("text", ["", "RAM is fast."])
def test_coherence_needs_two_sentences(text):
    assert explorer.coherence(SPACE, text).mean is None


def test_unknown_words_are_named_once():
    assert explorer.unknown_words(SPACE, "The tape, the RAM and the Tape") == ["tape"]


def test_too_large_a_matrix_is_refused():
    with pytest.raises(TutorError, match="At most 2,000"):
        explorer.similarity_matrix(SPACE, ["ram"] * 2001)
