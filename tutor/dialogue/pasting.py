"""Notices a turn pasted from the course's summary or explanations, which others may have been shown."""

from collections.abc import Iterable, Sequence

from tutor.dialogue.help import summary_of
from tutor.script.model import Question
from tutor.text.terms import tokens

SHINGLE = 6
"""Words are copied if they stand in this many in a row that the source also has."""
MOST_CHANGED = 2
"""So many other words between two copied stretches do not end the run."""
LONG_RUN = 13
FEWEST_TELLTALE = 6
"""A long run needs this many words that are not phrased as the question or an expected answer is."""
BEYOND_MEMORY = 30
"""A run of this length is a paste even if it is an expected answer."""
_PHRASE = 3


def is_pasted(text: str, question: Question, is_open: bool = False) -> bool:
    """An open course shows anyone a summary, even where it has to be made from the ideas."""
    words = tokens(text)
    if len(words) < LONG_RUN:
        return False
    sources = [
        summary_of(question) if is_open else question.summary,
        *(each.elaboration for each in question.expectations),
        *(each.correction for each in question.misconceptions),
    ]
    wordings = [wording for each in question.expectations for wording in each.answers]
    expected = _shared(words, [question.text, *wordings], _PHRASE)
    return any(
        len(run) >= BEYOND_MEMORY or (len(run) >= LONG_RUN and len(run - expected) >= FEWEST_TELLTALE)
        for run in _runs(_shared(words, sources, SHINGLE))
    )


def _shared(words: Sequence[str], sources: Iterable[str], length: int) -> set[int]:
    """The places of the words that stand in `length` in a row of some source."""
    known = {shingle for source in sources for shingle in _shingles(tokens(source), length)}
    starts = (at for at, shingle in enumerate(_shingles(words, length)) if shingle in known)
    return {at for start in starts for at in range(start, start + length)}


def _shingles(words: Sequence[str], length: int) -> list[tuple[str, ...]]:
    return [tuple(words[at : at + length]) for at in range(len(words) - length + 1)]


def _runs(places: set[int]) -> list[set[int]]:
    runs: list[set[int]] = []
    last = None
    for at in sorted(places):
        if last is None or at - last > MOST_CHANGED + 1:
            runs.append(set())
        runs[-1].add(at)
        last = at
    return runs
