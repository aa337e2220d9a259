import numpy as np
import pytest

from tutor.lsa.build import build_space
from tutor.matchers.embeddings import embeddings
from tutor.matchers.registry import create_matcher


@pytest.mark.parametrize(
    ("name", "alike"), [("semantic", "A physician treats sick people."), ("lexical", "doctors cure patiens")]
)
def test_like_texts_are_nearer_than_unlike_ones_and_a_vector_is_the_same_alone(name, alike):
    matcher = create_matcher(name, build_space(["doctors cure", "doctors help"]))
    text, near, far = embeddings(matcher, ["Doctors cure patients.", alike, "Granite is a rock. " * 400])
    assert text @ near > text @ far + 0.3
    assert np.linalg.norm(far) == pytest.approx(1, abs=1e-5)
    assert np.array_equal(embeddings(matcher, [alike])[0], near)
