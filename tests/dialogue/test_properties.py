"""What holds for any sequence of turns."""

from itertools import cycle, pairwise

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.dialogue.observation import Observation
from tutor.dialogue.planning import turn_limit
from tutor.dialogue.state import State
from tutor.dialogue.step import opening, step

PASTE = object()
PIECES = """RAM holds the programs that are running.
RAM loses its contents|when the power is off|faster|running
RAM is slower than a disk.|RAM stores files permanently.|It increases|it decreases|the sell membrane|gap|sugar
yes|no|ok|idk|hint|skip|repeat|huh?|tell me the answer|that's all|what does volatile mean?|is that right?
why is that wrong?|I already said that|no hints please|yeah go on
jkl qqq|no sé por qué es así|it uses sunlight|{0} *a* <b>""".replace("\n", "|").split("|")
TURNS = st.lists(st.sampled_from(PIECES), max_size=3).map(" ".join) | st.text(max_size=30) | st.just(PASTE)
QUESTIONS = [("memory-basics.yaml", "why-ram")] * 3 + [
    ("small-science.yaml", name) for name in ("pressure", "cell", "bulb", "leaf")
]


@seed(1999)
@settings(max_examples=300, deadline=None, database=None)
@given(
    turns=st.lists(TURNS, min_size=1, max_size=12),
    question=st.sampled_from(QUESTIONS),
    matcher=st.sampled_from(["keyword", "lexical"]),
    ability=st.sampled_from([0.1, 0.5, 0.9]),
)
def test_a_dialogue_ends_never_loses_ground_and_replays(turns, question, matcher, ability):
    chat = Chat(tutor_for(question[0], matcher), question[1], ability=ability)
    for _, text in zip(range(turn_limit(chat.question)), cycle(turns)):
        if chat.say(chat.reply.text if text is PASTE else text).done:
            break
    assert chat.state.done and chat.reply.moves[-1] == "summary"
    assert set(chat.state.outcomes) == {each.id for each in chat.question.expectations}

    hints = [cue.text for each in chat.question.expectations for cue in each.hints]
    for before, after in pairwise(chat.steps):
        reply = after.reply
        assert set(before.reply.covered) <= set(reply.covered)
        assert set(before.reply.told) <= {*reply.told, *after.observation.found_earlier}
        assert not set(reply.covered) & set(reply.told)
        assert reply.feedback and reply.moves
        assert reply.done or reply.text.endswith("?")
        assert "repeat" in reply.moves or not any(h in reply.text and h in before.state.said for h in hints)
        unsettled = [each for each in chat.question.expectations if each.id not in reply.covered + reply.told]
        assert not any(each.answers[0] in reply.text for each in unsettled)

    state, _ = opening(chat.question, chat.history)
    for recorded in chat.steps[1:]:
        seen = Observation.model_validate_json(recorded.observation.model_dump_json())
        state = State.model_validate_json(state.model_dump_json())
        state, reply = step(chat.question, chat.tutor.course.settings, state, seen, chat.history)
        assert (state, reply) == (recorded.state, recorded.reply)
