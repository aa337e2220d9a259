"""Nothing that forfeits credit is done before the student agrees to it."""

import pytest

from tests.dialogue.moves.test_rules import SPEED, with_settings
from tests.fixtures.dialogue import Chat
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import State
from tutor.dialogue.step import step
from tutor.script.model import Credit

REQUESTS = {"skip": "skip-question", "tell me the answer": "tell", "what does volatile mean": "passage"}
YES = """yes|Yes.|yeah go on|y|ok|sure|yes please|go ahead|do it|yep, I'm sure|why not|fine, I don't mind|👍
yes I do|ok then|go for it|yes thanks""".replace("\n", "|").split("|")
NO = """no|No.|no wait|n|wait|nah|cancel|never mind|ok let me try|actually no|yeah no|keep going|oh ok|hmm
no thanks|oops|I'd rather not|I changed my mind|not yet|hang on|I'll have a go""".replace("\n", "|").split(
    "|"
)


@pytest.mark.parametrize("asked", REQUESTS)
def test_only_a_clear_yes_forfeits(asked):
    for answer in YES + NO:
        chat = Chat()
        reply = chat.say(asked)
        assert (reply.offer, chat.state.outcomes, chat.state.help) == (REQUESTS[asked], {}, {})
        reply = chat.say(answer)
        assert reply.rule == ("offer-accepted" if answer in YES else "offer-declined"), answer
        assert bool(reply.told) == bool(chat.state.help) == (answer in YES), answer


@pytest.mark.parametrize("asked", REQUESTS)
@pytest.mark.parametrize("answer", [SPEED, f"no wait, {SPEED}", f"yes, {SPEED}", f"ok. {SPEED}"])
def test_answering_instead_earns_in_full_and_ends_the_offer(asked, answer):
    chat = Chat()
    chat.say(asked, answer, "yes")
    assert chat.state.outcomes == {"speed": "unaided"}


def test_asking_again_agrees_and_asking_for_something_else_does_not():
    assert Chat().say("skip", "yes skip it").done
    assert Chat().say("skip", "skip").done
    assert Chat().say("skip", "no, give me a hint").moves == ("hint",)
    assert Chat().say("skip", "just tell me the answer").offer == "tell"


def test_a_no_to_an_offer_is_no_answer_to_a_pending_hint():
    chat = Chat()
    chat.say("hint", "skip", "no")
    assert (chat.state.help, chat.state.pending.kind) == ({"holds": "hint"}, "hint")


def test_the_offer_states_the_courses_own_cost():
    assert "at most 20% of its credit" in Chat(with_settings(credit=Credit(told=0.2))).say("tell me").text


def test_a_definition_is_given_at_once_when_nothing_is_at_stake():
    reply = Chat().say("RAM loses its contents when the power is off.", "what does volatile mean")
    assert (reply.offer, reply.moves[0], reply.told) == (None, "answer", ())


@pytest.mark.parametrize("asked", REQUESTS)
def test_a_turn_stored_before_there_were_offers_replays_as_it_ended(asked):
    chat = Chat()
    chat.say(asked, "yes")
    seen = chat.steps[1].observation.model_dump(mode="json", exclude={"consent", "corrections_point_to"})
    state, _ = step(chat.question, chat.tutor.course.settings, State(), Observation.model_validate(seen))
    assert state.outcomes == chat.state.outcomes != {}


@pytest.mark.parametrize("asked", REQUESTS)
def test_where_nothing_is_graded_no_cost_is_named(asked):
    reply = Chat(graded=False).say(asked)
    assert reply.offer == REQUESTS[asked] and "credit" not in reply.text
