"""Each kind is inferred from a plain reference, credits right answers and refuses wrong ones."""

import random
import time
import tracemalloc

import pytest

from tests.closed_answers import read_blocks
from tutor import Grader
from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.rules import rule_for
from tutor.script.model import Expectation


def rule(question, reference, others=(), **stated):
    return rule_for(Expectation(id="idea", answers=(reference,), **stated), IdeaContext(question, others))


def check(made, answer):
    return (made.claim or made.keys[0]).check(plain_notation(answer))


def is_right(made, answer):
    return getattr(check(made, answer), "outcome", None) == "right"


@pytest.mark.parametrize(
    ("kind", "question", "reference", "answers"), read_blocks(), ids=[each[2] for each in read_blocks()]
)
def test_a_plain_reference_gets_its_kind_and_tells_right_from_wrong(kind, question, reference, answers):
    made = rule(question, reference)
    assert made.kind == kind
    assert {answer: is_right(made, answer) for answer in answers} == answers


@pytest.mark.parametrize(
    ("reference", "answer", "fault"),
    [
        ("3000 N", "3000 kg", "Check the unit."),
        ("3000 N", "-3 kN", "Check the sign."),
        ("3000 N", "300 N", "Check the power of ten."),
        ("3000 N", "1234 N", ""),
        ("x - y", "y - x", "Check the sign."),
        (
            "red, green and blue",
            "red and pink",
            "“pink” is not one that I am looking for. You still need 2 more.",
        ),
    ],
)
def test_the_fault_is_named_without_the_answer(reference, answer, fault):
    assert check(rule("Which is it?", reference), answer).fault == fault


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("|x|", ["abs(x)", "|-x|", "sqrt(x^2)"], ["x", "-x"]),
        ("y = |x - 5|", ["y = |5 - x|", "y - |x - 5| = 0"], ["y = 5 - x", "y = x - 5"]),
        ("2|x + 7|", ["|2x + 14|"], ["2x + 14"]),
        ("d = |a - b|", ["|b - a|"], ["a - b", "b - a"]),
        ("ln|x| + C", ["ln(abs(x)) + C", "ln(x) + C"], []),
        ("|x| < 3", ["3 > |x|"], ["x < 3"]),
        ("F = k|q|/r^2", ["r = sqrt(k|q|/F)", "F r^2 = k|q|"], ["F = kq/r^2"]),
        ("|v|^2", ["v^2"], ["v|v|"]),
        ("ln(x)", ["ln|x|"], []),
    ],
)
def test_an_absolute_value_in_a_formula_cannot_be_left_out(reference, right, wrong):
    made = rule("Write the formula.", reference, kind="formula")
    assert [answer for answer in (*right, *wrong) if is_right(made, answer)] == right


def test_what_the_author_states_replaces_what_is_inferred():
    assert is_right(rule("What is the force?", "3000 N", tolerance="10%"), "3250 N")
    assert not is_right(rule("What is the force?", "3000 N", tolerance="0"), "3001 N")
    assert not is_right(rule("Write it.", "2(x+3)", form="factorised"), "2x+6")
    assert is_right(rule("Expand it.", "2x+6", form="any"), "2(x+3)")
    assert not is_right(rule("Name them.", "red, green, blue", ordered=True), "blue, green, red")
    assert is_right(rule("Name them.", "red, green, blue", items_needed=2), "blue, green")
    assert rule("What is the force?", "3000 N", kind="claim").kind == "claim"


def test_the_description_is_in_plain_words():
    assert rule("What is the force?", "3000 N").describe() == "A force of 3000 N, give or take 2%"
    assert rule("In which year?", "476").describe() == "The number 476, exactly"


def test_the_description_shows_how_a_comma_was_read():
    assert rule("Give it.", "3,142").describe() == "The number 3142, exactly"


def test_a_formula_that_denies_a_rival_is_not_taken_for_a_denial_of_itself():
    grader = Grader("Give the formula for density.", "d = m/V", matcher="lexical")
    assert grader.assess("d = m/V not V/m").verdict == "correct"


def test_two_numbers_of_one_kind_are_not_swapped():
    made = rule("What are the sides?", "The length is 5 m.", ("The width is 3 m.",), kind="number")
    assert is_right(made, "length 5 m and width 3 m")
    assert not is_right(made, "the length is 3 m and the width is 5 m")


def test_a_number_or_formula_inside_a_claim_is_computed():
    made = rule("Why is the wire safe?", "The fuse melts when the current passes 500 mA, as P = IV shows.")
    assert check(made, "the fuse blows above 5 A").fault == "Check the power of ten."
    assert check(made, "the fuse blows, since P = I/V").fault == "Check the formula."
    assert check(made, "the fuse blows above 0.5 A") is None
    assert "0.5 A" in next(made.claim.as_written_in("the fuse blows above 0.5 A"))


