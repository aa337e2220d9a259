"""The base of every matcher that only measures how alike two texts are."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from tutor.errors import TutorError
from tutor.lsa.space import Space
from tutor.matchers.protocol import Case, Evidence, Match, Scores, Target

_TEXTS_AT_ONCE = 2500
"""This is the most texts in one call of `similarity`, which bounds the memory that it needs."""
_DECIMALS = 10
"""Matrix products round differently from batch to batch; that must not carry a score over a threshold."""


class SimilarityMatcher(ABC):
    """This is the base of a matcher that only measures how alike two texts are.

    Write `similarity`, and set `threshold` to suit it. An act's support for a target is its similarity to the
    nearest wording, as in Wiemer-Hastings (1999), and nothing is ever contradicted. Confidence is .5 at the
    threshold and rises to 1 with the distance from it.

    Example:
        >>> from tutor.assessment.assess import Answer, assess
        >>> from tutor.lsa.build import build_space
        >>> from tutor.script.model import Expectation, Question
        >>> class SameLastWord(SimilarityMatcher):
        ...     def similarity(self, texts, targets):
        ...         return [[text.split()[-1] == each.split()[-1] for each in targets] for text in texts]
        >>> idea = Expectation(id="forwards", answers=("A router forwards packets.",))
        >>> question = Question(id="router", text="What does a router do?", expectations=(idea,))
        >>> answers = [Answer("It passes on packets.", question), Answer("It stores files.", question)]
        >>> [each.verdict for each in assess(SameLastWord(build_space([])), answers)]
        ['correct', 'irrelevant']
    """

    threshold = 0.5
    questions_at_once = 1
    """This says how many questions one call of `similarity` may mix.

    Raise it when reading a text costs far more than comparing two. The spare comparisons are dropped.
    """

    def __init__(self, space: Space) -> None:
        self.space = space

    @abstractmethod
    def similarity(self, texts: Sequence[str], targets: Sequence[str]) -> ArrayLike:
        """Return a row for each text and a column for each target.

        Values are clipped to 0-1, and NaN is 0.
        """

    def versions(self) -> dict[str, str]:
        return {"space": self.space.id}

    def match(self, cases: Sequence[Case]) -> list[Match]:
        matches: dict[int, Match] = {}
        for questions in self._compared_together(cases):
            texts = [act.text for positions in questions for each in positions for act in cases[each].acts]
            wordings = [wording for positions in questions for wording in _wordings(cases[positions[0]])]
            scores = self._similarities(texts, wordings)
            for positions in questions:
                group = [cases[position] for position in positions]
                height, width = sum([len(case.acts) for case in group]), len(_wordings(group[0]))
                matches.update(zip(positions, self._matches(group, scores[:height, :width]), strict=True))
                scores = scores[height:, width:]
        return [matches[position] for position in range(len(cases))]

    def _compared_together(self, cases: Sequence[Case]) -> Iterator[list[list[int]]]:
        """Yield, for each call of `similarity`, its questions, each as the positions of its cases."""
        questions = list(_by_targets(cases).values())
        for start in range(0, len(questions), self.questions_at_once):
            yield questions[start : start + self.questions_at_once]

    def _matches(self, cases: Sequence[Case], by_wording: Scores) -> Iterator[Match]:
        support = _nearest_wording(by_wording, cases[0].targets)
        contradiction = np.zeros_like(support)
        reach = max(min(self.threshold, 1 - self.threshold), 1e-9)
        confidence = np.minimum(0.5 + np.abs(support - self.threshold) / (2 * reach), 1)
        end = 0
        for case in cases:
            start, end = end, end + len(case.acts)
            own = support[start:end]
            yield Match(Evidence(own, own, contradiction[start:end], confidence[start:end]))

    def _similarities(self, texts: Sequence[str], wordings: Sequence[str]) -> Scores:
        if not texts or not wordings:
            return np.zeros((len(texts), len(wordings)))
        batches = (texts[start : start + _TEXTS_AT_ONCE] for start in range(0, len(texts), _TEXTS_AT_ONCE))
        return np.concatenate([self._checked_similarity(batch, wordings) for batch in batches])

    def _checked_similarity(self, texts: Sequence[str], wordings: Sequence[str]) -> Scores:
        scores = np.asarray(self.similarity(texts, wordings), np.float64)
        if scores.shape != (len(texts), len(wordings)):
            raise TutorError(
                f"{type(self).__name__}.similarity gave the shape {scores.shape} "
                f"for {len(texts)} texts and {len(wordings)} targets."
            )
        return scores


def _wordings(case: Case) -> list[str]:
    return [wording for target in case.targets for wording in target.wordings]


def _nearest_wording(by_wording: Scores, targets: Sequence[Target]) -> Scores:
    nearest = np.zeros((len(by_wording), len(targets)))
    end = 0
    for column, target in enumerate(targets):
        start, end = end, end + len(target.wordings)
        nearest[:, column] = np.fmax.reduce(by_wording[:, start:end], axis=1, initial=0)
    return np.asarray(np.minimum(nearest, 1).round(_DECIMALS))


def _by_targets(cases: Sequence[Case]) -> dict[tuple[Target, ...], list[int]]:
    """Return the positions of the cases that share their targets."""
    # Cases of one question nearly always share one tuple, which is far cheaper to recognise than to hash.
    by_identity: dict[int, list[int]] = defaultdict(list)
    for position, case in enumerate(cases):
        by_identity[id(case.targets)].append(position)
    groups: dict[tuple[Target, ...], list[int]] = defaultdict(list)
    for positions in by_identity.values():
        groups[cases[positions[0]].targets] += positions
    return groups
