"""Checkers and the rubric, through the assessment that every interface uses."""

import csv
from pathlib import Path

import pytest

from tutor.assessment.assess import Answer, assess
from tutor.assessment.grouping import like_answers
from tutor.assessment.rubric import share_earned, still_wanted
from tutor.authoring.splitting import with_ideas_from
from tutor.errors import InputError
from tutor.lab.dataset import read_questions
from tutor.lab.grader import Grader
from tutor.matchers.protocol import Mark
from tutor.script.bundled import bundled_course
from tutor.script.importers.spreadsheet import import_spreadsheet
from tutor.script.importers.spreadsheet_export import export_spreadsheet
from tutor.script.model import Expectation, Question
from tutor.script.yaml_io import dump_script, parse_script

EXACT = Path(__file__).parent.parent / "data" / "exact"


@pytest.fixture(scope="module")
def lexical():
    return Grader("What is it?", "It is a test.", matcher="lexical").matcher


def question(*ideas, text="What is it?", **stated):
    made = (Expectation(id=name, **{"answers": (name,)} | more) for name, more in ideas)
    return Question(id="q", text=text, expectations=tuple(made), **stated)


def split(text, model_answer):
    return with_ideas_from(Question(id="q", text=text), model_answer)


def verdicts(matcher, asked, *answers):
    return [each.verdict for each in assess(matcher, [Answer(text, asked) for text in answers])]


def test_closed_answers_come_out_right_with_plain_references(lexical):
    questions = read_questions(EXACT / "questions.csv").questions
    with (EXACT / "answers.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    results = assess(lexical, [Answer(row["answer"], questions[row["question_id"]]) for row in rows])
    for row, result in zip(rows, results, strict=True):
        if row["kind"] == "example":
            assert result.verdict in (("correct", "partial") if row["correct"] == "1" else ("partial",)), row
        else:
            assert (result.verdict == "correct") == (row["correct"] == "1"), row
            assert (result.score > 0.65) == (row["correct"] == "1") or row["kind"] in ("list", "any-of"), row


def test_the_papers_matchers_use_no_checker():
    assert Grader("Which genotype?", "bb", matcher="keyword").assess("BB").expectations[0].kind == "claim"
    assert Grader("Which genotype?", "bb", matcher="lexical").assess("BB").verdict == "contradictory"


def test_a_mark_outranks_a_checker():
    grader = Grader("Which part of the gut?", "colon", matcher="lexical")
    grader.mark("large intestine", 1)
    assert grader.assess("large intestine").verdict == "correct"


def test_a_mark_on_one_genotype_does_not_reach_another():
    grader = Grader("Which genotype?", "bb", matcher="lexical")
    grader.mark("Bb", 0)
    assert grader.assess("bb").verdict == "correct"
    assert like_answers(["bb", "Bb", "bb."]) == [[0, 2], [1]]


def test_another_wording_takes_no_credit_and_lets_no_wrong_symbol_in(lexical):
    asked = question(("a", {"answers": ("bb", "It has two recessive alleles.")}), text="Which genotype?")
    assert verdicts(lexical, asked, "bb", "It has two recessive alleles", "BB")[:2] == ["correct", "correct"]
    assert verdicts(lexical, asked, "BB") == ["contradictory"]


def test_weights_and_optional_ideas():
    asked = question(("a", {"weight": 3}), ("b", {}), ("c", {"role": "optional"}))
    assert share_earned(asked, {"a": 1}) == 0.75
    assert share_earned(asked, {"b": 1, "c": 1}) == 0.25
    assert [each.id for each in still_wanted(asked, {"a"})] == ["b"]


def test_any_two_ideas_are_enough_and_the_best_two_count():
    asked = question(("a", {}), ("b", {}), ("c", {}), ideas_needed=2)
    assert share_earned(asked, {"a": 0.5, "b": 1, "c": 1}) == 1
    assert share_earned(asked, {"c": 1}) == 0.5
    assert still_wanted(asked, {"a", "c"}) == []


def test_a_result_is_right_without_its_working_unless_that_is_required(lexical):
    text = "A 2 kg cart reaches 6 m/s in 2 s. What is the force?"
    asked = split(text, "The acceleration is 3 m/s^2. The force is 6 N.")
    assert [each.role for each in asked.expectations] == ["working", "required"]
    assert verdicts(lexical, asked, "6 N", "a = 3 m/s^2") == ["correct", "partial"]
    required = tuple(each.model_copy(update={"role": "required"}) for each in asked.expectations)
    strict = asked.model_copy(update={"expectations": required})
    assert verdicts(lexical, strict, "6 N", "3 m/s^2, so 6 N") == ["partial", "correct"]


def test_a_choice_of_claims_is_split_into_ideas_of_which_some_are_needed():
    asked = split(
        "Give two uses of a cell wall.",
        "Any two of: it holds the shape; it stops bursting; it keeps out germs",
    )
    assert (len(asked.expectations), asked.ideas_needed) == (3, 2)


def test_a_chain_that_is_told_backwards_is_not_right(lexical):
    asked = split(
        "Why does the lake die?", "The algae grow quickly, so the light is blocked. The plants die."
    )
    forwards = "The algae grow quickly, so the light is blocked. The plants die."
    backwards = "The light is blocked, so the algae grow quickly. The plants die."
    assert verdicts(lexical, asked, forwards, backwards) == ["correct", "contradictory"]


def test_a_rubric_survives_a_script_and_a_spreadsheet():
    course = bundled_course("introductory-science")
    assert parse_script("course.yaml", dump_script(course).encode()) == course
    assert import_spreadsheet("course.csv", export_spreadsheet(course, "csv")).course == course


def test_a_table_states_a_rubric_and_a_bad_cell_is_named(tmp_path):
    table = tmp_path / "questions.csv"
    table.write_text(
        "question_id,question,reference,kind,tolerance,expectation_kind\n1,How far?,5 m,x,10%,Number\n"
    )
    [idea] = read_questions(table).questions["1"].expectations
    assert (idea.kind, idea.tolerance) == ("number", "10%")
    table.write_text("question_id,question,reference,expectation_kind\n1,How far?,5 m,numeric\n")
    with pytest.raises(InputError, match="expectation_kind 'numeric' should be 'number'"):
        read_questions(table)


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("Paris", ["Paris", "It is Paris."], ["paris", "PARIS", "pariss"]),
        ("The Hague", ["the Hague"], ["The hague"]),
        ("Paris and Rome", ["Rome, Paris"], ["rome, paris", "Paris and rome"]),
        ("len(myList)", ["len(myList)"], ["len(mylist)"]),
    ],
)
def test_an_author_can_demand_letter_case(lexical, key, right, wrong):
    exact = question(("a", {"answers": (key,), "case_sensitive": True}), text="Which is it?")
    assert set(verdicts(lexical, exact, *right)) == {"correct"}
    assert "correct" not in verdicts(lexical, exact, *wrong)
    assert verdicts(lexical, question(("a", {"answers": (key,)}), text="Which is it?"), wrong[0]) == [
        "correct"
    ]


