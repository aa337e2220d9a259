import json

import pytest

from tutor.errors import InputError
from tutor.script.checks import structure_problems
from tutor.script.importers import IMPORT_SUFFIXES, import_course
from tutor.script.yaml_io import dump_script

MOODLE = """<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="category"><category><text>$course$/top/Input//output</text></category></question>
<question type="shortanswer"><name><text>RAM</text></name>
  <questiontext format="html"><text><![CDATA[<p>RAM is <img src="x.png">what?</p>]]></text></questiontext>
  <answer fraction="100"><text>&lt;b&gt;volatile&lt;/b&gt;</text></answer>
  <answer fraction="50"><text>fast</text></answer>
  <answer fraction="0"><text>permanent</text><feedback><text>Disks are.</text></feedback></answer>
  <answer fraction="0"><text>*</text></answer>
  <hint><text>Think of a power cut.</text></hint>
</question>
<question type="truefalse"><name><text>Pick one</text></name></question>
<question type="essay"><name><text>Open</text></name><questiontext><text>Why?</text></questiontext></question>
</quiz>"""
LESSON = {
    "name": "Diodes",
    "intro": "A diode is in a circuit.",
    "question": "Which way does the current flow?",
    "conclusion": ["It flows one way.", "That is its job."],
    "expectations": [
        {"expectation": "From anode to cathode, if a < b.", "hints": [{"text": "See the arrow."}]}
    ],
}


def gift(text):
    return import_course("bank.gift", text.encode())


def test_moodle_keeps_full_credit_and_names_the_rest():
    imported = import_course("bank.xml", MOODLE.encode())
    short, essay = imported.course.questions
    assert (imported.course.topics[0].title, short.text) == ("Input/output", "RAM is what?")
    assert short.expectations[0].answers == ("volatile",)
    assert short.expectations[0].hints[0].text == "Think of a power cut."
    assert [(each.answers, each.correction) for each in short.misconceptions] == [
        (("permanent",), "Disks are.")
    ]
    for words, problem in zip(["picture", "“fast”", "catch-all", "Pick one"], imported.skipped, strict=True):
        assert words in problem.cause
    assert imported.skipped[-1].line == 12
    assert not essay.expectations
    assert len(structure_problems(imported.course)) == 1
    assert "Cannot be published yet: Question 'open'" in imported.notes[-1]


def test_a_draft_survives_yaml():
    course = import_course("bank.xml", MOODLE.encode()).course
    assert import_course("draft.yaml", dump_script(course).encode()).course == course


def test_gift_reads_an_equals_sign_escaped_or_not():
    plain = gift("::ohm:: In V=IR, what is R? {=resistance}").course
    assert gift(r"::ohm:: In V\=IR, what is R? {=resistance}").course == plain
    assert plain.question("ohm").text == "In V=IR, what is R?"


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        ("=a < b =a<b and c>d =vector<int>", ("a < b", "a<b and c>d", "vector<int>")),
        ("=<b>volatile</b> =<br>", ("volatile", "<br>")),
        (r"=\{x\} =C\# =node->next", ("{x}", "C#", "node->next")),
        ("=*manually* =fuel*oxygen =I*R =2 * 3", ("manually", "fuel oxygen", "I*R", "2 * 3")),
        ("\n=V=IR # since I = V/R\n\n=%100%ohm\n=%99%near\n", ("V=IR", "ohm")),
        ("=same =%0%Same", ("same",)),
    ],
)
def test_gift_answers_keep_their_signs_and_lose_their_markup(keys, answers):
    (question,) = gift(f"What? {{{keys}}}").course.questions
    assert (question.expectations[0].answers, question.misconceptions) == (answers, ())


def test_gift_names_what_it_skips():
    imported = gift(
        "// comment\n$CATEGORY: Week 1\n::a:: RAM is {=fast####Well done} memory.\n::b:: True? {T}\n\n"
        "Pick {=a ~b}\n\nFill {1:SA:=a} {1:SA:=b}\n\nPair {=a -> b =c -> d}\n\nJust text.\n\nDiscuss. {}"
    )
    assert [(each.text, each.summary) for each in imported.course.questions] == [
        ("RAM is _____ memory.", "Well done"),
        ("Discuss.", ""),
    ]
    assert [problem.line for problem in imported.skipped] == [4, 6, 8, 10, 12]


def test_a_listing_in_a_question_keeps_its_lines():
    (question,) = gift(r"[html]<p>What prints?</p><pre>if a\:\n  print(1)</pre>{=1}").course.questions
    assert question.text == "What prints?\n\n```\nif a:\n  print(1)\n```"


