import pytest

from tests.fixtures.installation import MEMORY_BASICS
from tutor import Conversation, Grader, TutorError


def test_a_conversation_runs_to_its_summary_and_shares_its_tutor():
    chat = Conversation("byte", MEMORY_BASICS)
    assert "How large" in chat.reply.text
    assert chat.say("A byte is made of 8 bits.").done
    assert chat.grade == 1
    assert Conversation("byte", chat.tutor).grade == 0


def test_a_grader_learns_from_a_mark_at_once():
    grader = Grader("What does a router do?", ["A router forwards packets."], matcher="lexical")
    answer = "It is the post office of the internet."
    assert grader.assess(answer).verdict != "correct"
    grader.mark(answer, 1)
    assert grader.assess(answer).verdict == "correct"


@pytest.mark.parametrize("expectations", [(), (" ",), ([],)])
def test_a_grader_needs_an_expected_answer(expectations):
    with pytest.raises(TutorError, match="expected answer"):
        Grader("Why?", *expectations, matcher="keyword")


@pytest.mark.parametrize(("value", "expectation"), [(5, None), (1, "2")])
def test_a_mark_off_the_scale_or_for_no_expectation_is_refused(value, expectation):
    with pytest.raises(TutorError):
        Grader("Why?", "Heat rises.", matcher="keyword").mark("It rises.", value, expectation)
