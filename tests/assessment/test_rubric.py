"""Checkers and the rubric, through the assessment that every interface uses."""

import csv
from pathlib import Path

import pytest

from tutor.assessment.assess import Answer, assess
from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.example import example_key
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


@pytest.mark.parametrize(
    ("text", "model_answer", "wordings"),
    [
        (
            "Why does ice float?",
            "Ice is less dense than water. Do not accept ice is lighter.",
            [["Ice is less dense than water."]],
        ),
        ("Which organelle makes ATP?", "Mitochondrion\nDon't accept chloroplast", [["Mitochondrion"]]),
        ("Which organelle makes ATP?", "Mitochondrion (reject: chloroplast)", [["Mitochondrion"]]),
        (
            "Name the last part of the gut.",
            "Colon. Also accept large intestine.",
            [["Colon.", "large intestine"]],
        ),
        ("Name the last part of the gut.", "colon (accept bowel)", [["colon (accept bowel)"]]),
        (
            "Why is there wind?",
            "Warm air rises (1 mark). Cold air takes its place (1 mark). No marks for weather.",
            [["Warm air rises."], ["Cold air takes its place."]],
        ),
        (
            "What does p = 0.4 mean?",
            "The result may be chance. Do not accept the alternative hypothesis.",
            [["The result may be chance."], ["Do not accept the alternative hypothesis."]],
        ),
        (
            "Why is space silent?",
            "Sound is a mechanical wave, so it needs a medium.",
            [["Sound is a mechanical wave."], ["Sound needs a medium."]],
        ),
        (
            "What is chlorophyll?",
            "Chlorophyll is a pigment in the leaf. It absorbs red light.",
            [["Chlorophyll is a pigment in the leaf."], ["It absorbs red light."]],
        ),
    ],
)
def test_splitting_leaves_out_words_for_the_marker_and_names_a_sure_subject(text, model_answer, wordings):
    assert [list(each.answers) for each in split(text, model_answer).expectations] == wordings


@pytest.mark.parametrize(
    ("instances", "right", "undecided"),
    [
        (
            "sound in air or a P-wave in an earthquake",
            ["Sound travelling through air.", "The P waves of earthquake"],
            ["S waves of an earthquake", "not sound in air", "light or sound in air", "air"],
        ),
        ("iron, copper or zinc", ["copper", "Zinc."], ["iron oxide", "wood, iron"]),
        ("salt or sugar in water", [], ["salt"]),
        ("water to ice", ["water to ice"], ["ice to water", "water from ice"]),
    ],
)
def test_the_author_s_own_example_needs_no_matcher(instances, right, undecided):
    key = example_key(
        (f"Any thing that travels. For example, {instances}.",), IdeaContext("Give an example.")
    )
    assert [each for each in right + undecided if key.names_an_instance(each)] == right


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("refraction", "diffraction? no wait refraction", "refraction, no wait, diffraction"),
        ("refraction", "Reflection. Wait, no. Refraction.", "Refraction. Wait, no. Reflection."),
        ("0 N", "0 N, actually no force acts", "0 N, scratch that, 5 N"),
        ("-5 m/s", "5 m/s, sorry I meant -5 m/s", "-5 m/s, actually no, 5 m/s"),
    ],
)
def test_an_answer_that_is_taken_back_does_not_count(lexical, key, right, wrong):
    found = verdicts(lexical, question(("a", {"answers": (key,)}), text="What do we call it?"), right, wrong)
    assert [each == "correct" for each in found] == [True, False]


def test_the_adjective_of_a_term_is_left_undecided(lexical):
    asked = split("What is the name for a still point of a wave?", "A node")
    found = assess(lexical, [Answer(each, asked) for each in ("nodal point", "anode")])
    assert [each.expectations[0].status for each in found] == ["unsure", "contradicted"]