def test_each_opentutor_lesson_becomes_a_question_with_its_hints():
    (question,) = import_course("l.json", json.dumps(LESSON).encode()).course.questions
    assert question.text == "A diode is in a circuit.\n\nWhich way does the current flow?"
    assert question.summary == "It flows one way.\n\nThat is its job."
    assert question.expectations[0].answers == ("From anode to cathode, if a < b.",)
    assert question.expectations[0].hints[0].text == "See the arrow."
    several = import_course("l.json", json.dumps([LESSON, LESSON]).encode())
    assert [each.id for each in several.course.questions] == ["diodes", "diodes-2"]


def test_a_course_in_another_language_gets_a_note():
    french = (
        "Pourquoi un ordinateur a-t-il besoin de la mémoire vive et d'un disque ? "
        "{=La mémoire vive contient les programmes qui sont en cours et elle perd son contenu sans courant}"
    )
    assert "English" in gift(french).notes[0]
    assert import_course("l.json", json.dumps(LESSON).encode()).notes == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.gift", "Fine {=a}\n\nOpen {=b", "line 3: The { of this question is never closed"),
        ("a.gift", "One {=a}\nTwo {=b}", "one pair of braces"),
        ("a.gift", "True? {T}", "no essay, short-answer or numerical question"),
        ("a.xml", MOODLE[:400], "not valid XML"),
        ("a.xml", "<html/>", "not Moodle XML"),
        ("a.xml", MOODLE.replace('"50"', '"half"'), "line 7: The fraction"),
        ("a.xml", '<!DOCTYPE q [<!ENTITY e "x">]><quiz>&e;</quiz>', "entities"),
        ("a.json", '{\n"question": }', "line 2: Invalid JSON"),
        ("a.json", "[" * 100_000, "recursion limit"),
        (
            "a.json",
            '{"question": "q", "expectations": [{}]}',
            "expectations > item 1 > expectation is missing",
        ),
        ("a.yaml", "course: a b", "letter or digit"),
        ("a.exe", "", "Choose a YAML script"),
    ],
    ids=range(12),
)
def test_an_import_is_all_or_nothing(name, text, message):
    with pytest.raises(InputError, match=message):
        import_course(name, text.encode())


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.gift", "Why? {=So}"), ("a.txt", "Why?\tSo"), ("a.json", json.dumps(LESSON)), ("a.yaml", None)],
    ids=["gift", "cards", "json", "yaml"],
)
def test_a_file_copied_from_a_chat_may_keep_its_fence(name, text, script_text):
    text = text or script_text
    assert import_course(name, f"\n```text\n{text}\n```\n".encode()) == import_course(name, text.encode())


@pytest.mark.parametrize("suffix", IMPORT_SUFFIXES)
def test_an_empty_file_is_called_empty(suffix):
    with pytest.raises(InputError, match="The file is empty"):
        import_course(f"a{suffix}", b"\r\n")


def test_questions_of_one_name_are_numbered_past_the_ids_that_are_taken():
    imported = gift("\n\n".join(f"::{name}:: Why? {{=So}}" for name in ("Q", "Q 3", "Q", "Q", "Q 2")))
    assert [each.id for each in imported.course.questions] == ["q", "q-3", "q-2", "q-4", "q-2-2"]


@pytest.mark.parametrize(
    ("key", "wording"),
    [
        ("3.141592653589793:0.01", "3.14159"),
        ("-0.30000000000000004:0.05", "-0.3"),
        ("1200.000000000001:5000", "1200"),
        ("3.141592653589793:0", "3.141592653589793"),
        ("6.62607015:0.1", "6.62607015"),
    ],
)
def test_a_computed_number_keeps_only_the_decimals_that_its_tolerance_needs(key, wording):
    (question,) = gift(f"What is it? {{#{key}}}").course.questions
    assert question.expectations[0].answers == (wording,)


def test_an_answer_for_part_credit_is_named_with_its_tolerance():
    (problem,) = gift("When? {#=1822:0 =%50%1822:2}").skipped
    assert "“1822 ± 2”" in problem.cause


def test_a_bank_that_was_edited_in_two_encodings_is_read_as_it_was_typed():
    data = "A hub? {=It doesn’t route}\n\n".encode() + "A drink? {=café}".encode("cp1252")
    questions = import_course("bank.gift", data).course.questions
    assert [each.expectations[0].answers for each in questions] == [("It doesn’t route",), ("café",)]
