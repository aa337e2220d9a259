"""What holds of the trained judge by construction, whatever its weights."""

import subprocess
import sys
from dataclasses import astuple
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.assessment.assess import Answer, assess
from tutor.matchers.marks import CREDITED_ABOVE
from tutor.matchers.protocol import Mark
from tutor.matchers.semantic import judge, learning, matcher
from tutor.matchers.semantic.checkpoint import exact_product
from tutor.matchers.semantic.embedder import shared_embedder
from tutor.matchers.semantic.reranker import shared_reranker
from tutor.script.model import Expectation, Misconception, Question

CLAIMS = [
    "RAM holds the programs that are running.",
    "open apps sit in memory",
    "RAM is faster than a disk.",
    "the disk is quicker",
    "it forgets everything without power",
    "RAM keeps files for good",
    "ram disk power fast programs",
    "something about speed",
    "Penguins live in Antarctica.",
    "idk",
]
claims = st.sampled_from(CLAIMS)
turns = st.lists(claims, min_size=1, max_size=3).map(". ".join)
marks = st.lists(
    st.builds(Mark, claims, st.sampled_from([0.0, 0.5, 1.0]), st.sampled_from(["holds", "speed", None])),
    max_size=3,
).map(tuple)
few = settings(max_examples=25, deadline=None, derandomize=True)


def question(holds=(CLAIMS[0],), speed=(CLAIMS[2],)):
    return Question(
        id="why-ram",
        text="Why does a computer need RAM as well as a disk?",
        expectations=(Expectation(id="holds", answers=holds), Expectation(id="speed", answers=speed)),
        misconceptions=(Misconception(id="permanent", answers=("RAM stores files permanently.",)),),
    )


@few
@given(turns, marks, claims, st.booleans(), st.sampled_from([0.2, None, 0.9]))
def test_adding_a_further_wording_never_takes_credit_from_an_answer(
    semantic, text, given, added, is_second, threshold
):
    longer = question(holds=(CLAIMS[0], added, CLAIMS[1]) if is_second else (*CLAIMS[:2], added))
    before, after = assess(
        semantic,
        [Answer(text, each, marks=given) for each in (question(holds=tuple(CLAIMS[:2])), longer)],
        threshold,
    )
    for old, new in zip(before.expectations, after.expectations, strict=True):
        assert new.support >= old.support
        assert new.status == "matched" or old.status != "matched"


@few
@given(turns, marks, st.sampled_from([None, 0.9]))
def test_score_verdict_and_confidence_agree(semantic, text, given, threshold):
    [result] = assess(semantic, [Answer(text, question(), marks=given)], threshold)
    assert (result.score >= CREDITED_ABOVE) or result.verdict != "correct"
    assert (result.score < 0.5) or result.verdict not in ("irrelevant", "non_answer")
    for finding in result.expectations:
        assert finding.confidence in (1, max(finding.support, 1 - finding.support))
        assert finding.status != "contradicted" or finding.confidence >= 0.7


@few
@given(st.lists(turns, min_size=2, max_size=3))
def test_a_result_is_the_same_to_the_bit_alone_and_in_any_batch(semantic, texts):
    answers = [Answer(text, question()) for text in texts]
    together = assess(semantic, answers)
    judge.shared_judge().infer.cache_clear()
    assert [assess(semantic, [each])[0] for each in answers[::-1]] == together[::-1]


def test_a_wording_gets_the_same_bits_alone_and_among_others(semantic):
    model = judge.shared_judge()
    context, turn = model.tokeniser.context(question().text), model.tokeniser.turn(CLAIMS[1])
    wordings = tuple(map(model.tokeniser.wording, [*CLAIMS, f"{CLAIMS[0]} {CLAIMS[2]}"]))
    for wording, together in zip(wordings, model.infer(context, turn, wordings), strict=True):
        [alone] = model.infer(context, turn, (wording,))
        assert all(map(np.array_equal, astuple(alone), astuple(together)))


