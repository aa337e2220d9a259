from pathlib import Path

import pytest

from tutor.errors import InputError
from tutor.lab.training.recipe import ROUNDS
from tutor.lab.training.turns import read_turns
from tutor.matchers.marks import fingerprint
from tutor.matchers.semantic.calibration import shipped_calibration
from tutor.matchers.semantic.manifest import ADAPTER_FILE
from tutor.script.bundled import bundled_course

DATA = Path(__file__).parents[3] / "training"


def test_a_turn_has_a_label_for_each_target_and_keeps_its_lead_in(tmp_path):
    (tmp_path / "a.txt").write_text(
        "Q: Why?\n1: Heat.\n2!: Cold.\n+- hot\\nnot cold\nT: What warms?\n~0 sun\n"
    )
    first, reply = read_turns(tmp_path)
    assert (first.text, first.labels, first.pending) == (
        "hot\nnot cold",
        {"1": "said", "2!": "contradicted"},
        "",
    )
    assert (reply.labels, reply.pending) == ({"1": "partial", "2!": "unsaid"}, "What warms?")
    assert [each.answers for each in reply.question.misconceptions] == [("Cold.",)]


def test_a_turn_with_too_few_marks_is_refused_with_its_line(tmp_path):
    (tmp_path / "a.txt").write_text("Q: Why?\n1: Heat.\n2: Light.\n+ hot\n")
    with pytest.raises(InputError, match=r"a\.txt, line 4: .* 2 marks"):
        read_turns(tmp_path)


def test_the_shipped_judge_knows_its_training_questions_and_has_seen_none_of_the_test():
    seen = set(shipped_calibration().questions)
    trained = [turn for each in ROUNDS for turn in read_turns(DATA / each.folder)]
    kept_out = [turn.question for turn in read_turns(DATA / "test")] + bundled_course().questions
    assert {fingerprint(turn.question.text) for turn in trained} <= seen
    assert seen.isdisjoint(fingerprint(question.text) for question in kept_out)


def test_the_adapter_is_under_15_megabytes():
    assert ADAPTER_FILE.stat().st_size < 15_000_000
