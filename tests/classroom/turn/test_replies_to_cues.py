"""Which idea, if any, the default matcher's tutor credits to a short reply to a hint or prompt."""

from dataclasses import replace

import pytest

from tests.dialogue.test_help import asking
from tests.fixtures.dialogue import Chat, tutor_for
from tutor.matchers.protocol import Mark
from tutor.script.model import Course, Cue, Question, Topic

DIRECT, LONGER = "Sunlight strikes the ground more directly in summer.", "The days are longer in summer."
SEASONS = asking("Why is summer warmer than winter?", DIRECT, LONGER)
WIDE_GAP = Cue(
    text="“Sunlight strikes the _____ in summer.” What fills the gap?", answer="ground more directly"
)
AUTHORED = asking(
    SEASONS.text, DIRECT, LONGER, hints=(Cue(text="Think about the sunlight."),), prompts=(WIDE_GAP,)
)
LUNGS = asking(
    "How are the lungs adapted for gas exchange?",
    "The walls of the alveoli are thin.",
    "The alveoli have a large surface area.",
)
FRUIT = asking(
    "Why does the price of strawberries fall in June?", "Sellers must sell the fruit quickly before it rots."
)
BEAR = asking(
    "How does a polar bear stay warm?",
    "A layer of fat insulates its body.",
    prompts=(Cue(text="Under its skin the bear has a thick layer of what?", answer="fat | blubber"),),
)


def prompted(question):
    """Ask for help until the tutor prompts for the first idea."""
    course = Course(course="c", topics=(Topic(id="t", questions=(question,)),))
    chat = Chat(replace(tutor_for(matcher="semantic"), course=course), "q")
    chat.say("hint")
    if chat.state.pending.kind == "hint":
        chat.say("hint")
    assert (chat.state.pending.kind, chat.state.pending.expectation) == ("prompt", "e0")
    return chat


def outcomes_of(question, reply):
    chat = prompted(question)
    chat.say(reply)
    return {key: chat.state.outcomes[key] for key in chat.state.covered}


@pytest.mark.parametrize("question", [SEASONS, AUTHORED], ids=["generated", "wide gap"])
@pytest.mark.parametrize("reply", ["more daylight", "longer days", "more hours of sun"])
def test_a_reply_that_states_another_idea_earns_that_idea_alone(question, reply):
    assert outcomes_of(question, reply) == {"e1": "unaided"}


@pytest.mark.parametrize(
    ("question", "reply"),
    [(SEASONS, "hotter"), (SEASONS, "less directly"), (LUNGS, "moist"), (BEAR, "stuff"), (BEAR, "muscle")],
)
def test_a_wrong_or_vague_reply_earns_nothing(question, reply):
    assert outcomes_of(question, reply) == {}


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        (SEASONS, "more directly"),
        (SEASONS, "straight on"),
        (SEASONS, "vertically"),
        (LUNGS, "one cell thick"),
        (LUNGS, "they are very slim"),
        (FRUIT, "goes bad"),
        (FRUIT, "decomposes"),
        (BEAR, "fatty tissue"),
    ],
)
def test_a_right_reply_earns_a_prompts_credit_in_other_words_than_the_scripts(question, reply):
    assert outcomes_of(question, reply) == {"e0": "prompt"}


@pytest.mark.parametrize("reply", ["vertically, and the days are longer", "straight on and for more hours"])
def test_a_reply_that_adds_another_idea_earns_both(reply):
    assert outcomes_of(SEASONS, reply) == {"e0": "prompt", "e1": "unaided"}


def test_the_answer_to_another_ideas_prompt_does_not_meet_this_one():
    speed = Cue(text="In what respect does RAM beat even the best drive?", answer="speed | faster | quicker")
    running = Cue(text="RAM holds the programs that are doing what?", answer="running")
    ideas = (
        {"id": "e0", "answers": ["RAM is much faster than a drive."], "prompts": [speed]},
        {"id": "e1", "answers": ["RAM holds the programs that are running."], "prompts": [running]},
    )
    question = Question(id="q", text="Why does a computer need RAM?", expectations=ideas)
    assert "e0" not in outcomes_of(question, "running")


def test_an_instructors_mark_outranks_the_checks():
    chat = prompted(LUNGS)
    chat.say("moist", marks=[Mark("moist", 1.0, "e0", chat.state.pending.text)])
    assert chat.state.outcomes == {"e0": "prompt"}
