import json

from click.testing import CliRunner

from tests.fixtures.installation import MEMORY_BASICS
from tutor.cli import main

FIELDS = ["text", "feedback", "moves", "covered", "told", "misconceptions", "compatibility", "done", "offer"]


def chat(turns, *options, question="why-ram"):
    arguments = ["chat", str(MEMORY_BASICS), "--question", question, "--matcher", "keyword", *options]
    return CliRunner().invoke(main, arguments, input=turns)


def test_json_has_a_line_for_the_opening_and_for_each_turn(home):
    result = chat("RAM is faster than a disk\r\n\nskip\nyes\n", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [list(line) for line in lines] == [FIELDS] * 5
    assert [line["moves"] for line in lines] == [["question"], ["pump"], ["pump"], ["pump"], ["summary"]]
    assert (lines[1]["covered"], lines[1]["compatibility"], lines[4]["done"]) == (["speed"], 1.0, True)
    assert [line["offer"] for line in lines[2:]] == [None, "skip-question", None]
    assert not list(home.iterdir())


def test_unfinished_work_keeps_its_credit():
    assert chat("RAM is faster than a disk\n").stdout.endswith("Grade so far: 33%\n")


def test_an_unknown_question_names_the_known_ones():
    result = chat("", question="why-rom")
    assert result.exit_code == 1 and "It has: why-ram" in result.stderr


def test_an_overlong_turn_names_its_line():
    result = chat("hint\n" + "a" * 5001)
    assert result.exit_code == 1 and "stdin, line 2" in result.stderr
