import pytest

from tutor.authoring.publishing import DraftStatus
from tutor.authoring.readiness import flaws_of
from tutor.script.checks import structure_problems
from tutor.script.model import Course, Cue, Expectation, Misconception, Question, Topic


@pytest.mark.parametrize(
    ("right", "wrong", "case_sensitive", "is_refused"),
    [
        ("The Moon pulls on the sea.", "the moon  pulls on the sea", False, True),
        ("The Moon pulls on the sea.", "The wind pulls on the sea.", False, False),
        ("bb", "BB", False, False),
        ("Paris", "paris", True, False),
    ],
)
def test_a_sentence_cannot_be_both_right_and_wrong(right, wrong, case_sensitive, is_refused):
    question = Question(
        id="q",
        text="Why?",
        expectations=(Expectation(id="e", answers=("Gravity.", right), case_sensitive=case_sensitive),),
        misconceptions=(Misconception(id="m", answers=(wrong,)),),
    )
    draft = Course(course="c", topics=(Topic(id="t", questions=(question,)),))
    status = DraftStatus(draft, Course(course="c"))
    message = "Wording 1 of misconception 1 is also a wording of idea 1. Remove one."
    assert status.unfinished == ({"q": [message]} if is_refused else {})
    assert bool(status.publishable.questions) != is_refused
    assert not structure_problems(draft)


def test_flaws_name_places_and_no_ids():
    broken = Expectation(id="secret-id", answers=("x" * 10_001,), prompts=(Cue(text="What?"),))
    assert [flaw.message for flaw in flaws_of(Question(id="q", text="", expectations=(broken,)))] == [
        "Write the question.",
        "Wording 1 of idea 1 has 10,001 characters. The limit is 10,000.",
        "Give the word that answers prompt 1 of idea 1.",
    ]
