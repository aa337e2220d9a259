"""Answers and introductions from the reading."""

from dataclasses import replace

import pytest

from tests.fixtures.dialogue import Chat, tutor_for
from tutor.classroom.lookup import query_of
from tutor.classroom.passages.answering import PASSAGES_EMBEDDED, find_answer
from tutor.matchers.embeddings import embeddings
from tutor.text.speech_acts.catching_up import asks_to_catch_up

KILNS = {
    "kilns.md": [
        "A kiln is a major cost for any studio. When a kiln cools too fast, pots crack.",
        "A kiln is an insulated oven in which clay is fired.",
        "We call each liquid mixture of clay and water that potters pour into moulds a slip.",
        "Thick pots explode because trapped water turns to steam. "
        "Josiah Wedgwood invented a pyrometer in 1782.",
    ]
}
ON_RAM = "RAM is faster than a disk. RAM loses its contents when the power is off. So a computer needs both."


def answer(asked, matcher, reading=KILNS):
    found = find_answer(query_of(asked), reading, tutor_for(matcher=matcher).matcher)
    return found.text if found else ""


@pytest.mark.parametrize("matcher", ["lexical", "semantic"])
def test_a_definition_or_a_reason_is_found_and_a_mere_mention_is_not(matcher):
    assert "insulated oven" in answer("sorry but whats a kiln", matcher)
    assert "clay and water" in answer("What is a slip?", matcher)
    assert "steam" in answer("why do thick pots explode", matcher)
    assert not answer("What is a studio?", matcher)
    assert not answer("How much does a pyrometer weigh?", matcher)


def test_a_sentence_that_points_back_comes_with_the_one_before():
    reading = {"Glazes": ["A glaze can form a net of fine cracks. In pottery, we call this crazing."]}
    assert answer("what is crazing", "lexical", reading) == reading["Glazes"][0]


def test_a_question_in_other_words_than_the_readings_is_answered():
    assert "Wedgwood" in answer("Who created the pyrometer?", "semantic")


def test_only_a_shortlist_of_a_long_book_is_embedded(monkeypatch):
    embedded = []
    monkeypatch.setattr(
        "tutor.classroom.passages.answering.embeddings",
        lambda matcher, texts: embedded.extend(texts) or embeddings(matcher, texts),
    )
    book = {"Book": [f"A kiln is an oven with {count} shelves." for count in range(3000)]}
    assert answer("what is a kiln", "lexical", book)
    assert len(embedded) == PASSAGES_EMBEDDED + 1


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("I missed class, can you explain first?", True),
        ("i was sick last week", True),
        ("We haven't covered this yet", True),
        ("I didn't do the reading, can you explain RAM?", True),
        ("could you teach me this before I answer", True),
        ("where is this in the textbook?", True),
        ("I missed class but I think RAM is faster", False),
        ("I missed class, but don't explain, let me try", False),
        ("The disk is not read first", False),
        ("can you explain what RAM is first?", False),
        ("The CPU has to read the disk first", False),
    ],
)
def test_a_request_to_catch_up_is_told_from_an_answer_and_from_a_refusal(text, asks):
    assert asks_to_catch_up(text, frozenset({"ram", "disk"})) is asks


def test_the_passage_for_a_student_who_missed_class_is_offered_at_its_cost():
    tutor = replace(tutor_for(), reading={**KILNS, "Memory": [ON_RAM]})
    taking, leaving = Chat(tutor), Chat(tutor)
    offer = taking.say("I missed class, can you explain first?")
    assert "give away 2 ideas" in offer.text and "faster" not in offer.text and not taking.state.help
    assert ON_RAM in taking.say("yes").text and len(taking.state.told) == 2
    leaving.say("I missed class, can you explain first?", "no")
    assert not leaving.state.help


def test_with_no_reading_on_the_question_an_explanation_is_offered():
    chat = Chat(replace(tutor_for(), reading=KILNS))
    reply = chat.say("I missed class, can you explain first?")
    assert "no reading on this" in reply.text and reply.offer == "tell" and not chat.state.help
