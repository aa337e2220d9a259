import pytest

from tutor.matchers.protocol import Mark

SKY = "Why is the sky blue?", "Air molecules scatter short wavelengths most."
UNFORESEEN = "It is caused by the Rayleigh effect in the atmosphere"
NEAR = "it's caused by the Rayleigh effect in our atmosphere"
PROMPT = "RAM holds the programs that are doing what?"


def test_the_first_mark_carries_to_a_like_answer(judged):
    before, after = judged(*SKY, NEAR), judged(*SKY, NEAR, marks=(Mark(UNFORESEEN, 1.0),))
    assert (before.verdict != "correct", after.verdict) == (True, "correct")
    assert after.score > before.score + 0.2


def test_a_low_mark_takes_credit_from_a_like_answer(judged):
    text = "Air molecules scatter the short wavelengths"
    assert judged(*SKY, text).verdict == "correct"
    assert (
        judged(*SKY, text, marks=(Mark("The air molecules scatter short wavelengths", 0.0),)).verdict
        != "correct"
    )


@pytest.mark.parametrize("copies", [1, 30])
@pytest.mark.parametrize(
    "text", ["It is not caused by the Rayleigh effect in the atmosphere", "Bananas are yellow"]
)
def test_marking_one_answer_right_credits_neither_its_denial_nor_an_unrelated_answer(judged, text, copies):
    marks = tuple(Mark(f"{UNFORESEEN}{' really' * count}", 1.0) for count in range(copies))
    assert judged(*SKY, text, marks=marks).verdict != "correct"


def test_marking_the_denial_wrong_leaves_the_claim_right(judged):
    marks = (Mark("Air molecules do not scatter the short wavelengths most", 0.0),)
    assert judged(*SKY, "Air molecules scatter the short wavelengths most", marks=marks).verdict == "correct"


def test_a_marked_reply_stays_with_its_prompt(on_ram):
    marks = (Mark("busy", 1.0, "holds", PROMPT),)
    assert on_ram("busy ones", pending=PROMPT, marks=marks).expectations[0].status == "matched"
    assert on_ram("busy", marks=marks) == on_ram("busy")


def test_a_mark_on_one_expectation_teaches_no_other(on_ram):
    marks = (Mark("It is the workbench for whatever I am doing", 1.0, "holds"),)
    result = on_ram("It is a workbench for whatever I am doing now", marks=marks)
    assert [each.status == "matched" for each in result.expectations] == [True, False, False]


def test_a_mark_on_the_whole_answer_credits_no_single_expectation(on_ram):
    marks = (Mark("One is the desk and the other is the filing cabinet", 1.0),)
    result = on_ram("One is a desk and the other is a filing cabinet", marks=marks)
    assert (result.verdict, result.coverage) == ("correct", 0)


def test_thousands_of_marks_cost_under_a_hundred_readings(matcher, judged):
    marks = tuple(Mark(f"The sea number {count} reflects onto it", 0.0) for count in range(2000))
    read = matcher._extractor.measure if matcher.name == "lexical" else matcher._judge.infer
    before = read.cache_info().misses
    assert judged(*SKY, NEAR, marks=(*marks, Mark(UNFORESEEN, 1.0))).verdict == "correct"
    assert read.cache_info().misses - before < 100


def test_the_order_of_marks_does_not_change_the_score(judged):
    marks = (
        Mark(UNFORESEEN, 1.0),
        Mark("It reflects the sea", 0.0),
        Mark("", 0.0),
        Mark("Light scatters", 0.6),
    )
    assert judged(*SKY, NEAR, marks=marks).score == pytest.approx(judged(*SKY, NEAR, marks=marks[::-1]).score)


def test_a_marked_answer_gets_its_mark_after_the_marks_have_taught_another(judged):
    marks = (Mark(UNFORESEEN, 0.9),)
    judged(*SKY, NEAR, marks=marks)
    assert judged(*SKY, UNFORESEEN, marks=marks).score == 0.9
