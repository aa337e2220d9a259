"""The score estimates a grader's mark, so it must suit a spreadsheet's points."""

from tutor.assessment.assess import Answer, assess
from tutor.script.model import Expectation, Question

CLAIMS = [
    "Peat forms where the ground is waterlogged, because the water keeps oxygen away from dead plants.",
    "The moss that grows there makes the water acidic, which few bacteria or fungi can tolerate for long.",
    "Low temperatures slow the remaining decay, so that plant matter piles up faster than it rots.",
]


def scores(semantic, reference, *texts):
    question = Question(
        id="peat",
        text="Why does peat build up in a bog?",
        expectations=(Expectation(id="all", answers=(reference,)),),
    )
    return [each.score for each in assess(semantic, [Answer(text, question) for text in texts])]


def test_each_sentence_of_a_long_model_answer_adds_to_the_score(semantic):
    parts = [
        "its too wet for air to reach the dead plants",
        "moss turns it too sour for microbes",
        "the cold slows rotting",
    ]
    none, one, two, three = scores(
        semantic,
        " ".join(CLAIMS),
        "people dig it up for fuel",
        *(". ".join(parts[:count]) for count in (1, 2, 3)),
    )
    assert none < one < two < three


def test_likeness_to_the_wording_earns_next_to_nothing_without_its_meaning(semantic):
    own_words, denial, echo = scores(
        semantic,
        CLAIMS[0],
        "the soil is so soggy that no air gets to the dead plants",
        "Peat forms where the ground is dry, because oxygen reaches the dead plants.",
        "Why does peat build up in a bog",
    )
    assert own_words > 0.9
    assert max(denial, echo) < 0.1
