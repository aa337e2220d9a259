import pytest

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.lsa.build import build_space
from tutor.matchers.protocol import Mark
from tutor.matchers.similarity import SimilarityMatcher
from tutor.script.model import Expectation, Misconception, Question, Settings
from tutor.text.terms import tokens


class SharedWords(SimilarityMatcher):
    def similarity(self, texts, targets):
        return [
            [len({*tokens(text)} & {*tokens(target)}) / len(tokens(target)) for target in targets]
            for text in texts
        ]


def question(*references, id="q"):
    expectations = (Expectation(id=f"e{at}", answers=(text,)) for at, text in enumerate(references))
    return Question(id=id, text="What do they do?", expectations=tuple(expectations))


MATCHER = SharedWords(build_space([]))
PETS = question("cats chase small mice", "dogs bury old bones")


def assessed(text, asked=PETS, threshold=None, **context):
    return assess(MATCHER, [Answer(text, asked, **context)], threshold)[0]


@pytest.mark.parametrize(
    ("text", "verdict", "score", "compatibility", "coverage"),
    [
        ("Cats chase small mice. Dogs bury bones.", "correct", 0.875, 1, 1),
        ("Cats chase small mice. Fish are wet.", "partial", 0.5, 0.5, 0.5),
        ("Cats chase string.", "irrelevant", 0.25, 0, 0),
        ("I don't know. Do cats chase small mice?", "non_answer", 0, None, 0),
        ("", "non_answer", 0, None, 0),
    ],
)
def test_everything_follows_from_similarities(text, verdict, score, compatibility, coverage):
    result = assessed(text)
    assert (result.verdict, result.score, result.compatibility, result.coverage) == (
        verdict,
        score,
        compatibility,
        coverage,
    )


def test_a_threshold_replaces_the_matchers_own():
    assert assessed("Cats chase string.", threshold=0.4).coverage == 0.5


def test_strictness_moves_the_threshold_unless_one_is_set():
    cuts = [threshold_for(MATCHER, Settings(strictness=each)) for each in ("lenient", "normal", "strict")]
    assert cuts[0] < cuts[1] == MATCHER.threshold < cuts[2]
    assert threshold_for(MATCHER, Settings(strictness="strict", threshold=0.1)) == 0.1


def test_results_come_back_in_order_with_progress():
    asked = [question("a b", id="z"), question("c d", id="a")] * 100
    shares = []
    results = assess(
        MATCHER, [Answer("a b", each) for each in asked], progress=lambda _, share: shares.append(share)
    )
    assert [each.score for each in results] == [1, 0] * 100
    assert shares == sorted(shares) and shares[-1] == 1 and len(shares) > 2


def test_no_is_an_answer_where_it_is_expected():
    assert assessed("no", question("No")).verdict == "correct"
    assert assessed("no").verdict == "non_answer"


def test_a_marked_answer_gets_its_mark_and_conflicting_marks_are_averaged():
    marks = (Mark("They hunt.", 1.0), Mark("they  hunt", 0.6))
    result = assessed("THEY hunt", marks=marks)
    assert (result.score, result.verdict, result.coverage) == (0.8, "correct", 0)
    assert assessed("They hunt", question("cats chase mice"), marks=marks).coverage == 1


def test_a_mark_belongs_to_its_expectation_and_its_cue():
    marks = (Mark("yes", 1.0, "e1", "Do dogs dig?"),)
    assert [each.status for each in assessed("yes", pending="Do dogs dig?", marks=marks).expectations] == [
        "missing",
        "matched",
    ]
    assert assessed("yes", pending="Do cats dig?", marks=marks).coverage == 0


def test_a_mark_of_zero_takes_credit_away():
    result = assessed(
        "cats chase small mice", question("cats chase small mice"), marks=(Mark("cats chase small mice", 0),)
    )
    assert (result.score, result.verdict, result.coverage) == (0, "contradictory", 0)


def test_the_case_of_a_symbol_tells_answers_apart():
    assert assessed("5 mm", marks=(Mark("5 mM", 1.0),)).score == 0


def closed(text, reference, wrong=()):
    misconceptions = tuple(Misconception(id="m", answers=(each,)) for each in wrong)
    return Question(
        id="q",
        text=text,
        expectations=(Expectation(id="e", answers=(reference,)),),
        misconceptions=misconceptions,
    )


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I thought the pancreas but it's the liver", "matched"),
        ("I thought the liver but it's hard to remember", "matched"),
        ("I thought the liver but it's the pancreas", "unsure"),
    ],
)
def test_a_first_thought_is_taken_back_only_by_another_answer(text, status):
    assert assessed(text, closed("Which organ makes bile?", "the liver")).expectations[0].status == status


def test_a_wrong_number_may_have_another_decimal_mark_than_the_right_one():
    asked = closed("Give the ratio.", "3.14", wrong=["1,5"])
    assert assessed("1.50", asked).misconceptions[0].status == "matched"
