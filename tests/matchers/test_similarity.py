from importlib.metadata import EntryPoint

import numpy as np
import pytest

from tutor.errors import TutorError
from tutor.lsa.build import build_space
from tutor.matchers import registry
from tutor.matchers.keyword import Keyword
from tutor.matchers.protocol import Case, Target
from tutor.matchers.similarity import SimilarityMatcher
from tutor.text.act import Act


class Product(SimilarityMatcher):
    def similarity(self, texts, targets):
        return [[float(text) * float(target) for target in targets] for text in texts]


def case(texts, *targets):
    acts = tuple(Act(text, "assertion", 0, len(text)) for text in texts)
    return Case("", acts, "", tuple(Target(str(at), wordings) for at, wordings in enumerate(targets)))


def test_a_target_takes_its_nearest_wording():
    (match,) = Product(build_space([])).match([case(["1", "0.5"], ("0.2", "0.8"), ("0.5",))])
    assert match.acts.support.tolist() == [[0.8, 0.5], [0.4, 0.25]]
    assert match.acts.confidence == pytest.approx(np.array([[0.8, 0.5], [0.6, 0.75]]))
    assert not match.acts.contradiction.any()


def test_values_are_clipped_and_nan_is_zero():
    (match,) = Product(build_space([])).match([case(["-1", "7", "nan"], ("1",))])
    assert match.acts.support.ravel().tolist() == [0, 1, 0]


def test_a_long_batch_of_mixed_questions_keeps_its_order():
    cases = [case([str(at / 5000)], ("1",) if at % 2 else ("0.5",)) for at in range(5000)]
    scores = [match.acts.support[0, 0] for match in Product(build_space([])).match(cases)]
    assert scores == pytest.approx([at / 5000 * (1 if at % 2 else 0.5) for at in range(5000)])


def test_a_wrong_shape_is_named():
    class Flat(SimilarityMatcher):
        def similarity(self, texts, targets):
            return [0.5]

    with pytest.raises(TutorError, match=r"Flat.similarity gave the shape \(1,\)"):
        Flat(build_space([])).match([case(["a"], ("b",))])


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(TutorError, match=r"no matcher 'lsi'.*keyword-weighted"):
        registry.matcher_class("lsi")


def test_a_broken_package_is_named_and_cannot_take_a_built_in_name(monkeypatch):
    ours = list(registry.entry_points(group=registry.ENTRY_POINT_GROUP))
    theirs = [
        EntryPoint(name, "no_such_package:Matcher", registry.ENTRY_POINT_GROUP)
        for name in ("keyword", "broken")
    ]
    monkeypatch.setattr(registry, "entry_points", lambda group: [*ours, *theirs])
    monkeypatch.setattr(registry, "_registered", registry._registered.__wrapped__)
    assert registry.matcher_class("keyword") is Keyword
    with pytest.raises(TutorError, match=r"'broken'.*no_such_package"):
        registry.matcher_class("broken")


@pytest.mark.parametrize("at_once, calls", [(1, 3), (2, 2), (32, 1)])
def test_mixing_questions_saves_calls_and_changes_no_result(at_once, calls):
    class Counted(Product):
        questions_at_once, seen = at_once, 0

        def similarity(self, texts, targets):
            self.seen += 1
            return super().similarity(texts, targets)

    matcher = Counted(build_space([]))
    cases = [case(["1", "0.5"], ("0.2", "0.8"), ("0.5",)), case([], ("1",)), case(["0.5"], ("1",))]
    matches = matcher.match([*cases, case(["0.25"], ("0.5",), ("1",)), cases[0]])
    first = [[0.8, 0.5], [0.4, 0.25]]
    assert [each.acts.support.tolist() for each in matches] == [first, [], [[0.5]], [[0.125, 0.25]], first]
    assert matcher.seen == calls
