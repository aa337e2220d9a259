"""Answers that look right and are wrong, and answers that look wrong and are right."""

from pathlib import Path

import pytest

from tutor.assessment.assess import Answer, assess
from tutor.lab.dataset import read_answers, read_questions
from tutor.matchers.lexical import Lexical
from tutor.script.bundled import bundled_course

CASES = Path(__file__).parents[2] / "data" / "meaning"
CURRENT = "What happens to the speed of a cart on a rougher track?", "Its speed decreases."
SOLUTION = "What kind of solution makes a cell shrink?", "A hypertonic solution makes it shrink."
CARRIER = "What carries the code to the ribosome?", "mRNA carries the code to the ribosome."
STRENGTH = "How strong is the buffer?", "The buffer is 5 mM."
GAS = "What gas do we breathe out?", "We breathe out CO2."
LEGS = "How many legs has a spider?", "A spider has 8 legs."
FOOD = "How are foxes and rabbits related?", "Foxes eat rabbits."
FLOW = "Which way does a river run?", "It runs from the hills to the sea."


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (CURRENT, "it decreases"),
        (CURRENT, "the speed decreeses"),
        (SOLUTION, "a hypertonik solution"),
        (STRENGTH, "The buffer is five millimolar."),
        (STRENGTH, "The buffer is 5000 µM."),
        (GAS, "We breathe out CO₂"),
        (LEGS, "eight"),
        (FOOD, "Rabbits are eaten by foxes."),
        (FOOD, "fox is eat the rabbit"),
        (FLOW, "It runs to the sea from the hills."),
    ],
)
def test_a_right_answer_in_another_form_is_credited(judged, question, text):
    assert judged(*question, text).verdict == "correct"


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (CURRENT, "it increases"),
        (CURRENT, "Its speed does not decrease."),
        (CURRENT, "It increases or decreases or stays the same."),
        (CURRENT, "Its speed decreases. Its speed increases."),
        (CURRENT, "Its speed decreases, but actually it doesn't."),
        (CURRENT, "the speed of a cart on a rougher track"),
        (SOLUTION, "A hypotonic solution makes it shrink."),
        (CARRIER, "tRNA carries the code to the ribosome."),
        (STRENGTH, "The buffer is 5 µM."),
        (LEGS, "A spider has six legs."),
        (LEGS, "6 or 8 or 10"),
        (FOOD, "Rabbits eat foxes."),
        (FOOD, "Foxes are eaten by rabbits."),
        (FLOW, "It runs from the sea to the hills."),
        (FLOW, "sea hills runs water river valley"),
    ],
)
def test_a_wrong_answer_in_the_right_words_is_refused_and_scores_under_half(judged, question, text):
    result = judged(*question, text)
    assert result.verdict != "correct"
    assert result.score < 0.5


def test_each_claim_of_a_reference_counts(judged):
    question = "What do leaves and roots do?"
    reference = (
        "Leaves make sugar from sunlight. Roots absorb water from the soil. Stems carry sap between them."
    )
    half = judged(question, reference, "Leaves make sugar from sunlight.")
    whole = judged(
        question,
        reference,
        "Stems carry sap, roots absorb water from soil, and leaves use sunlight to make sugar.",
    )
    assert (half.verdict, whole.verdict) == ("partial", "correct")
    assert half.score < whole.score


def test_the_meaning_cases_have_few_errors_and_none_on_negations_opposites_swaps_or_numbers(matcher):
    sheet = read_answers(CASES / "answers.csv", read_questions(CASES / "questions.csv"))
    results = assess(matcher, list(map(Answer, sheet.texts, sheet.questions)))
    rows = zip(sheet.table.texts("kind"), sheet.table.texts("correct"), results, strict=True)
    errors = [kind for kind, correct, result in rows if (result.verdict == "correct") != (correct == "1")]
    assert not {"negation", "opposite", "swap", "number"}.intersection(errors)
    assert len(errors) <= len(results) * (0.05 if matcher.name == "semantic" else 0.1)


def test_held_out_weights_change_the_result_only_for_a_question_that_was_fitted_on(primer):
    matcher = Lexical(primer)
    seen = bundled_course().questions[0]
    unseen = seen.model_copy(update={"text": "What is the point of RAM, given that there are drives?"})
    assert (matcher.fitted_on(seen.text), matcher.fitted_on(unseen.text)) == (True, False)
    answers = [Answer("RAM is a lot quicker", question) for question in (seen, unseen)]
    shipped, held_out = assess(matcher, answers), assess(matcher.held_out(), answers)
    assert shipped[0].score != held_out[0].score
    assert shipped[1] == held_out[1]


@pytest.mark.parametrize(
    ("reference", "text"),
    [
        ("It borrowed heavily to fund the American war.", "it borrowed to fund the American war"),
        ("They swore not to part until France had a charter.", "not to part until France had a charter"),
    ],
)
def test_leaving_words_out_contradicts_nothing(judged, reference, text):
    assert judged("What happened, and why?", reference, text).verdict in ("correct", "partial")


@pytest.mark.parametrize(
    ("reference", "text"),
    [
        (
            "Many cores run different instructions at the same time.",
            "more cores = more stuff at the same time",
        ),
        ("Air molecules scatter short wavelengths most.", "short wavelengths scatter most"),
        ("Too much heat can damage the chip.", "it slows down so it doesn't get damaged"),
        ("Burning lowers the oxygen in the jar.", "burning uses up the oxygen in the jar"),
    ],
)
def test_a_casual_claim_draws_no_objection(judged, reference, text):
    assert not judged("What happened, and why?", reference, text).expectations[0].reason


@pytest.mark.parametrize(
    ("question", "reference", "text"),
    [
        ("How many bones has an adult?", "An adult has 206 bones.", "An adult does not have 206 bones."),
        ("What carries the oxygen?", "Haemoglobin carries the oxygen.", "Haemoglobin carries no oxygen."),
        (
            "In which direction does heat leave a stove?",
            "Heat leaves from the stove to the room.",
            "Heat leaves from the room to the stove.",
        ),
    ],
)
def test_the_right_word_or_number_in_a_wrong_sentence_is_not_correct(judged, question, reference, text):
    assert judged(question, reference, reference).verdict == "correct"
    assert judged(question, reference, text).verdict != "correct"
