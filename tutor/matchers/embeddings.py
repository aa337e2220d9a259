"""Vectors for finding texts that are about the same thing, with whichever matcher a course uses.

They say nothing of whether two texts agree: a claim and its denial lie close together.
"""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np

from tutor.matchers.mark_adapter import Vector, character_ngrams
from tutor.matchers.protocol import Matcher


@runtime_checkable
class Embeds(Protocol):
    """A matcher that has a sentence embedding model."""

    def embed(self, texts: Sequence[str]) -> Vector: ...


def embeddings(matcher: Matcher, texts: Sequence[str]) -> Vector:
    """A unit vector for each text. A matcher with no embedding model compares character n-grams."""
    return (
        matcher.embed(texts) if isinstance(matcher, Embeds) else np.array(list(map(character_ngrams, texts)))
    )
