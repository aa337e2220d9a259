"""Searches all of a course's reading by shared words, which is quick enough for a whole book."""

import heapq
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from tutor.files.documents import DOCUMENT_SUFFIXES

CourseReading = Mapping[str, Sequence[str]]
"""By title, this holds the paragraphs of each text that a course's students may see."""

FEWEST_TELLING_TERMS = 3
"""Sharing fewer terms than this does not show that a passage is on the subject."""


def reading_title(source: str) -> str:
    """Return a file's name as a student would say it: operating-systems.md is "Operating systems"."""
    path = PurePosixPath(source)
    if path.suffix.lower() not in DOCUMENT_SUFFIXES:
        return source
    words = re.sub(r"[-_]+", " ", path.stem)
    return words[:1].upper() + words[1:]


def root_of(term: str) -> str:
    """Return what all forms of a word start with.

    The stems of "memory" and "firing" are "memori" and "fire".
    """
    return re.sub(r"(?<=\w{3})[ie]$", "", term)


def search_by_words(
    wanted: Iterable[str], reading: CourseReading, most: int
) -> tuple[dict[str, float], list[tuple[str, str]]]:
    """Return each stem's rarity, and the likeliest paragraphs. Substrings spare us stemming a whole book."""
    titles = {source: reading_title(source) for source in reading}
    entries = [(titles[source], paragraph) for source in reading for paragraph in reading[source]]
    lowered = [paragraph.lower() for _, paragraph in entries]
    weights, scores = {}, [0.0] * len(entries)
    for term in sorted(wanted):
        root = root_of(term)
        starts_a_word = re.compile(rf"{re.escape(root)}(?<!\w.{{{len(root)}}})")
        counts = {at: len(starts_a_word.findall(text)) for at, text in enumerate(lowered) if root in text}
        hits = [at for at, count in counts.items() if count]
        weights[term] = math.log((len(entries) + 2) / (len(hits) + 1))
        for at in hits:
            scores[at] += weights[term] * (1 + min(counts[at], 5) / 100)
    ranked = heapq.nlargest(most, range(len(entries)), key=scores.__getitem__)
    return weights, [entries[at] for at in ranked if scores[at]]


def weight_of(found: frozenset[str], weights: Mapping[str, float]) -> float:
    return sum(weight for term, weight in weights.items() if term in found)
