"""Right answers that only a word list keeps from being taken for contradictions."""

import pytest

from tutor.assessment.assess import Answer, assess
from tutor.files.corpus import bundled_corpus
from tutor.lsa.build import build_space
from tutor.matchers.lexical import Lexical
from tutor.script.model import Expectation, Question


@pytest.fixture(scope="module")
def lexical():
    return Lexical(build_space(bundled_corpus()))


@pytest.mark.parametrize(
    ("wording", "answer"),
    [
        ("Insulin keeps blood sugar low.", "insulin stops blood sugar from getting high"),
        ("The newest item is removed first.", "It first removes the newest item."),
        ("The lost packet is sent again.", "it again sends the lost packet"),
    ],
)
def test_a_prevented_opposite_or_a_moved_adverb_is_no_contradiction(lexical, wording, answer):
    question = Question(
        id="q", text="How does it work?", expectations=(Expectation(id="1", answers=(wording,)),)
    )
    [assessment] = assess(lexical, [Answer(answer, question)])
    assert assessment.verdict in ("correct", "partial")