def test_a_misconceptions_wording_is_not_embedded(semantic, monkeypatch):
    embedded, embed = [], shared_embedder().embed
    monkeypatch.setattr(shared_embedder(), "embed", lambda text: embedded.append(text) or embed(text))
    [result] = assess(semantic, [Answer("RAM keeps files for good", question())])
    assert result.misconceptions[0].status == "matched"
    assert set(embedded) == {"RAM keeps files for good", CLAIMS[0], CLAIMS[2]}


def test_every_model_reads_past_a_lone_surrogate(semantic):
    whole, broken = "What is RAM?", "What is \ud83dRAM?"
    assert np.array_equal(*semantic.embed([whole, broken]))
    assert shared_reranker().relevance(broken, broken) == shared_reranker().relevance(whole, whole)
    assert (
        assess(semantic, [Answer(f"{CLAIMS[2]} \ud83d", question())])[0].expectations[1].status == "matched"
    )


def test_the_graph_is_the_same_whether_one_thread_builds_it_or_two(semantic, monkeypatch):
    build = """
import hashlib
from safetensors.numpy import load_file
from tutor.matchers.semantic import checkpoint, graph, manifest, models
base = checkpoint.Checkpoint(models.obtain(manifest.MANIFEST.base))
print(hashlib.sha256(graph.layers_graph(base, load_file(manifest.ADAPTER_FILE), range(5, 6))).hexdigest())
"""
    digests = set()
    for threads in "12":
        monkeypatch.setenv("OPENBLAS_NUM_THREADS", threads)
        digests.add(subprocess.check_output([sys.executable, "-c", build]))
    assert len(digests) == 1


def test_an_exact_product_does_not_depend_on_the_order_of_its_sums():
    left, right = np.random.default_rng(0).normal(size=(2, 768, 768))
    assert np.array_equal(exact_product(left, right), exact_product(left[:, ::-1], right[::-1]))
    assert exact_product(left, right) == pytest.approx(left @ right, abs=1e-3)


@pytest.mark.parametrize(
    "source", ["matchers/semantic/passage.py", "text/normal.py", "assessment/findings.py"]
)
def test_the_version_changes_with_the_code_of_the_matcher_the_text_and_the_assessment(
    semantic, monkeypatch, source
):
    before, opened = semantic.versions(), Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, mode: BytesIO(b"#") if path.match(source) else opened(path, mode)
    )
    monkeypatch.setattr(matcher, "rules_version", matcher.rules_version.__wrapped__)
    assert semantic.versions() != before


def test_a_wording_longer_than_the_window_is_read_to_its_end(semantic):
    filler = "RAM is a part of every computer that is sold in the shops today. " * 40
    asked = [question(speed=(f"{filler}RAM is {speed} than a disk.",)) for speed in ("faster", "slower")]
    right, wrong = assess(semantic, [Answer("RAM is faster than a disk.", each) for each in asked])
    assert right.expectations[1].contradiction < wrong.expectations[1].contradiction


def test_what_is_computed_for_a_mark_is_kept_for_the_next_process(semantic, monkeypatch, tmp_path):
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path))
    given = tuple(Mark(f"It is the desk for task {count}", 1.0, "holds") for count in range(5))
    answer, infer = Answer("It is a kind of workbench", question(), marks=given), judge.shared_judge().infer
    first = assess(semantic, [answer])
    infer.cache_clear()
    learning._marked_rows.cache_clear()
    assert assess(semantic, [answer]) == first
    assert infer.cache_info().misses <= 2
    assert not any(b"desk" in file.read_bytes() for file in (tmp_path / "marks").iterdir())


def test_a_short_claim_that_denies_one_idea_earns_no_other_unless_it_is_a_wording_of_that(semantic):
    mixed = "RAM holds running programs and is slower than a disk"
    short, longer, listed = assess(
        semantic,
        [
            Answer(mixed, question()),
            Answer(f"{CLAIMS[0]} But RAM is much slower than a disk.", question()),
            Answer(mixed, question(holds=(CLAIMS[0], mixed))),
        ],
    )
    assert [each.status for each in short.expectations] == ["unsure", "contradicted"]
    assert longer.expectations[0].status == listed.expectations[0].status == "matched"
