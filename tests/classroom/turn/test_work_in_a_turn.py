"""How often a turn calls the matcher and splits a text into speech acts."""

import sys
from dataclasses import replace

import pytest

from tests.dialogue.test_plain_questions import chat_on
from tests.fixtures.dialogue import Chat, tutor_for
from tutor.text.speech_acts import split_acts

FASTER = "RAM is faster than a disk."
SLOWER = "RAM is slower than a disk."
MISS = "Computers are built in factories."
PERMANENT = "RAM stores files permanently."
every_kind_of_matcher = pytest.mark.parametrize("name", ["lexical", "lsa"])


def batches_in(monkeypatch, chat, text):
    """Take the turn, and give for each call of the matcher the texts that it was asked to judge."""
    batches, match = [], chat.tutor.matcher.match

    def spy(cases):
        batches.append([each.text for each in cases])
        return match(cases)

    with monkeypatch.context() as patch:
        patch.setattr(chat.tutor.matcher, "match", spy)
        chat.say(text)
    return batches


@every_kind_of_matcher
@pytest.mark.parametrize("text", [FASTER, SLOWER, MISS, f"{FASTER} {MISS}", f"hint please. {FASTER}"])
def test_an_ordinary_turn_calls_the_matcher_once_with_its_own_words_alone(monkeypatch, name, text):
    assert batches_in(monkeypatch, Chat(tutor_for(matcher=name)), text) == [[text]]


@every_kind_of_matcher
@pytest.mark.parametrize("turns", [["idk"], ["hint"], ["ok"], ["are you a bot?"], ["skip", "yes"]])
def test_a_turn_with_no_claim_does_not_call_the_matcher(monkeypatch, name, turns):
    chat = Chat(tutor_for(matcher=name))
    chat.say(*turns[:-1])
    assert batches_in(monkeypatch, chat, turns[-1]) == []


def test_a_claim_an_objection_and_a_passage_are_judged_in_one_call(monkeypatch):
    chat = Chat()
    chat.say(MISS)
    [batch] = batches_in(monkeypatch, chat, f"I already said that. {FASTER} What does volatile mean?")
    assert len(batch) == 3 and MISS in batch


def test_a_list_and_the_items_that_it_may_paraphrase_are_judged_in_one_call(monkeypatch):
    chat = chat_on(
        "Give two jobs of a cell wall.",
        "Any two of: it holds the shape; it stops bursting; it keeps out germs",
    )
    [batch] = batches_in(monkeypatch, chat, "it does not let germs in")
    assert len(batch) == 2


def test_a_wrong_claim_among_several_is_judged_alone_in_a_second_call(monkeypatch):
    assert batches_in(monkeypatch, Chat(), f"{MISS} {SLOWER}") == [[f"{MISS} {SLOWER}"], [SLOWER]]


def test_a_correction_is_judged_only_for_the_first_student_who_needs_it(monkeypatch):
    tutor = replace(tutor_for())
    first, second = Chat(tutor), Chat(tutor)
    assert len(batches_in(monkeypatch, first, PERMANENT)) == 2
    assert batches_in(monkeypatch, second, PERMANENT) == [[PERMANENT]]
    assert first.steps == second.steps and first.reply.misconceptions


@every_kind_of_matcher
@pytest.mark.parametrize("turns", [[FASTER], [f"ok. {MISS}"], ["idk"], ["skip", "no"], ["skip", FASTER]])
def test_an_ordinary_turn_is_split_into_acts_once(name, turns):
    chat, split = Chat(tutor_for(matcher=name)), []
    chat.say(*turns[:-1])

    def spy(frame, event, _):
        if event == "call" and frame.f_code is split_acts.__code__:
            split.append(frame.f_locals["text"])

    # A profiler sees every call, whichever module has imported the function.
    sys.setprofile(spy)
    try:
        chat.say(turns[-1])
    finally:
        sys.setprofile(None)
    assert split == turns[-1:]
