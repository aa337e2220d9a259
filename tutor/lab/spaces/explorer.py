"""Comparisons of words and passages in a space. The nearest terms are `Space.neighbors`."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from weakref import WeakKeyDictionary

import numpy as np

from tutor.errors import TutorError
from tutor.lsa.space import Doubles, Space, largest, unit_rows
from tutor.text.speech_acts.sentences import sentence_spans
from tutor.text.terms import terms

MAX_MATRIX_TEXTS = 2000
MAX_TEXTS = 100_000
_DOCUMENTS_AT_ONCE = 10_000
_passage_lengths: WeakKeyDictionary[Space, Doubles] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class NearPassage:
    number: int
    """This is the passage's position in `space.passages`."""
    text: str
    cosine: float


@dataclass(frozen=True, slots=True)
class SentenceCosine:
    sentence: str
    cosine: float | None
    """This is the cosine with the last earlier sentence that has a term, or None if either lacks one."""


@dataclass(frozen=True, slots=True)
class Coherence:
    links: tuple[SentenceCosine, ...]
    mean: float | None
    """This is None for a text with fewer than two sentences that have a term."""


def unknown_words(space: Space, text: str) -> list[str]:
    """Return the words, other than stop words, that the space lacks and so ignores."""
    words = dict.fromkeys(terms(text, stop_list=space.settings.stop_list))
    return [word for word in words if not space.rows(word)]


def nearest_passages(space: Space, text: str, n: int = 5) -> list[NearPassage]:
    """Return the `n` documents of the space's corpus that are most like a text, the nearest first.

    The list is empty if the text has no term of the space.

    Example:
        >>> from tutor.lsa.build import build_space
        >>> space = build_space(["Cats purr.", "Cats nap.", "Dogs bark.", "Dogs nap."])
        >>> [(each.number, each.text) for each in nearest_passages(space, "Do dogs nap?", 1)]
        [(3, 'Dogs nap.')]
    """
    query = unit_rows(space.embed([text]))[0]
    if not query.any():
        return []
    if space not in _passage_lengths:
        _passage_lengths[space] = _measure_passages(space)
    lengths = _passage_lengths[space]
    products = space.matrix.T @ (space.u @ query.astype(np.float32))
    cosines = np.divide(products, lengths, out=np.full_like(lengths, -np.inf), where=lengths > 0)
    return [NearPassage(at, space.passages[at], float(cosines[at].clip(-1, 1))) for at in largest(cosines, n)]


def one_to_many(space: Space, text: str, others: Sequence[str], *, as_words: bool = False) -> list[float]:
    """Return the cosine of `text` with each other. `as_words` compares rows of U S, as word tests do."""
    vectors = _directions(space, [text, *others], as_words, MAX_TEXTS)
    return [float(cosine) for cosine in np.clip(vectors[1:] @ vectors[0], -1, 1)]


def similarity_matrix(space: Space, texts: Sequence[str], *, as_words: bool = False) -> Doubles:
    """Return the cosine of each text with each."""
    vectors = _directions(space, texts, as_words, MAX_MATRIX_TEXTS)
    return np.asarray(np.clip(vectors @ vectors.T, -1, 1))


def coherence(space: Space, text: str) -> Coherence:
    """Measure a text's coherence as the mean cosine of each sentence with the one before it.

    A sentence with no term of the space is passed over, and does not count as 0.

    Returns:
        The `mean`, and in `links` each sentence with its own cosine.

    Example:
        >>> from tutor.lsa.build import build_space
        >>> space = build_space(["Cats purr.", "Cats purr.", "Dogs bark.", "Dogs bark."])
        >>> round(coherence(space, "Cats sleep. They also purr. Dogs bark.").mean, 2)
        0.5
    """
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.replace("\r", "").split("\n\n"))
    sentences = [each[start:end] for each in paragraphs for start, end in sentence_spans(each)]
    vectors = _directions(space, sentences, False, MAX_TEXTS)
    known = np.flatnonzero(vectors.any(axis=1))
    products = np.einsum("ij,ij->i", vectors[known[1:]], vectors[known[:-1]]).clip(-1, 1)
    cosines = dict(zip(known[1:].tolist(), products.tolist(), strict=True))
    links = tuple(SentenceCosine(sentence, cosines.get(at)) for at, sentence in enumerate(sentences))
    return Coherence(links, fmean(cosines.values()) if cosines else None)


def _directions(space: Space, texts: Sequence[str], as_words: bool, limit: int) -> Doubles:
    if len(texts) > limit:
        raise TutorError(f"At most {limit:,} texts can be compared at once, and this is {len(texts):,}.")
    return unit_rows(space.word_vectors(texts) if as_words else space.embed(texts))


def _measure_passages(space: Space) -> Doubles:
    documents = space.matrix.T.tocsr()
    starts = range(0, documents.shape[0], _DOCUMENTS_AT_ONCE)
    vectors = (documents[start : start + _DOCUMENTS_AT_ONCE] @ space.u for start in starts)
    return np.concatenate([np.linalg.norm(batch, axis=1) for batch in vectors], dtype=np.float64)
