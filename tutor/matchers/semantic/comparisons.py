"""All that is measured of a turn against a wording, as a row of numbers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from scipy.special import log_softmax, logsumexp

from tutor.matchers.keeping import ResultStore
from tutor.matchers.mark_adapter import ngram_set
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.embedder import Embedder
from tutor.matchers.semantic.judge import Inference, Judge, sure_logits
from tutor.matchers.semantic.kept_inferences import infer_missing
from tutor.matchers.semantic.manifest import MANIFEST, UNSAID
from tutor.matchers.semantic.tokens import Tokens
from tutor.text.speech_acts.sentences import sentence_spans

LONG_WORDING = 45
"""A wording of more words is a whole model answer, and graders give credit for each of its sentences."""
_SHORTEST_CLAIM = 3
LIKENESSES = ("cosine", "recall", "precision")
"""The cosine is of the two texts' embeddings. The others compare their character n-grams."""


class ComparisonParts(NamedTuple):
    """This holds rows from `Comparer.compare`, split into their named groups of columns."""

    logits: Array
    claim_logits: Array
    """These are the logits of the mean probabilities over a long wording's sentences, or its own."""
    likenesses: Array
    embedding: Array
    gist: Array
    state: Array

    @classmethod
    def of(cls, rows: Array) -> Self:
        labels = len(MANIFEST.labels)
        widths = labels, labels, len(LIKENESSES), MANIFEST.embedding.width, MANIFEST.base.width
        return cls(*np.split(rows, np.cumsum(widths), axis=-1))


@dataclass(frozen=True)
class Comparer:
    judge: Judge
    embedder: Embedder
    store: ResultStore | None = field(default=None, compare=False)

    def infer(self, context: Tokens, turn: Tokens, wordings: tuple[Tokens, ...]) -> list[Inference]:
        if self.store is None:
            return self.judge.infer(context, turn, wordings)
        return infer_missing(self.judge, self.store, context, turn, wordings)

    def compare(
        self,
        question: str,
        context: Tokens,
        text: str,
        tokens: Tokens,
        wordings: Sequence[str],
        unscored: Collection[str] = (),
    ) -> tuple[Array, Array]:
        """Return, for each wording, its row and its attention to each of the turn's tokens.

        Likeness serves only the score, so it is left at 0 for the wordings that are `unscored`.
        """
        judged = dict.fromkeys(each for wording in wordings for each in (wording, *_claims(wording)))
        inferences = self.infer(context, tokens, tuple(map(self.judge.tokeniser.wording, judged)))
        found, embedding = dict(zip(judged, inferences, strict=True)), self.embedder.embed(text)
        rows = [
            ComparisonParts(
                found[wording].logits,
                logsumexp(log_softmax([found[each].logits for each in _claims(wording)], axis=1), axis=0),
                np.zeros(len(LIKENESSES))
                if wording in unscored
                else np.array([embedding @ self.embedder.embed(wording), *_overlap(question, text, wording)]),
                embedding,
                found[wording].gist,
                found[wording].state,
            )
            for wording in wordings
        ]
        return np.array(list(map(np.concatenate, rows))), np.array(
            [found[each].attention for each in wordings]
        )


def as_unsaid(rows: Array) -> Array:
    logits = np.tile(sure_logits(UNSAID), (len(rows), 1))
    return np.hstack(ComparisonParts.of(rows)._replace(logits=logits, claim_logits=logits))


@lru_cache(maxsize=1024)
def _claims(wording: str) -> tuple[str, ...]:
    if len(wording.split()) <= LONG_WORDING:
        return (wording,)
    sentences = (wording[start:end] for start, end in sentence_spans(wording))
    return tuple(each for each in sentences if len(each.split()) >= _SHORTEST_CLAIM) or (wording,)


def _overlap(question: str, text: str, wording: str) -> tuple[float, float]:
    """Return the recall and precision of the turn's character n-grams.

    Recall leaves out those of the question.
    """
    said, expected = ngram_set(text), ngram_set(wording)
    new = expected - ngram_set(question) or expected
    return len(new & said) / max(len(new), 1), len(expected & said) / max(len(said), 1)
