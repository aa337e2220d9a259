"""What every registered matcher must do, an installed package's too."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, replace
from typing import get_args

import numpy as np
import pytest

from tests.stand_in_model import StandInModel, literal_grading
from tutor.errors import TutorError
from tutor.llm.client import Client
from tutor.llm.endpoint import Endpoint
from tutor.lsa.build import build_space
from tutor.matchers.protocol import Case, Mark, Target, Verdict
from tutor.matchers.registry import create_matcher, matcher_names
from tutor.text.act import Act

HOLDS = "RAM holds the programs that are running."
VOLATILE = "RAM loses its contents when the power is off."
ROUTES = "Routers forward packets between networks."
TARGETS = (
    Target("holds", ("Open applications live in memory.", HOLDS)),
    Target("volatile", (VOLATILE,)),
    Target("permanent", ("RAM stores files permanently.",), "misconception"),
)
CORPUS = [
    *(wording for target in TARGETS for wording in target.wordings),
    ROUTES,
    "Memory holds running programs and open applications.",
    "Without power, memory loses its contents: off means empty.",
    "A disk stores files permanently.",
    "Packets cross networks, and routers forward them.",
]
ODD_TEXTS = ["", " ", "the of and", "🙂", "qqq jkl", "\0", "\ud83d", "<b>{0}%s</b>", "内存", "ram " * 500]


def case(*sentences, targets=TARGETS, question="Why does a computer need RAM?"):
    acts, start = [], 0
    for sentence in sentences:
        acts.append(Act(sentence, "assertion", start, start + len(sentence)))
        start += len(sentence) + 1
    return Case(" ".join(sentences), tuple(acts), question, targets)


BATCH = [
    case(HOLDS),
    case(
        "Packets are forwarded by routers.",
        targets=(Target("routes", (ROUTES,)),),
        question="What are routers?",
    ),
    case(),
    case(VOLATILE, "It keeps the open programs."),
    replace(case("running"), pending="RAM holds the programs that are doing what?"),
    replace(
        case("It forgets things."), marks=(Mark("It forgets everything.", 1.0), Mark("It is green.", 0.0))
    ),
]


def create(name, corpus):
    try:
        matcher = create_matcher(name, build_space(corpus))
        matcher.match(BATCH[:1])
    except TutorError as error:
        if name != "semantic":
            raise
        pytest.skip(f"Its models are not here: {error}")
    return matcher


@pytest.fixture(scope="module", params=matcher_names())
def name(request):
    return request.param


@pytest.fixture(scope="module", autouse=True)
def language_model():
    model = StandInModel()
    model.always(literal_grading)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tutor.llm.client.client_from_environment", lambda: Client(Endpoint(model.url, "m")))
        yield
    model.stop()


@pytest.fixture(scope="module")
def matcher(name):
    return create(name, CORPUS)


def numbers(match):
    arrays = [*astuple(match.acts), *(astuple(match.turn) if match.turn else ()), [match.score or 0]]
    return np.concatenate([np.ravel(array) for array in arrays])


def assert_well_formed(matcher, cases):
    for each, match in zip(cases, matcher.match(cases), strict=True):
        assert {array.shape for array in astuple(match.acts)} == {(len(each.acts), len(each.targets))}
        if match.turn:
            assert {array.shape for array in astuple(match.turn)} == {(len(each.targets),)}
        assert np.all((numbers(match) >= 0) & (numbers(match) <= 1))
        assert match.verdict in (None, *get_args(Verdict))
        assert set(match.missing) <= {target.id for target in each.targets}


def assert_same(matches, others):
    for match, other in zip(matches, others, strict=True):
        assert numbers(match) == pytest.approx(numbers(other), abs=1e-5)
        assert (match.verdict, match.missing) == (other.verdict, other.missing)


def test_a_matcher_has_a_threshold_and_gives_its_versions_as_text(matcher):
    assert 0 < matcher.threshold < 1
    assert matcher.versions()
    assert all(isinstance(part, str) for pair in matcher.versions().items() for part in pair)


def test_each_case_gets_arrays_of_its_shape_from_0_to_1(matcher):
    assert_well_formed(matcher, BATCH)
    assert matcher.match([]) == []


def test_a_first_or_a_further_wording_matches_its_own_target_best(matcher):
    (match,) = matcher.match([case(HOLDS, VOLATILE)])
    assert match.acts.support.argmax(axis=1).tolist() == [0, 1]
    assert match.acts.support.max(axis=1).min() > matcher.threshold


def test_another_topic_and_empty_words_match_nothing(matcher):
    for match in matcher.match([case(text) for text in (ROUTES, "", "the of and", "🙂", "qqq jkl")]):
        assert match.acts.support.max() <= matcher.threshold


def test_two_empty_texts_do_not_match(matcher):
    (match,) = matcher.match([case("", targets=(Target("blank", ("",)),))])
    assert match.acts.support[0, 0] <= matcher.threshold


def test_odd_text_gets_finite_scores(matcher):
    assert_well_formed(matcher, [case(text) for text in ODD_TEXTS])


def test_an_empty_space_is_no_error(name):
    assert_well_formed(create(name, []), BATCH)


def test_a_result_does_not_depend_on_its_batch(name, matcher):
    fresh = create(name, CORPUS)
    alone = [fresh.match([each])[0] for each in reversed(BATCH)]
    assert_same(matcher.match(BATCH), reversed(alone))


def test_threads_can_share_a_matcher(name, matcher):
    fresh = create(name, CORPUS)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(fresh.match, [BATCH] * 4))
    for result in results:
        assert_same(result, matcher.match(BATCH))