def test_a_mark_on_the_wrong_case_does_not_reach_the_right_one(lexical):
    exact = question(("a", {"answers": ("Paris",), "case_sensitive": True}), text="Which city is it?")
    assert assess(lexical, [Answer("Paris", exact, marks=(Mark("paris", 0),))])[0].verdict == "correct"


def test_an_unlisted_name_is_undecided_unless_it_is_surely_another_thing(lexical):
    def finding(key, answer):
        return assess(lexical, [Answer(answer, split("Which one is it?", key))])[0].expectations[0]

    for key, answer in [
        ("Polaris", "the North Star"),
        ("land, labour, enterprise", "land, labour, entrepreneurship"),
    ]:
        assert finding(key, answer).status == "unsure"
        assert finding(key, answer).confidence < 0.5
    for key, answer in [
        ("ureter", "urethra"),
        ("oxygen", "nitrogen"),
        ("Henry VIII", "Henry VII"),
        ("bb", "Bb"),
    ]:
        assert finding(key, answer).status == "contradicted"


def test_another_name_that_the_question_supplies_is_no_answer(lexical):
    assert verdicts(lexical, split("Which bone is the kneecap?", "patella"), "kneecap") != ["correct"]


@pytest.mark.parametrize(
    ("claim", "count"),
    [
        ("The cache holds recent data and reduces memory traffic.", 2),
        ("The router reads each address and sends it onward quickly.", 1),
        ("The cell grows and divides.", 1),
        ("No router holds recent data and reduces memory traffic.", 1),
    ],
)
def test_two_full_predicates_of_one_subject_are_two_ideas(claim, count):
    ideas = split("Describe the parts.", f"{claim} The disk keeps files for years.").expectations
    assert len(ideas) == count + 1
    assert {each.answers[0].split()[1] for each in ideas[:-1]} == {claim.split()[1]}


def test_a_tolerance_may_have_a_decimal_comma_unless_it_is_ambiguous():
    def read(cell):
        table = f"question;reference;tolerance\nWhat is the force?;3000 N;{cell}\n"
        return import_spreadsheet("q.csv", table.encode()).course.questions[0].expectations[0].tolerance

    assert list(map(read, ["0,5", "2,5%", "0,005", "\uff15"])) == ["0.5", "2.5%", "0.005", "5"]
    with pytest.raises(InputError, match="tolerance '1,000'"):
        read("1,000")
