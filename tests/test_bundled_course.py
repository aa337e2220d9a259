"""The bundled course is complete, and its scripted students and example answers keep in step with it."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from tutor.script.bundled import bundled_course, bundled_course_path

ROOT = Path(__file__).parent.parent
COURSE = bundled_course()
RIGHT_STUDENTS = ("fresh", "terse", "learner")

each_question = pytest.mark.parametrize("question", COURSE.questions, ids=lambda question: question.id)


def words(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def contains(text, phrase):
    return f" {words(phrase)} " in f" {words(text)} "


def wordings(question):
    return [words(text) for part in question.expectations + question.misconceptions for text in part.answers]


@pytest.fixture(scope="module")
def students():
    files = [ROOT / "tests" / "students" / f"{topic.id}.yaml" for topic in COURSE.topics]
    return {key: value for file in files for key, value in yaml.safe_load(file.read_bytes()).items()}


def test_three_topics_have_twelve_questions_each():
    sizes = {topic.id: len(topic.questions) for topic in COURSE.topics}
    assert sizes == {"hardware": 12, "operating-systems": 12, "internet": 12}


def test_the_course_is_open_and_says_that_it_is_model_written():
    assert COURSE.open
    assert "model-written" in COURSE.description
    assert "model-written" in bundled_course_path().read_text(encoding="utf-8").splitlines()[0]


def test_each_topic_has_its_reading_in_the_primer():
    assert COURSE.reading == tuple(f"{topic.id}.md" for topic in COURSE.topics)
    assert [name for name in COURSE.reading if not (ROOT / "corpus" / name).is_file()] == []


def test_the_glossary_defines_the_abbreviations_in_the_questions():
    used = {term for question in COURSE.questions for term in re.findall(r"\b[A-Z]{3,}\b", question.text)}
    assert used
    assert used <= set(COURSE.glossary)


@each_question
def test_a_question_calls_for_reasoning_and_is_complete(question):
    assert re.search(r"\b(why|how|what (really )?happens)\b", question.text, re.IGNORECASE)
    assert question.summary
    assert 3 <= len(question.expectations) <= 5
    assert question.misconceptions
    for misconception in question.misconceptions:
        assert len(misconception.answers) >= 2, misconception.id
        assert misconception.correction, misconception.id


@each_question
def test_each_expectation_has_wordings_and_every_level_of_help(question):
    for expectation in question.expectations:
        assert len(expectation.answers) >= 3, expectation.id
        assert len(expectation.hints) >= 2, expectation.id
        assert expectation.prompts, expectation.id
        assert expectation.elaboration, expectation.id
        assert all(cue.text.endswith("?") for cue in expectation.hints + expectation.prompts), expectation.id


@each_question
def test_wordings_are_distinct_short_sentences(question):
    assert len(set(wordings(question))) == len(wordings(question))
    for expectation in question.expectations:
        for wording in expectation.answers:
            assert len(wording.split()) <= 20, wording
            assert ". " not in wording


@each_question
def test_a_prompt_cannot_be_answered_by_copying_the_prompt_or_the_question(question):
    copied = [
        (expectation.id, answer)
        for expectation in question.expectations
        for prompt in expectation.prompts
        for answer in prompt.answer.split("|")
        if contains(prompt.text, answer) or contains(question.text, answer)
    ]
    assert copied == []


@each_question
def test_no_hint_holds_the_word_that_its_prompt_asks_for(question):
    given_away = [
        hint.text
        for expectation in question.expectations
        for prompt in expectation.prompts
        for hint in expectation.hints
        if contains(hint.text, prompt.answer.split("|")[0])
    ]
    assert given_away == []


@each_question
def test_scripted_students_address_every_part_in_their_own_words(question, students):
    script = students[question.id]
    for kind in (*RIGHT_STUDENTS, "opposite"):
        assert list(script[kind]) == [expectation.id for expectation in question.expectations], kind
    assert list(script["misconception"]) == [misconception.id for misconception in question.misconceptions]
    said = {words(text) for answers in script.values() for text in answers.values()}
    assert said.isdisjoint(wordings(question))


def test_example_answers_belong_to_the_course_and_span_the_scale():
    with (ROOT / "curriculum" / "example" / "answers.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    sizes = Counter(row["question_id"] for row in rows)
    assert set(sizes) <= {question.id for question in COURSE.questions}
    assert list(sizes.values()) == [14] * 9
    assert len({row["answer_id"] for row in rows}) == len(rows)
    assert {row["rater_1"] for row in rows} == set("123456")
