"""The tutor reads requests by their meaning, says what is wrong, and hears objections."""

from dataclasses import replace

import pytest

from tests.dialogue.moves.test_rules import HOLDS, SPEED, VOLATILE, strict_science
from tests.fixtures.dialogue import Chat, tutor_for
from tutor.dialogue.credit.second_look import faulty_words
from tutor.dialogue.planning import turn_limit
from tutor.dialogue.reading.copying import is_pasted
from tutor.script.model import Expectation, Question

SLOWER = "RAM is slower than a disk"
MISS = "Computers are built in factories"


@pytest.mark.parametrize("before", [(), ("idk", "idk"), ("what do you mean",), ("hello", "ok")])
@pytest.mark.parametrize(
    "text",
    """I don't want to skip|What do I say next?|can we do the next one|don't tell me the answer|oh ok
    I don't need a hint|no hints please|OK. I'll have a go.|what does volatile mean|do hints cost marks?
    """.strip().replace("\n", "|").split("|"),
)  # fmt: skip
def test_what_asks_for_no_help_loses_nothing(before, text):
    chat = Chat()
    chat.say(*before)
    was = chat.state
    chat.say(text.strip())
    assert (chat.state.help, chat.state.outcomes, chat.state.done) == (was.help, {}, False)


def test_the_last_hint_is_not_followed_by_the_answer_unasked():
    chat = Chat()
    assert chat.say(*["hint"] * 5).offer == "tell" and not chat.reply.told


def test_a_student_who_wants_no_help_is_offered_it_and_not_given_it():
    chat = Chat()
    assert chat.say("no hints please", MISS, MISS, MISS).offer == "hint" and not chat.state.help
    assert chat.say("go on then").moves == ("hint",)
    assert chat.say("idk", "don't tell me the answer", MISS).offer == "tell"


def test_the_turn_limit_is_announced():
    chat = Chat()
    assert "only 3 more" in chat.say(*["repeat"] * (turn_limit(chat.question) - 3)).text


@pytest.mark.parametrize(("support", "is_plain"), [(0.55, True), (0.9, False)])
def test_an_idea_that_was_barely_said_gets_plain_praise(support, is_plain):
    reply = Chat().say_judged("it is quick", speed={"status": "matched", "support": support})
    assert (reply.feedback, "count" in reply.text) == ("positive", is_plain)


def test_negative_feedback_quotes_the_faulty_claim_alone():
    reply = Chat().say(f"{MISS}. {SLOWER}.")
    assert reply.feedback == "negative" and f"“{SLOWER}”" in reply.text and MISS not in reply.text


def test_a_claim_is_not_quoted_unless_it_is_wrong_by_itself():
    whole, harmless = assessed(f"{MISS}. {SLOWER}."), assessed(MISS)
    assert faulty_words(whole, {"speed": assessed(f"{SLOWER}.")}) == f"{SLOWER}."
    assert faulty_words(whole, {"speed": harmless}) == ""


def assessed(text):
    chat = Chat()
    chat.say(text)
    return chat.steps[-1].observation.assessment


@pytest.mark.parametrize("asked", ["Why is that wrong?", "which part?", "why is slower wrong?", "why?"])
@pytest.mark.parametrize(
    ("answer", "expected"),
    [(SLOWER, f"“{SLOWER}”"), ("RAM stores files permanently.", "keeps files"), (MISS, "isn't one of")],
)
def test_asking_what_was_wrong_is_answered_and_costs_nothing(asked, answer, expected):
    chat = Chat()
    chat.say(answer)
    was = chat.state.help
    reply = chat.say(asked)
    assert (reply.rule, chat.state.help) == ("explain-feedback", was) and expected in reply.text


def test_asking_what_was_wrong_brings_a_hint_that_is_already_paid_for():
    reply = Chat().say("RAM never loses its contents when the power is off", "why is that wrong")
    assert "What does RAM lose" in reply.text


def missed_in_pieces():
    """No one turn has the idea, and the tutor is made to forget the pieces."""
    chat = Chat(strict_science(), "leaf")
    chat.say("sunlight and carbon dioxide")
    chat.steps[-1] = replace(chat.steps[-1], state=chat.state.model_copy(update={"fragments": {}}))
    return chat


def test_an_objection_credits_what_earlier_turns_say_together_as_of_when_they_said_it():
    chat = missed_in_pieces()
    assert not chat.say("with water give sugar", "hint", "hint").covered
    assert chat.say("I already said that").feedback == "positive"
    assert chat.state.outcomes == {"photosynthesis": "unaided"}


def test_an_objection_does_not_win_back_a_hint_that_helped():
    chat = missed_in_pieces()
    chat.say("hint", "with water give sugar", "I already said that")
    assert chat.state.outcomes == {"photosynthesis": "hint"}


def test_an_objection_that_finds_nothing_costs_nothing_and_offers_the_dispute():
    chat = Chat(can_dispute=True)
    assert chat.say(MISS, SPEED, "I already said that").offer == "dispute"
    chat.say("yes")
    assert (chat.state.disputed, chat.state.help) == ((1,), {})
    assert chat.say("I told you already").offer is None
    assert "ask your instructor" in Chat().say(MISS, "I already said that").text


def test_an_objection_does_not_credit_what_was_repeated_after_it_was_told():
    chat = Chat()
    chat.say("tell me", "yes", HOLDS, "I already said that")
    assert chat.state.outcomes == {"holds": "told"}


@pytest.mark.parametrize(
    "edit", [str, str.upper, "I think {}".format, lambda text: text.replace("quick", "fast")]
)
def test_a_pasted_summary_earns_nothing_and_is_flagged(edit):
    chat = Chat(tutor_for(matcher="keyword"))
    reply = chat.say(f"{edit(chat.question.summary)} {SPEED}")
    assert (reply.covered, chat.state.flagged) == ((), True) and "copied" in reply.text


def test_an_honest_answer_near_the_summary_earns_in_full():
    chat = Chat()
    chat.say(f"RAM gives the processor quick access to things, as {SPEED} {HOLDS} {VOLATILE}")
    assert (chat.grade, chat.state.flagged) == (1, False)


def test_a_law_that_is_known_by_heart_is_no_paste():
    law = "An object stays at rest or keeps moving at a constant velocity unless a net force acts on it."
    idea = Expectation(id="law", answers=(law,), elaboration=f"{law} That is why we wear seat belts.")
    assert not is_pasted(
        law, Question(id="q", text="State the first law.", summary=law, expectations=(idea,))
    )
