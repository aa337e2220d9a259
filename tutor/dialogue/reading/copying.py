"""Separates a student's own words from what they copied: the tutor's replies or the course's text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from rapidfuzz.fuzz import partial_ratio

from tutor.dialogue.cues import is_closed_question
from tutor.dialogue.help import summary_of
from tutor.dialogue.overlap import sentences
from tutor.dialogue.wording import STOCK_SENTENCES
from tutor.script.model import Question
from tutor.text.act import Act
from tutor.text.english.conversation import FRAMING_WORDS
from tutor.text.english.grammar import ARTICLES, AUXILIARIES
from tutor.text.speech_acts import split_acts
from tutor.text.terms import stem, stems, tokens

SHORTEST_COPY = 4
"""Fewer words than this can be the same by chance."""
NEAR_COPY = 90
"""A claim that is this like part of a sentence of the tutor's, out of 100, is a copy of it."""
FEWEST_BORROWED_TERMS = 3
"""A claim echoes a question only if it takes at least this many terms from it."""
SHINGLE_WORDS = 6
"""Words are pasted if they stand in this many in a row that the source also has."""
MOST_CHANGED = 2
"""So many other words between two pasted stretches do not end the run."""
LONG_RUN = 13
"""A shorter run of words than this is never taken for a paste."""
FEWEST_TELLTALE = 6
"""A long run needs this many words that are not phrased as the question or an expected answer is."""
BEYOND_MEMORY = 30
"""A run of this length is a paste even if it is an expected answer."""
EXPECTED_PHRASE = 3
"""Words are phrased as the question or an expected answer is if it has this many of them in a row."""

_GLUE = AUXILIARIES | ARTICLES | FRAMING_WORDS
_WORD = re.compile(r"[^\W_]+")

Shingles = frozenset[tuple[str, ...]]


def own_words(typed: str, acts: Sequence[Act], said: Sequence[str]) -> tuple[str, tuple[Act, ...]]:
    """Blank out what the turn copies from `said`, and return that text with the acts that are left."""
    sources = [sentence for each in said for sentence in sentences(each)]
    text = _blanked(typed, list(_copied_spans(typed, sources)))
    acts = acts if text == typed else split_acts(text)
    echoes = [act for act in acts if act.kind == "assertion" and any(_echoes(act.text, s) for s in sources)]
    own = tuple(act for act in acts if act not in echoes)
    return _blanked(text, [(act.start, act.end) for act in echoes]), own


def _copied_spans(text: str, sources: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield each span that copies a whole source, or a stock sentence of the tutor's, word for word."""
    found = list(_WORD.finditer(text))
    typed = f" {' '.join(word[0].casefold() for word in found)} "
    for wanted in filter(typed.__contains__, [*filter(None, map(_as_sought, sources)), *_stock_phrases()]):
        at = typed.find(wanted)
        while at >= 0:
            first = typed.count(" ", 0, at)
            end = found[first + len(wanted.split()) - 1].end()
            closing = len(text[end : end + 3]) - len(text[end : end + 3].lstrip("?.!:”"))
            yield found[first].start(), end + closing
            at = typed.find(wanted, at + len(wanted) - 1)


@lru_cache(maxsize=8192)
def _as_sought(sentence: str) -> str:
    """Return the words in lower case between single spaces, or nothing if they are too few to tell."""
    words = [word.casefold() for word in _WORD.findall(sentence)]
    return f" {' '.join(words)} " if len(words) >= SHORTEST_COPY else ""


@cache
def _stock_phrases() -> list[str]:
    return list(filter(None, map(_as_sought, STOCK_SENTENCES)))


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _echoes(claim: str, source: str) -> bool:
    """Tell whether a claim adds nothing to one of the tutor's sentences."""
    if not stems(claim) or not stems(claim) <= stems(source):
        return False
    words, source_words = tokens(claim), tokens(source)
    if source.endswith("?"):
        # "Is RAM faster or slower?" is rightly answered in its own words. "What does RAM lose?" is not.
        offers_answer = "or" in source_words or is_closed_question(source)
        borrowed = set(map(stem, words)) <= set(map(stem, [*source_words, *_GLUE]))
        return borrowed and not offers_answer and len(stems(claim)) >= FEWEST_BORROWED_TERMS
    return len(words) >= SHORTEST_COPY and partial_ratio(" ".join(words), " ".join(source_words)) >= NEAR_COPY


def is_pasted(text: str, question: Question, is_open: bool = False) -> bool:
    """Tell whether the text has a long run of the question's summary, explanations or corrections.

    An open course shows anyone a summary, even where it has to be made from the ideas.
    """
    words = tokens(text)
    if len(words) < LONG_RUN:
        return False
    taught, expected = _shingles_of(question, is_open)
    return any(
        len(run) >= BEYOND_MEMORY or len(run - _shared(words, expected, EXPECTED_PHRASE)) >= FEWEST_TELLTALE
        for run in _runs(_shared(words, taught, SHINGLE_WORDS))
        if len(run) >= LONG_RUN
    )


@lru_cache(maxsize=512)
def _shingles_of(question: Question, is_open: bool) -> tuple[Shingles, Shingles]:
    """Return the runs of words in what the question teaches, and in what it asks and expects."""
    taught = [
        summary_of(question) if is_open else question.summary,
        *(each.elaboration for each in question.expectations),
        *(each.correction for each in question.misconceptions),
    ]
    expected = [question.text, *(wording for each in question.expectations for wording in each.answers)]
    return (
        frozenset(each for text in taught for each in _shingles(tokens(text), SHINGLE_WORDS)),
        frozenset(each for text in expected for each in _shingles(tokens(text), EXPECTED_PHRASE)),
    )


def _shared(words: Sequence[str], known: Shingles, length: int) -> set[int]:
    """Return the places of the words that stand in one of the known runs of this length."""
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