def test_an_effect_may_be_given_as_evidence_of_its_cause_but_not_as_the_cause():
    made = rule("Why does the water splash?", "The fork vibrates, so the water splashes.")
    assert check(made, "the fork vibrates because the water splashes").outcome == "wrong"
    assert check(made, "I know the fork vibrates because the water splashes") is None


PIECES = [
    *"()[]{}^*/+-=<>±√.,;|_$\\ \n½²ⁿπ°%é٣", "9", "0", "10", "1e308",
    "x", "m", "v", "N", "km", "9^9^9", "sin", "sqrt",
    " or ", " and ", "\\frac{", "<math>", "</math>", "<sup>", "**", "__import__('os')", "hundred ", "a half ",
    "frog", "not ", " because ", "1/0", "Tm^4 ", "pm^-4 ", " per ", "e-999", "\x00", "\ud800", "İ", "ß",
]  # fmt: skip


def test_any_five_thousand_characters_are_answered_quickly_and_in_little_memory():
    rules = [
        rule("What is the force?", "3000 N"),
        rule("What is the force?", "3000 N", ("2 m/s^2",)),
        rule("Write the formula.", "KE = 1/2 mv^2"),
        rule("Write the equation.", "x^2 + v^2 = m^2"),
        rule("Which animal?", "a frog"),
        rule("Name them.", "frog, newt and toad"),
        rule("Solve it.", "2 and 3"),
        rule("Why?", "Heat causes a rise of 5 K, as Q = mcT shows."),
    ]
    for each in rules:
        check(each, "3 kN frogg")
    generator = random.Random(13)
    texts = [(piece * 5000)[:5000] for piece in PIECES]
    for length in [5000] * 20 + [12] * 400:
        alphabet = generator.sample(PIECES, generator.randint(2, 9))
        texts.append("".join(generator.choices(alphabet, k=length))[:5000])
    for text in texts:
        began = time.process_time()
        for each in rules:
            check(each, text)
        rule("What is it?", text).describe()
        assert time.process_time() - began < 2, text[:60]
    tracemalloc.start()
    for each in rules:
        check(each, "9^9^9^(" * 700)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


@pytest.mark.parametrize("answer", ["anything but Jupiter and Saturn", "not Jupiter or Saturn"])
def test_no_item_of_a_denied_series_is_credited(answer):
    assert not check(rule("Name the two gas giants.", "Jupiter and Saturn"), answer).items


@pytest.mark.parametrize(
    ("answer", "is_sure"),
    [
        ("Saturn is not smaller than Jupiter", True),
        ("Jupiter is not the largest", True),
        ("Saturn is not bigger than Jupiter", False),
        ("Saturn is smaller than Jupiter", False),
        ("Jupiter is not the smallest", False),
        ("Jupiter is not much larger than Saturn", False),
        ("Jupiter is as big as Saturn", False),
        ("Mars is smaller than Saturn and Jupiter", False),
        ("Jupiter is smaller than the Sun but is the largest planet", False),
    ],
)
def test_a_comparison_that_does_not_choose_the_term_is_undecided_unless_it_rules_it_out(answer, is_sure):
    result = check(rule("Which is the largest planet?", "Jupiter"), answer)
    assert (result.outcome, result.is_sure) == ("wrong", is_sure)


@pytest.mark.parametrize("wordings", [("3.14", "1,5"), ("3.14 ± 0.01", "1,5 ± 0,1")])
def test_every_wording_of_a_number_may_have_its_own_decimal_mark(wordings):
    made = rule_for(Expectation(id="idea", answers=wordings, kind="number"), IdeaContext("Give it."))
    assert [key.check("1.5").outcome for key in made.keys] == ["wrong", "right"]
    assert [key.check("1 and 5").outcome for key in made.keys] == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("What is the volume?", "12 L", "under 12 litres"),
        ("What is the price?", "$68", "£68"),
        ("What is the sale price?", "$68", "$68 off"),
        ("Which hormone treats diabetes?", "insulin", "they can't make insulin so they inject it"),
        ("Name two parts that animal cells lack.", "wall and vacuole", "they don't have a wall or vacuole"),
        ("Which organ makes bile?", "the liver", "the gall bladder, the liver only stores it"),
        ("Put them in order.", "egg, larva, adult", "larva comes after egg, then adult"),
    ],
)
def test_an_answer_that_holds_the_key_but_may_not_mean_it_is_undecided(question, reference, answer):
    result = check(rule(question, reference), answer)
    assert (result.outcome, result.is_sure) == ("wrong", False)
