"""From documents to a space."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from tutor.errors import TutorError
from tutor.lsa.counting import count_terms
from tutor.lsa.passages import Passages
from tutor.lsa.settings import DEFAULT_SETTINGS, SpaceSettings
from tutor.lsa.space import Space
from tutor.lsa.svd import truncated_svd, zero_left_out
from tutor.lsa.weighting import global_weights, weigh
from tutor.progress import Progress, no_progress

MIN_DOCUMENTS = 2
"""A word is a term when it occurs in this many documents."""


def build_space(
    documents: Sequence[str], settings: SpaceSettings = DEFAULT_SETTINGS, progress: Progress = no_progress
) -> Space:
    """Build a space by latent semantic analysis (Landauer and Dumais 1997).

    The words that occur in two documents or more are counted and weighted, and the matrix is reduced by a
    truncated SVD. The same documents and settings give the same space.

    Args:
        documents: The texts, usually one paragraph each. Blank ones are left out.
        settings: The dimensions, the weighting and the treatment of words.
        progress: A function that is called with the current stage and the share of it that is done.

    Example:
        >>> from tutor.lsa.space import SpaceSettings
        >>> documents = ["Cats purr.", "Cats and kittens purr.", "Kittens nap.", "Dogs bark.", "Dogs bark."]
        >>> space = build_space(documents, SpaceSettings(dims=2))
        >>> space.terms, space.u.shape
        (('bark', 'cats', 'dogs', 'kittens', 'purr'), (5, 2))
    """
    if isinstance(documents, str):
        raise TutorError("A space is built from a list of paragraphs, and this is one text.")
    documents = [document for document in documents if document and not document.isspace()]
    words, counts = count_words(documents, settings, progress)
    return space_from_counts(words, counts, Passages.of(documents), settings, progress)


def count_words(
    documents: Sequence[str], settings: SpaceSettings, progress: Progress = no_progress
) -> tuple[list[str], csr_array]:
    """Return every word that could be a term, and a matrix of those words by documents."""
    rows: dict[str, int] = defaultdict(count().__next__)

    def rows_in(text: str) -> list[int]:
        return [rows[word] for word in settings.terms(text)]

    counts = count_terms(documents, rows_in, progress=progress)
    return list(rows), counts.T.tocsr()


def space_from_counts(
    words: Sequence[str],
    counts: csr_array,
    passages: Passages,
    settings: SpaceSettings,
    progress: Progress = no_progress,
) -> Space:
    """Return the space of a words-by-documents matrix, for those who count once and build many times."""
    kept = sorted(np.flatnonzero(np.diff(counts.indptr) >= MIN_DOCUMENTS).tolist(), key=words.__getitem__)
    counts = counts[kept]
    weights = global_weights(counts, settings.weighting)
    matrix = weigh(counts, np.repeat(weights, np.diff(counts.indptr)), settings.weighting)
    u, singular_values = truncated_svd(matrix, settings.dims, settings.seed, progress)
    zero_left_out(matrix, u, singular_values)
    return Space(settings, tuple(words[row] for row in kept), weights, matrix, u, singular_values, passages)
