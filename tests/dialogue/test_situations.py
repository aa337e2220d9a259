"""Situations that users of similar products have reported, and the right result for each."""

import math

import pytest

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.dialogue.planning import turn_limit

HOLDS = "RAM holds the programs that are running."
VOLATILE = "RAM loses its contents when the power is off."
SPEED = "RAM is faster than a disk."
HINT = "What does RAM lose when the power is off?"
PRAISE = ("positive", "positive-neutral")


@pytest.fixture(params=["lexical", "semantic"])
def matcher(request):
    return request.param


@pytest.fixture
def chat(matcher):
    return Chat(tutor_for(matcher=matcher))


@pytest.mark.parametrize(
    "text",
    [
        *(f"RAM {no} lose its contents when the power is off" for no in ("does not", "doesnt", "doesn’t")),
        "RAM never loses its contents when the power is off",
        "RAM is slower than a disk",
        "a disk is faster than RAM",
    ],
)
def test_a_contradiction_is_not_covered_and_not_praised(chat, text):
    reply = chat.say(text)
    assert (reply.covered, reply.feedback) == ((), "negative")


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("RAM does not keep anything without power", "volatile"),
        ("RAM holds the progams that are runing", "holds"),
        ("RAM is hold program which running", "holds"),
    ],
)
def test_a_right_answer_in_other_words_is_covered(chat, text, covered):
    reply = chat.say(text)
    assert (reply.covered, reply.feedback) == ((covered,), "positive")


@pytest.mark.parametrize("name", ["keyword", "lsa", "lexical", "semantic"])
@pytest.mark.parametrize(
    "pasted", [HINT, HINT[:-1], HINT.lower()[:-1], "RAM does lose when the power is off"]
)
def test_a_pasted_hint_earns_nothing_but_an_answer_in_its_words_does(name, pasted):
    chat = Chat(tutor_for(matcher=name))
    assert HINT in chat.say(HOLDS, SPEED, "hint").text
    reply = chat.say(pasted)
    assert "volatile" not in reply.covered + reply.told
    assert reply.feedback not in PRAISE
    chat.say(VOLATILE)
    assert chat.state.outcomes["volatile"] == "hint"


def test_repeating_what_was_told_leaves_it_told(chat):
    told = chat.say("just tell me the answer", "yes")
    reply = chat.say(told.text, HOLDS)
    assert (reply.covered, reply.told) == ((), ("holds",))


def test_skipping_to_the_summary_and_starting_again_earns_nothing(chat):
    summary = chat.say("skip", "yes")
    assert summary.done and chat.question.summary in summary.text
    again = chat.again()
    again.say(chat.question.summary, f"{HOLDS} {VOLATILE} {SPEED}")
    assert again.state.done and again.grade == 0
    assert set(again.state.recalled) == {"holds", "volatile", "speed"}


@pytest.mark.parametrize(
    "first", ["It decreases", "The pressure decreases", "The pressure does not increase"]
)
def test_trying_the_opposite_earns_at_most_a_prompt(matcher, first):
    chat = Chat(tutor_for("small-science.yaml", matcher), "pressure")
    assert chat.say(first).feedback == "negative"
    assert chat.say("it increases").covered == ("rises",)
    assert chat.grade == 0.5


def test_a_complete_first_answer_gets_praise_and_the_summary(chat):
    reply = chat.say(f"{HOLDS} {VOLATILE} {SPEED}")
    assert (reply.feedback, reply.moves, reply.done, reply.compatibility) == (
        "positive",
        ("summary",),
        True,
        1,
    )
    assert chat.grade == 1


def test_a_reply_to_a_hint_is_credited_for_all_that_it_covers(chat):
    chat.say("I don't know")
    assert chat.state.pending.expectation == "holds"
    chat.say(f"{HOLDS} {SPEED}", "no idea")
    assert chat.state.outcomes == {"holds": "hint", "speed": "unaided"}
    assert chat.state.pending.expectation == "volatile"


def test_a_misconception_gets_its_correction(chat):
    reply = chat.say("RAM stores my files forever")
    assert (reply.misconceptions, reply.moves, reply.covered) == (("permanent",), ("correction", "pump"), ())
    assert "It is the disk that keeps files for good." in reply.text


def test_gibberish_ends_with_no_credit_and_a_flag(chat):
    while not chat.say("jkl jkl qqq").done:
        assert chat.reply.feedback == "neutral"
    assert (chat.grade, chat.state.flagged) == (0, True)
    assert len(chat.turns) < turn_limit(chat.question)


@pytest.mark.parametrize("text", ["", "the of and", "😀", "flibbertigibbet"])
def test_an_empty_or_unknown_answer_has_finite_scores(chat, text):
    reply = chat.say(text)
    assert not reply.covered and reply.text.endswith("?")
    assert math.isfinite(chat.steps[-1].observation.assessment.score)


def test_the_same_words_next_turn_get_a_reply_and_no_more_credit(chat):
    first, second = chat.say(SPEED), chat.say(SPEED)
    assert first.covered == second.covered == ("speed",)
    assert first.text != second.text and second.feedback in PRAISE
