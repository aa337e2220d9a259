"""How far the marks on like answers move `semantic`'s estimates, and when they may not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from tutor.matchers.mark_adapter import Marked, character_ngrams, influences, residuals, shifts
from tutor.matchers.marks import CREDITED_ABOVE, WORTHLESS_BELOW
from tutor.matchers.protocol import Scores
from tutor.matchers.semantic.calibration import Calibration
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.comparisons import Comparer, ComparisonParts
from tutor.matchers.semantic.manifest import CONTRADICTED
from tutor.matchers.semantic.mark_store import kept
from tutor.matchers.semantic.passage import turn_tokens
from tutor.matchers.versions import rules_version

REMEMBERED_MARKS = 4096
_SHARPNESS = 3.0
"""This says how quickly likeness falls off as a cosine falls from 1."""
_DENIAL_CHECK_LIKENESS = 0.45
"""This is the likeness in character n-grams from which a marked answer is checked for saying the reverse."""
_DENIAL_CHECK_SHIFT = 0.2
"""A mark that moves support by less than this is not checked for saying the reverse."""
_FULL_LIFT_LIKENESS = 0.3
"""This is the likeness in character n-grams from which a good mark lifts an answer in full."""


@dataclass(frozen=True)
class AnswerViews:
    """The mark adapter compares answers by these vectors. Each answer also has its score and support."""

    views: tuple[Array, ...]
    """Each answer has unit vectors of its character n-grams, embedding, gist and state on a wording."""
    estimates: Scores

    @classmethod
    def of(cls, texts: Sequence[str], rows: Array, calibration: Calibration) -> Self:
        """`rows` are comparisons, one for each text."""
        columns = ComparisonParts.of(rows.astype(float))
        vectors = (
            each / np.linalg.norm(each, axis=1, keepdims=True).clip(1e-9)
            for each in (columns.embedding, columns.gist, columns.state)
        )
        ngrams = np.array([character_ngrams(text) for text in texts], float)
        return cls((ngrams, *vectors), calibration.estimates(rows))

    def kernels(self, others: "AnswerViews") -> Scores:
        """Return an array of kinds of likeness by these answers by the others."""
        cosines = [np.einsum("ik,jk->ij", *pair) for pair in zip(self.views, others.views, strict=True)]
        near = [np.ones_like(cosines[0]), *cosines, *(np.exp(_SHARPNESS * (each - 1)) for each in cosines)]
        # Graders differ most on weak answers, so a mark on one says most about the others.
        weak = np.outer(1 - self.estimates[:, 0], 1 - others.estimates[:, 0])
        return np.array(
            [np.outer(self.estimates[:, 1], others.estimates[:, 1]), *near, *(weak * each for each in near)]
        )


@dataclass(frozen=True)
class MarkLearner:
    """This moves the estimates for one turn towards the marks on similar answers."""

    comparer: Comparer
    calibration: Calibration
    question: str
    text: str

    def by_wording(self, wordings: tuple[str, ...], rows: Array, marked: Sequence[Marked]) -> Scores:
        """Return the score and support for each wording.

        Each learns alone, so that adding one changes no other.
        """
        marked, known = self._known(wordings, marked)
        return np.array(
            [
                self._learnt(self._views(rows[[at]]), self._views(known[:, at], marked), marked)
                for at in range(len(wordings))
            ]
        )

    def as_a_whole(self, ideas: Sequence[tuple[tuple[str, ...], Array]], marked: Sequence[Marked]) -> Scores:
        """Return the whole answer's score and support, given each idea's wordings and comparisons."""
        answer = _joined([self._best(own[None]) for _, own in ideas])
        found = [self._known(wordings, marked) for wordings, _ in ideas]
        return self._learnt(answer, _joined([self._best(rows, own) for own, rows in found]), found[0][0])

    def _known(self, wordings: tuple[str, ...], marked: Sequence[Marked]) -> tuple[list[Marked], Array]:
        """Return the marks in a fixed order, and their rows for each wording."""
        ordered = sorted(marked, key=lambda each: (each.text, each.pending))
        rows = self.comparer.judge.map(
            lambda each: _marked_rows(self.comparer, self.question, each.pending, each.text, wordings),
            ordered,
        )
        return ordered, np.array(rows)

    def _views(self, rows: Array, marked: Sequence[Marked] = ()) -> AnswerViews:
        return AnswerViews.of([each.text for each in marked] or [self.text], rows, self.calibration)

    def _best(self, rows: Array, marked: Sequence[Marked] = ()) -> AnswerViews:
        """Return the views of each answer against the wording that gives it most support."""
        support = [self._views(rows[:, at], marked).estimates[:, 1] for at in range(rows.shape[1])]
        return self._views(rows[np.arange(len(rows)), np.argmax(support, axis=0)], marked)

    def _learnt(self, answer: AnswerViews, known: AnswerViews, marked: Sequence[Marked]) -> Scores:
        values, shares = np.array([each.value for each in marked]), np.array(self.calibration.kernel)
        weights = influences(known.kernels(known), residuals(values.tolist(), known.estimates), shares)
        moves, before = shifts(answer.kernels(known)[:, 0], weights, shares), answer.estimates[0]
        letters = known.views[0] @ answer.views[0][0]
        # A lenient mark lifts other weak answers, but not those that have nothing to do with it.
        related = (letters * (values >= WORTHLESS_BELOW)).max() / _FULL_LIFT_LIKENESS
        moves = np.where(moves > 0, moves * np.clip(max(related, 2 * before[0]), 0, 1), moves)
        # Marking "X" says nothing for "not X", however alike they look.
        pulling = letters * ((values > CREDITED_ABOVE) == (moves[1] > 0))
        if (
            pulling.max() > _DENIAL_CHECK_LIKENESS
            and abs(moves[1]) > _DENIAL_CHECK_SHIFT
            and self._denies(marked[pulling.argmax()])
        ):
            return np.asarray(before)
        return np.asarray((before + moves).clip(0, 1))

    def _denies(self, marked: Marked) -> bool:
        tokeniser = self.comparer.judge.tokeniser
        wording = tokeniser.wording(marked.text)
        [found] = self.comparer.infer(
            tokeniser.context(self.question, marked.pending), turn_tokens(self.text, tokeniser), (wording,)
        )
        return bool(found.logits.argmax() == CONTRADICTED)


@lru_cache(REMEMBERED_MARKS)
def _marked_rows(
    comparer: Comparer, question: str, pending: str, text: str, wordings: tuple[str, ...]
) -> Array:
    def compare() -> Array:
        tokeniser = comparer.judge.tokeniser
        context, tokens = tokeniser.context(question, pending), turn_tokens(text, tokeniser)
        return comparer.compare(question, context, text, tokens, wordings)[0].astype(np.float16)

    return kept((comparer.judge.version, rules_version(), question, pending, text, wordings), compare)


def _joined(ideas: Sequence[AnswerViews]) -> AnswerViews:
    """Join the expectations' views into those of whole answers, with the mean score and least support."""
    views = zip(*(each.views for each in ideas), strict=True)
    scores, supports = np.array([each.estimates for each in ideas]).transpose(2, 0, 1)
    return AnswerViews(
        tuple(np.hstack(view) / len(ideas) ** 0.5 for view in views),
        np.column_stack([scores.mean(axis=0), supports.min(axis=0)]),
    )
