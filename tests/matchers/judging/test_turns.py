"""Turns on a question with several expectations and a misconception."""

import pytest

from tutor.assessment.assess import Answer, assess
from tutor.matchers.registry import create_matcher

HINT = "What does RAM lose when the power is off?"
PROMPT = "RAM holds the programs that are doing what?"


def matched(result):
    return [each.target for each in result.expectations + result.misconceptions if each.status == "matched"]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("RAM does not keep anything without power", "volatile"),
        ("RAM holds the progams that are runing", "holds"),
        ("RAM is hold program which running", "holds"),
        ("a disk is slower than RAM", "speed"),
        ("RAM IS FASTER THAN A DISK", "speed"),
        ("RAM stores my files forever", "permanent"),
    ],
)
def test_a_claim_matches_only_its_own_target_and_a_right_one_contradicts_nothing(on_ram, text, target):
    result = on_ram(text)
    assert matched(result) == [target]
    if target != "permanent":
        assert "contradicted" not in [each.status for each in result.expectations]
    assert result.verdict == ("contradictory" if target == "permanent" else "partial")


@pytest.mark.parametrize(
    "text",
    [
        *(f"RAM {no} lose its contents when the power is off" for no in ("does not", "doesnt", "doesn’t")),
        "RAM never loses its contents when the power is off",
        "RAM is slower than a disk",
        "a disk is faster than RAM",
    ],
)
def test_a_reversed_claim_is_contradictory(on_ram, text):
    result = on_ram(text)
    assert (result.coverage, result.verdict) == (0, "contradictory")


def test_a_claim_about_another_thing_is_not_credited(on_ram):
    assert on_ram("The disk loses its contents when the power is off").coverage == 0


def test_a_true_claim_about_another_thing_leaves_the_idea_matched(on_ram):
    result = on_ram("RAM loses its contents when the power is off, but the disk does not lose its contents.")
    assert "volatile" in matched(result)


def test_each_claim_of_a_turn_is_found_with_its_span(on_ram):
    text = "It holds running programs. RAM is faster than a disk, but it loses its contents without power."
    result = on_ram(text)
    assert (result.verdict, result.compatibility) == ("correct", 1)
    spans = [text[slice(*each.span)] for each in result.expectations]
    assert [word in span for word, span in zip(["running", "loses", "faster"], spans, strict=True)] == [
        True
    ] * 3


def test_compatibility_counts_the_claims_that_are_right(on_ram):
    result = on_ram("RAM is faster than a disk. Penguins live in Antarctica.")
    assert (matched(result), result.compatibility) == (["speed"], 0.5)


def test_a_result_says_what_is_missing_and_why_credit_was_refused(matcher, on_ram):
    holds, _, speed = on_ram("RAM is slower than a disk").expectations
    assert "running" in holds.missing
    assert (
        speed.reason
        == {"lexical": "It says the opposite.", "semantic": "It contradicts what is expected."}[matcher.name]
    )


@pytest.mark.parametrize(
    ("text", "pending", "expected"),
    [
        ("running", PROMPT, ["holds"]),
        ("the open ones", PROMPT, ["holds"]),
        ("banana", PROMPT, []),
        ("sleeping", PROMPT, []),
        ("not running", PROMPT, []),
        ("running or stopped", PROMPT, []),
        ("RAM holds the programs that are doing", PROMPT, []),
        ("its contents", HINT, ["volatile"]),
        ("RAM loses its contents when the power is off", HINT, ["volatile"]),
        ("RAM lose when the power is off", HINT, []),
        ("no", "Does RAM keep anything without power?", ["volatile"]),
        ("yes", "Does RAM keep anything without power?", []),
        ("no", HINT, []),
    ],
)
def test_a_reply_is_read_in_the_light_of_its_cue(on_ram, text, pending, expected):
    assert matched(on_ram(text, pending=pending)) == expected


def test_a_claim_at_the_end_of_a_long_answer_is_read(on_ram):
    filler = " ".join(f"In week {week} our class visited a farm and wrote about sheep." for week in range(60))
    assert matched(on_ram(f"{filler} RAM is faster than a disk.")) == ["speed"]
    assert matched(on_ram(f"RAM is faster than a disk. {filler} RAM is not faster than a disk.")) == []


def test_a_result_is_the_same_alone_and_in_a_batch(matcher, why_ram, primer):
    texts = ["RAM is quick", "it forgets things when you unplug it", "", "open apps live there. It is fast."]
    answers = [Answer(text, why_ram) for text in texts]
    alone = [assess(create_matcher(matcher.name, primer), [each])[0] for each in answers]
    assert assess(matcher, answers[::-1])[::-1] == alone


@pytest.mark.parametrize(
    "text", ["Bananas are yellow when they are ripe.", "The Romans built straight roads."]
)
def test_an_answer_on_another_subject_scores_next_to_nothing(on_ram, text):
    assert on_ram(text).score < 0.05
