"""Dialogues on the bundled science course, which has every kind of idea."""

import pytest

from tutor.assessment.assess import Answer, assess
from tutor.assessment.checkers.rules import rules_of
from tutor.classroom.tutoring import Tutor
from tutor.dialogue.grading import grade
from tutor.script.bundled import bundled_course_path


@pytest.fixture(scope="module")
def tutor():
    return Tutor.for_script(bundled_course_path("introductory-science"), "lexical")


def talk(tutor, question_id, *turns):
    step, replies = tutor.begin(question_id), []
    for text in turns:
        step = tutor.respond(question_id, step.state, text)
        replies.append(step.reply.text)
    question, state = tutor.course.question(question_id), step.state
    earned = grade(question, state.outcomes, tutor.course.settings.credit, state.shares)
    return replies, earned if step.state.done else None


def test_the_course_has_every_kind_and_a_hint_for_each_idea_that_counts(tutor):
    questions = tutor.course.questions
    kinds = {rule.kind for each in questions for rule in rules_of(each).values()}
    assert len(questions) == 24
    assert kinds == {"number", "formula", "term", "list", "example", "claim"}
    assert all(idea.hints for each in questions for idea in each.expectations if idea.role != "optional")


def test_no_misconception_or_hint_of_the_course_earns_a_closed_idea(tutor):
    for question in tutor.course.questions:
        texts = [text for each in question.misconceptions for text in each.answers]
        texts += [hint.text for each in question.expectations for hint in each.hints]
        for text, result in zip(
            texts, assess(tutor.matcher, [Answer(each, question) for each in texts]), strict=True
        ):
            assert not any(each.is_closed and each.status == "matched" for each in result.expectations), text


@pytest.mark.parametrize(
    ("question_id", "turns", "earned"),
    [
        ("bond-type", ["Is it covalent?"], 1),
        ("bond-type", ["metallic", "covalent"], 0.75),
        ("bond-type", ["Is it metallic?", "hydrogen", "covalent"], 0.5),
        ("recessive-genotype", ["BB", "bb"], 0.75),
        ("power-unit", ["W"], 1),
        ("net-force", ["3 kN"], 1),
        ("net-force", ["tell me", "yes", "3000 N"], 0.5),
        ("atom-particles", ["protons", "electrons", "neutrons"], 1),
        ("atom-particles", ["protons and electrons", "tell me", "yes"], pytest.approx(2 / 3)),
        ("atom-particles", ["protons", "protons", "skip", "yes"], pytest.approx(1 / 3)),
        ("atom-particles", ["protons and electrons", "hint", "neutrons"], pytest.approx(2.75 / 3)),
        ("atom-particles", ["hint", "protons", "tell me", "yes"], pytest.approx(0.75 / 3)),
        ("atom-particles", ["protons, photons, quarks, ions, electrons", "tell me", "yes"], 0),
        ("faster-reaction", ["Heat the mixture", "add a catalyst"], 1),
        ("concentration", ["hint", "0.5 L"], None),
        ("concentration", ["hint", "0.5 L", "0.4 M"], 0.75),
    ],
)
def test_what_a_dialogue_earns(tutor, question_id, turns, earned):
    assert talk(tutor, question_id, *turns)[1] == earned


def test_the_fault_is_named_and_the_answer_is_not(tutor):
    replies, _ = talk(tutor, "net-force", "3000 kg", "-3 kN")
    assert "Check the unit." in replies[0]
    assert "Check the sign." in replies[1]
    assert "3000" not in " ".join(replies)


def test_a_list_is_told_what_does_not_belong_and_how_many_are_left(tutor):
    [reply], _ = talk(tutor, "atom-particles", "protons and photons")
    assert "“photons” is not one" in reply
    assert "2 more" in reply


def test_a_formula_is_shown_as_it_was_understood(tutor):
    [reply], _ = talk(tutor, "gas-law", "PV = nR/T")
    assert r"\frac{n \cdot R}{T}" in reply


def test_an_undecided_example_is_asked_about_and_not_called_wrong(tutor):
    step = tutor.respond("mutualism", tutor.begin("mutualism").state, "oxpeckers ride on rhinos")
    assert step.reply.feedback == "neutral"
    assert "How does your example fit?" in step.reply.text
    assert step.observation.assessment.confidence < 0.5
