"""Counting the terms of many texts.

Texts are first cut into chunks at ASCII spaces and punctuation, which bytes methods do at C speed. Each
distinct chunk goes through the tokenizer once, and a sparse product turns counts of chunks into counts of
terms.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tutor.progress import Progress, no_progress
from tutor.text.terms import JOINERS

Columns = Callable[[str], Sequence[int]]
"""Such a function gives the column of each term in a chunk of text."""

_TEXTS_AT_ONCE = 256
"""This many texts are cut at once, so that their chunks stay in the processor's cache."""
_END_OF_TEXT = b"\xff"
"""This byte separates texts, since no UTF-8 text holds it."""
_SEPARATORS = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) not in JOINERS)
_LOWER_AND_SEPARATE = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))[:128].lower() + bytes(
    range(128, 256)
)


def count_terms(
    texts: Sequence[str], columns: Columns, width: int = 0, progress: Progress = no_progress
) -> csr_array:
    """Return a matrix of counts of texts by terms, at least `width` columns wide."""
    chunks, text_chunks = _count_chunks(texts, progress)
    found = [(), *(columns(chunk.decode()) for chunk in chunks[1:])]
    terms = np.fromiter(chain.from_iterable(found), np.int32)
    ends = np.fromiter(map(len, found), np.int32).cumsum()
    return text_chunks @ _ones(terms, ends, max(width, int(terms.max(initial=-1)) + 1))


def _count_chunks(texts: Sequence[str], progress: Progress) -> tuple[list[bytes], csr_array]:
    """Return the distinct chunks, of which the first ends a text, and a matrix of texts by chunks."""
    numbers: dict[bytes, int] = defaultdict(count(1).__next__, {_END_OF_TEXT: 0})
    gap = b" " + _END_OF_TEXT + b" "
    batches = [np.empty(0, np.int32)]
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        progress("Counting words", start / len(texts))
        joined = (
            gap.join([text.encode(errors="replace") for text in texts[start : start + _TEXTS_AT_ONCE]]) + gap
        )
        chunks = joined.translate(_LOWER_AND_SEPARATE).replace(b". ", b"  ").split()
        batches.append(np.fromiter(map(numbers.__getitem__, chunks), np.int32, len(chunks)))
    in_order = np.concatenate(batches)
    return list(numbers), _ones(in_order, np.flatnonzero(in_order == 0) + 1, len(numbers))


def _ones(columns: NDArray[np.int32], row_ends: NDArray[np.integer], width: int) -> csr_array:
    row_starts = np.concatenate([[0], row_ends], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, row_starts), shape=(len(row_ends), width))
