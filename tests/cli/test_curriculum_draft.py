"""`tutor curriculum draft`."""

import pytest
from click.testing import CliRunner

from tests.drafted_tides import CHAPTER, PULL, SPRING, reply, tides
from tests.stand_in_model import refusal
from tutor.cli import main
from tutor.script.yaml_io import parse_script


@pytest.fixture
def draft(tmp_path, monkeypatch):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    chapter = tmp_path / "tides.md"
    chapter.write_text("\n\n".join(CHAPTER), "utf-8")
    return lambda *more: CliRunner().invoke(
        main, ["curriculum", "draft", str(chapter), "--questions", "2", *more]
    )


def script_of(result):
    return parse_script("draft.yaml", result.stdout_bytes)


def test_it_prints_a_valid_script_of_what_passed_the_checks(draft, llm):
    llm.will(reply(tides({"hints": ["The Moon attracts the water."]}), SPRING))
    result = draft()
    course = script_of(result)
    assert (result.exit_code, len(course.questions), list(course.glossary)) == (0, 2, ["spring tide"])
    assert not course.questions[0].expectations[0].hints
    assert "gives the idea away" in result.stderr
    assert result.stdout.startswith("# Model-written") and f"# From: {PULL[:-1]}\n" in result.stdout


def test_a_failure_prints_what_there_is_and_a_second_run_pays_only_for_the_rest(draft, llm):
    llm.will(reply(tides()), refusal(), reply(SPRING))
    failed = draft()
    assert (failed.exit_code, len(script_of(failed).questions)) == (1, 1)
    assert "refused the key" in failed.stderr
    assert (len(script_of(draft()).questions), len(llm.requests)) == (2, 3)


def test_without_an_endpoint_it_works_through_a_chat_assistant(draft, tmp_path):
    unconnected = draft()
    assert unconnected.exit_code == 1 and "--request" in unconnected.stderr
    assert CHAPTER[1] in draft("--request").stdout
    first, second = tmp_path / "1.txt", tmp_path / "2.txt"
    first.write_text(f"Sure!\n{reply(tides())}", "utf-8")
    second.write_text("No.")
    assert "Write 1 question " in draft("--reply", str(first), "--request").stdout
    assert "2.txt: No question" in draft("--reply", str(first), "--reply", str(second)).stderr
    second.write_text(reply(SPRING), "utf-8")
    assert len(script_of(draft("--reply", str(first), "--reply", str(second))).questions) == 2
