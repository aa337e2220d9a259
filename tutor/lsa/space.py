"""A semantic space, in which texts and words are vectors."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tutor.lsa.counting import count_terms
from tutor.lsa.passages import Passages
from tutor.lsa.settings import SpaceSettings
from tutor.lsa.svd import zero_left_out
from tutor.lsa.weighting import weigh

__all__ = ["Doubles", "Neighbor", "Space", "SpaceSettings", "largest", "unit_rows"]

Doubles = NDArray[np.float64]


class Neighbor(NamedTuple):
    term: str
    cosine: float


@dataclass(frozen=True, eq=False)
class Space:
    """This holds the weighted terms-by-documents matrix A of a corpus, with U and S of its SVD A = U S V'."""

    settings: SpaceSettings
    terms: tuple[str, ...] = field(repr=False)
    weights: NDArray[np.float64] = field(repr=False)
    """This is each term's global weight."""
    matrix: csr_array = field(repr=False)
    u: NDArray[np.float32] = field(repr=False)
    singular_values: NDArray[np.float32] = field(repr=False)
    passages: Passages = field(repr=False)
    """This is the text of each document."""

    def __post_init__(self) -> None:
        for array in self.arrays().values():
            array.flags.writeable = False

    def arrays(self) -> dict[str, NDArray[np.generic]]:
        """Return the space's arrays by name, which are all of it but the settings and the terms."""
        return {
            "weights": self.weights,
            "u": self.u,
            "singular_values": self.singular_values,
            "matrix_data": self.matrix.data,
            "matrix_indices": self.matrix.indices,
            "matrix_indptr": self.matrix.indptr,
            "passage_utf8": self.passages.utf8,
            "passage_offsets": self.passages.offsets,
        }

    @cached_property
    def id(self) -> str:
        """Return a hash of the whole content, 32 hexadecimal digits."""
        digest = hashlib.sha256(json.dumps([asdict(self.settings), self.terms], sort_keys=True).encode())
        for name, array in self.arrays().items():
            digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
            digest.update(array.ravel().data)
        return digest.hexdigest()[:32]

    @cached_property
    def corpus_hash(self) -> str:
        return self.passages.digest()

    @property
    def dims(self) -> int:
        """Return the number of dimensions, which a small corpus makes less than `settings.dims`."""
        return len(self.singular_values)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """Return each term's row in `weights`, `matrix` and `u`."""
        return MappingProxyType({term: row for row, term in enumerate(self.terms)})

    def rows(self, text: str) -> list[int]:
        """Return the row of each of the text's terms, in order. Other words are left out."""
        index = self.index
        if text in index and text.isascii() and not self.settings.stem:
            return [index[text]]  # Counting asks word by word, and such a term is its own only token.
        return [index[word] for word in self.settings.terms(text) if word in index]

    def counts(self, texts: Sequence[str]) -> csr_array:
        """Return a matrix of counts, with a row for each text and a column for each term."""
        return count_terms(texts, self.rows, len(self.terms))

    def weighted_counts(self, texts: Sequence[str]) -> csr_array:
        """Return a matrix of texts by terms, weighted like the corpus's documents."""
        counts = self.counts(texts)
        return weigh(counts, self.weights[counts.indices], self.settings.weighting)

    def embed(self, texts: Sequence[str]) -> Doubles:
        """Return U'q for each text's weighted counts q. A text with no term is all zeros."""
        return np.asarray(self.weighted_counts(texts) @ self.u, np.float64)

    def word_vectors(self, words: Sequence[str]) -> Doubles:
        """Return each word's row of U S, times its weight; for a phrase, their sum.

        An unknown word is all zeros.
        """
        return self.embed(words) * self.singular_values

    def cosine(self, a: str, b: str) -> float:
        """Return the similarity of two texts, from -1 to 1. It is 0 if either has no term of the space.

        Example:
            >>> from tutor.lsa.build import build_space
            >>> from tutor.lsa.space import SpaceSettings
            >>> documents = ["Cats purr.", "Kittens purr.", "Cats, kittens.", "Dogs bark.", "Dogs bark."]
            >>> space = build_space(documents, SpaceSettings(dims=2))
            >>> f"{space.cosine('cats', 'kittens'):z.2f} {space.cosine('cats', 'dogs'):z.2f}"
            '1.00 0.00'
        """
        first, second = unit_rows(self.embed([a, b]))
        return float(np.clip(first @ second, -1, 1))

    def neighbors(self, text: str, n: int = 10) -> list[Neighbor]:
        """Return the `n` terms nearest to a text, other than its own, with the cosines of their rows of U S.

        Example:
            >>> from tutor.lsa.build import build_space
            >>> space = build_space(["Cats purr.", "Cats purr.", "Dogs bark.", "Dogs bark."])
            >>> [(each.term, round(each.cosine, 2)) for each in space.neighbors("dogs", 1)]
            [('bark', 1.0)]
        """
        query = unit_rows(self.word_vectors([text]))[0]
        if not query.any():
            return []
        lengths = self._word_lengths
        products = self.u @ (query * self.singular_values).astype(np.float32)
        cosines = np.divide(products, lengths, out=np.full_like(products, -np.inf), where=lengths > 0)
        cosines[self.rows(text)] = -np.inf
        return [Neighbor(self.terms[row], float(cosines[row].clip(-1, 1))) for row in largest(cosines, n)]

    def truncated(self, dims: int) -> "Space":
        """Return the space of its first `dims` dimensions, without another SVD."""
        if dims >= self.dims:
            return self
        settings = replace(self.settings, dims=dims)
        u, singular_values = self.u[:, :dims].copy(), self.singular_values[:dims]
        zero_left_out(self.matrix, u, singular_values)
        return replace(self, settings=settings, u=u, singular_values=singular_values)

    @cached_property
    def _word_lengths(self) -> NDArray[np.float32]:
        return np.asarray(np.sqrt(np.einsum("ij,ij,j->i", self.u, self.u, self.singular_values**2)))


def unit_rows(vectors: Doubles) -> Doubles:
    """Return rows scaled to length 1, so that their products are cosines. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1)[:, None])


def largest(values: NDArray[np.floating], n: int) -> list[int]:
    """Return the positions of the `n` largest finite values, largest first."""
    order = np.argsort(-values, kind="stable")[: max(n, 0)]
    return [int(position) for position in order if np.isfinite(values[position])]
