import pytest

from tests.fixtures.installation import MEMORY_BASICS
from tutor import Conversation, Grader, TutorError, score_table
from tutor.lsa.build import build_space


def test_a_conversation_runs_to_its_summary_and_shares_its_tutor():
    chat = Conversation("byte", MEMORY_BASICS)
    assert "How large" in chat.reply.text
    assert chat.say("A byte is made of 8 bits.").done
    assert chat.grade == 1
    assert Conversation("byte", chat.tutor).grade == 0


@pytest.mark.parametrize("value", [None, float("nan"), 8])
def test_a_grader_refuses_what_is_not_text_and_still_works(value):
    grader = Grader("Why?", "Heat rises.", matcher="keyword")
    for call in (grader.assess, lambda it: grader.mark(it, 1), lambda it: Grader("Why?", it)):
        with pytest.raises(TutorError, match="are text"):
            call(value)
    assert grader.assess("Heat rises.").verdict == "correct"


def test_one_string_is_never_read_as_a_list_of_letters(rated):
    grader = Grader("Why?", "Bees pollinate flowers.", matcher="keyword", corpus=str(rated.corpus))
    assert [each.verdict for each in grader.assess_all("Bees pollinate flowers.")] == ["correct"]
    with pytest.raises(TutorError, match="list of paragraphs"):
        build_space("Bees pollinate flowers.")


@pytest.mark.parametrize("threshold", [50, float("nan")])
def test_a_table_is_not_scored_at_an_impossible_threshold(rated, threshold):
    with pytest.raises(TutorError, match="threshold is from 0 to 1"):
        score_table(*rated.files(), matcher="keyword", threshold=threshold)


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


@pytest.mark.parametrize(("value", "expectation"), [(5, None), ("1", None), (1, "2")])
def test_a_mark_off_the_scale_or_for_no_expectation_is_refused(value, expectation):
    with pytest.raises(TutorError):
        Grader("Why?", "Heat rises.", matcher="keyword").mark("It rises.", value, expectation)
