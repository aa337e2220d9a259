"""Vectors for finding texts that are about the same thing, with whichever matcher a course uses.

They say nothing of whether two texts agree: a claim and its denial lie close together.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np

from tutor.matchers.mark_adapter import Vector, character_ngrams
from tutor.matchers.protocol import Matcher

if TYPE_CHECKING:
    from tutor.matchers.semantic.reranker import Reranker


@runtime_checkable
class Embeds(Protocol):
    """This is a matcher that has a sentence embedding model."""

    def embed(self, texts: Sequence[str]) -> Vector: ...


def embeddings(matcher: Matcher, texts: Sequence[str]) -> Vector:
    """Return a unit vector for each text. A matcher with no embedding model compares character n-grams."""
    return (
        matcher.embed(texts) if isinstance(matcher, Embeds) else np.array(list(map(character_ngrams, texts)))
    )


def reranker_for(matcher: Matcher) -> "Reranker | None":
    """Return the model that scores passages against a question.

    A matcher that needs no download gets none.
    """
    if not isinstance(matcher, Embeds):
        return None
    from tutor.matchers.semantic.reranker import shared_reranker

    return shared_reranker()
