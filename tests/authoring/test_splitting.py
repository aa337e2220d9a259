"""An ideal answer is split into one idea for each of its claims."""

import pytest

from tutor.authoring.readiness import flaws_of
from tutor.authoring.splitting import claims_of, with_ideas_from
from tutor.script.model import Question


@pytest.mark.parametrize(
    ("ideal", "claims"),
    [
        ("Ice is light, but lead is heavy. Wood burns.", ["Ice is light.", "Lead is heavy.", "Wood burns."]),
        (
            "- pH measures acidity\n- mRNA carries the code",
            ["pH measures acidity.", "mRNA carries the code."],
        ),
        ("Yes. The moon reflects sunlight.", ["Yes. The moon reflects sunlight."]),
        ("programs and data", ["programs and data"]),
        ("42", ["42"]),
        (
            "Sunlight hits the ground, and the days lengthen.",
            ["Sunlight hits the ground.", "The days lengthen."],
        ),
        (
            "Bad harvests drove up prices, and Enlightenment ideas undermined the monarchy.",
            ["Bad harvests drove up prices.", "Enlightenment ideas undermined the monarchy."],
        ),
        (
            "Wax melts in the heat, and produces heated vapour.",
            ["Wax melts in the heat, and produces heated vapour."],
        ),
        (
            "His hope of winning her, and more broadly the dream.",
            ["His hope of winning her, and more broadly the dream."],
        ),
        ("A cell wall, a nucleus, and a large vacuole.", ["A cell wall, a nucleus, and a large vacuole."]),
    ],
)
def test_an_ideal_answer_is_split_into_claims(ideal, claims):
    assert claims_of(ideal) == claims


def test_a_split_question_is_ready_to_publish_and_splitting_again_adds_nothing():
    ideal = "Warm air rises. Cold air takes its place."
    question = with_ideas_from(Question(id="wind", text="Why is there wind?"), ideal)
    assert (flaws_of(question), question.summary) == ([], "")
    assert [each.prompts for each in question.expectations] == [(), ()]
    assert with_ideas_from(question, ideal) == question
