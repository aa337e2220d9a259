import pytest

from tutor import Grader
from tutor.text.normal import with_apostrophes
from tutor.text.speech_acts import intent_of, split_acts

SLIPS = [";", "?", '"', "`", "\ufffd", " "]


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize(
    ("question", "reference", "denial"),
    [
        (
            "Why is RAM volatile?",
            "RAM needs power to keep its data.",
            "RAM doesn't need power to keep its data",
        ),
        ("What makes a plant cell stiff?", "cell wall", "it isn't the cell wall"),
        ("What is six times five?", "30", "IT ISN'T 30"),
    ],
)
def test_a_denial_with_a_mistyped_apostrophe_earns_nothing(question, reference, denial, slip):
    grader = Grader(question, reference, matcher="lexical")
    assert grader.assess(denial.replace("'", slip)).verdict == "contradictory"


@pytest.mark.parametrize("slip", SLIPS)
def test_an_act_with_a_mistyped_apostrophe_is_whole_and_stays_as_typed(slip):
    [act] = split_acts(typed := f"i don{slip}t know")
    assert (act.text, intent_of(act)) == (typed, "dont_know")


@pytest.mark.parametrize("text", ["can T cells divide", "we won t-shirts", "at the junction;t is the time"])
def test_a_t_of_its_own_is_left_alone(text):
    assert with_apostrophes(text) == text
