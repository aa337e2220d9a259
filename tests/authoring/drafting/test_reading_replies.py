"""What is saved from a reply, and what a request asks for."""

import json
import time

import pytest

from tests.drafted_tides import CHAPTER, PULL, SPRING, reply, tides
from tutor.authoring.drafting.chapter import SECTION_LENGTH, SourceText, sections_of
from tutor.authoring.drafting.commission import from_chapter
from tutor.authoring.drafting.reply import MAX_REPLY_LENGTH, refuse_useless, salvage
from tutor.authoring.drafting.request import request_to_copy
from tutor.authoring.drafting.shape import WrittenQuestions
from tutor.errors import TutorError

BOTH = [tides()["question"], SPRING["question"]]
WHOLE = reply(tides(), SPRING)


def asked(text):
    return [each.question for each in salvage(text).questions]


@pytest.mark.parametrize(
    "text",
    [
        f"Sure! Here {{they}} are:\n```json\n{WHOLE}\n```\nShall I write more?",
        f"<think>Perhaps {json.dumps(tides(question='A first try?'))}</think>{WHOLE}",
        json.dumps([tides(), SPRING]),
        f"```\n{reply(tides())}\n```\nAnd another:\n```\n{reply(SPRING)}\n```",
        WHOLE.replace("\n", "\r\n").replace("  ", "\N{NO-BREAK SPACE} "),
        WHOLE.replace('"\n', '",\n'),
    ],
    ids=["chatter", "reasoning", "bare list", "two blocks", "from a web page", "trailing commas"],
)
def test_a_reply_is_read_as_assistants_write_it(text):
    assert asked(text) == BOTH
    assert not salvage(text).notes


def test_a_reply_that_is_cut_anywhere_gives_only_its_whole_questions():
    whole = salvage(WHOLE).questions
    counts = []
    for length in range(0, len(WHOLE), 7):
        found = salvage(WHOLE[:length]).questions
        assert found == whole[: len(found)]
        counts.append(len(found))
    assert counts == sorted(counts)
    assert set(counts) == {0, 1, 2}
    assert "cut short" in salvage(WHOLE[: WHOLE.index("sometimes")]).notes[0]


@pytest.mark.parametrize(
    "bad",
    [
        json.dumps(tides(question="Bad?")).replace("nearest", '"nearest"'),
        json.dumps(tides(question="Bad?", ideas=[])),
        json.dumps(tides({"wordings": [" ", {}]}, question="Bad?")),
        json.dumps(tides(question="Bad?" * 1000)),
    ],
    ids=["unescaped quotes", "no ideas", "an idea without words", "too long"],
)
def test_one_bad_question_costs_no_other(bad):
    found = salvage(f'{{"questions": [{json.dumps(tides())}, {bad}, {json.dumps(SPRING)}]}}')
    assert [each.question for each in found.questions] == BOTH
    assert len(found.notes) == 1


def test_small_departures_from_the_schema_are_forgiven():
    idea = {"wordings": 42, "hints": ["Think\0 of it?", {"answer": "no text"}], "prompts": None}
    [question] = salvage(reply(tides(idea, summary=None, mood="glad"))).questions
    assert question.ideas[0].wordings == ["42"]
    assert [each.text for each in question.ideas[0].hints] == ["Think of it?"]


def test_the_schema_asks_for_every_field():
    schema = WrittenQuestions.model_json_schema()
    objects = [schema, schema["properties"]["questions"]["items"], *schema["$defs"].values()]
    assert all(each["required"] == list(each["properties"]) for each in objects)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("I cannot help with that.", "No question is in that text"),
        (WHOLE[:200], "cut short"),
        (request_to_copy(from_chapter("Tides", CHAPTER, 2), []).to_copy, "That is the request"),
        ('{"a":' * (MAX_REPLY_LENGTH // 5), "No question"),
        ("x" * (MAX_REPLY_LENGTH + 1), "over 500,000 characters"),
    ],
    ids=["refusal", "cut short", "the request", "nested", "huge"],
)
def test_a_useless_reply_is_refused_quickly_with_the_cause(text, message):
    began = time.process_time()
    with pytest.raises(TutorError, match=message):
        refuse_useless(text)
    assert time.process_time() - began < 2


@pytest.mark.parametrize(
    ("quotation", "found"),
    [
        ("the moon's  gravity pulls\non the oceans", "The Moon’s gravity pulls on the oceans"),
        ("The Moon’s gravity ... two bulges of water.", PULL[:-1]),
        ("The Moon’s gravity pushes on the oceans", ""),
        ("two bulges of water … The Moon’s gravity", ""),
        ("the Moon", ""),
        ("", ""),
    ],
)
def test_a_passage_is_given_in_the_chapters_own_words(quotation, found):
    assert SourceText("\n\n".join(["Un ﬁlet d’eau, café.", *CHAPTER])).passage(quotation) == found


@pytest.mark.parametrize("paragraphs", [CHAPTER * 300, [" ".join(CHAPTER * 300)]], ids=["many", "one"])
def test_a_long_chapter_is_cut_into_sections_and_loses_nothing(paragraphs):
    sections = sections_of(paragraphs)
    assert all(SECTION_LENGTH / 2 < len(each) <= SECTION_LENGTH for each in sections)
    assert " ".join(sections).split() == " ".join(paragraphs).split()
    commission = from_chapter("Tides", paragraphs, 10)
    assert sorted(each.wanted for each in commission.sections) == [2, 2, 3, 3]
    assert not commission.note


def test_a_book_is_sampled_and_says_so():
    commission = from_chapter("Tides", CHAPTER * 1000, 3)
    assert [each.wanted for each in commission.sections] == [1, 1, 1]
    assert "only 3 of its 11 sections" in commission.note
