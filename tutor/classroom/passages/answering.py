"""Answers a student's question from the reading. Words find the likeliest passages, and meaning chooses."""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutor.classroom.passages.search import (
    FEWEST_TELLING_TERMS,
    CourseReading,
    root_of,
    search_by_words,
    weight_of,
)
from tutor.dialogue.observation import CoursePassage
from tutor.dialogue.overlap import sentences
from tutor.matchers.embeddings import embeddings, reranker_for
from tutor.matchers.protocol import Matcher
from tutor.text.definitions import definitions_in, describes, leans_back, term_key
from tutor.text.english.data_file import any_of
from tutor.text.english.prose import REASON_MARKERS, REASON_STEMS
from tutor.text.terms import all_stems, stems

PARAGRAPHS_READ = 250
PASSAGES_EMBEDDED = 32
PASSAGES_RERANKED = 12
LEAST_ANSWERING_SCORE = 5.0
"""This is the reranker's score, with the passage's fit added, from which a passage answers a question."""
LEAST_SHARE_OF_TERMS = 0.8
"""With no reranker, a sentence must have this share of the question's terms, weighted by rarity."""
SHORT_PASSAGE = 200
"""A passage of fewer characters is given its next sentence too, if that is on the same subject."""
LONGEST_PASSAGE = 500

_ASKS_WHY = re.compile(r"\b(?:why|causes?|caused|how come)\b", re.IGNORECASE)
_GIVES_A_REASON = re.compile(rf"\b(?:{any_of(REASON_MARKERS)}|{any_of(REASON_STEMS)}\w*)\b", re.IGNORECASE)
_NO_STATEMENT = re.compile(r"[?:]$|\([a-d]\) |\(credit\b")
_PROPER_NAME = re.compile(r"(?<=[a-z] )[A-Z]\w+")
_CARRIES_ON = re.compile(r"(?:It|Its|They|Their|That is)\b")


@dataclass(frozen=True)
class Query:
    """This is a student's question, as it is searched for."""

    text: str
    topic: frozenset[str]
    """These are the stems that an answer should hold."""
    term: str = ""
    """This is the term whose meaning is asked, if that is all that is asked."""
    wants_a_reason: bool = False
    """This says whether the student asks why or how a thing happens, which no definition answers."""


@dataclass(frozen=True)
class _Excerpt:
    """This is a sentence of the reading that may answer a question."""

    source: str
    sentence: str
    text: str
    """This is the sentence, with the neighbours that it needs."""
    share: float
    """This is the share of the question's terms that `text` has, weighted by rarity."""
    focus: float
    """This is the share of those terms that `sentence` has by itself."""
    defining: int
    """This is 2 if the sentence defines the question's topic, 1 if it names it, and otherwise 0."""


def find_answer(query: Query, reading: CourseReading, matcher: Matcher) -> CoursePassage | None:
    """Return the sentence or two of the reading that answer the question, if any do."""
    shortlist = heapq.nlargest(
        PASSAGES_EMBEDDED, _candidates(query, reading), key=lambda each: _by_words(each, query)
    )
    if not shortlist:
        return None
    asked, *vectors = embeddings(matcher, [query.text, *(each.text for each in shortlist)])
    nearness = {
        each: float(asked @ vector) + 0.05 * _fit(each, query)
        for each, vector in zip(shortlist, vectors, strict=True)
    }
    if reranker := reranker_for(matcher):
        nearest = heapq.nlargest(PASSAGES_RERANKED, shortlist, key=nearness.__getitem__)
        scores = {each: reranker.relevance(query.text, each.text) + _fit(each, query) for each in nearest}
        # The reranker misses some plain definitions, such as "We call ... a thread".
        scores = {
            each: score
            for each, score in scores.items()
            if score >= LEAST_ANSWERING_SCORE or (query.term and each.defining)
        }
    else:
        scores = {each: nearness[each] + each.focus for each in shortlist if _answers_by_words(each, query)}
    best = max(scores, key=scores.__getitem__, default=None)
    return CoursePassage(source=best.source, text=best.text) if best else None


def _candidates(query: Query, reading: CourseReading) -> Iterator[_Excerpt]:
    weights, paragraphs = search_by_words(query.topic, reading, PARAGRAPHS_READ)
    total, roots, seen = sum(weights.values()), list(map(root_of, query.topic)), set()
    for source, paragraph in paragraphs:
        parts = sentences(paragraph)
        for at, sentence in enumerate(parts):
            if sentence in seen or not _is_statement(sentence) or not any(map(sentence.lower().count, roots)):
                continue
            seen.add(sentence)
            defining = 0 if query.wants_a_reason else _defining(sentence, query)
            if not query.term or defining or describes(sentence, query.term):
                text = _in_context(parts, at, wants_more=not defining)
                share, focus = (
                    1.0 if defining else weight_of(stems(each), weights) / total for each in (text, sentence)
                )
                yield _Excerpt(source, sentence, text, share, focus, defining)


def _is_statement(sentence: str) -> bool:
    """Tell whether it is a whole statement, and not a heading, a caption, an exercise or half of a list."""
    return (
        len(sentence) <= LONGEST_PASSAGE and len(stems(sentence)) > 1 and not _NO_STATEMENT.search(sentence)
    )


def _defining(sentence: str, query: Query) -> int:
    def is_topic(name: str) -> bool:
        return term_key(name) == term_key(query.term) if query.term else stems(name) == query.topic

    found = (each for each in definitions_in(sentence) if any(map(is_topic, each.names)))
    return max((1 + each.is_subject for each in found), default=0)


def _in_context(parts: Sequence[str], at: int, wants_more: bool) -> str:
    """Return the sentence, after the one that it leans on and before one that carries it on."""
    text = parts[at]
    if at and leans_back(text) and len(parts[at - 1]) + len(text) < LONGEST_PASSAGE:
        text = f"{parts[at - 1]} {text}"
    for following in filter(_is_statement, parts[at + 1 : at + 2]):
        is_related = (
            wants_more
            and len(text) < SHORT_PASSAGE
            and (leans_back(following) or stems(following) & stems(parts[at]))
        )
        if (is_related or _CARRIES_ON.match(following)) and len(text) + len(following) < LONGEST_PASSAGE:
            text = f"{text} {following}"
    return text


def _by_words(candidate: _Excerpt, query: Query) -> float:
    own = stems(candidate.sentence)
    density = len(query.topic & own) / (len(own) + 8)
    return candidate.focus + 0.3 * _fit(candidate, query) + 0.2 * _is_about(candidate, query) + density


def _is_about(candidate: _Excerpt, query: Query) -> bool:
    """Tell whether the sentence opens with a term of the question."""
    return not query.topic.isdisjoint(stems(" ".join(candidate.sentence.split()[:4])))


def _fit(candidate: _Excerpt, query: Query) -> float:
    """Return what to add to the reranker's score, which is high for any passage on the question's subject."""
    if query.term:
        return 1.5 * candidate.defining or -1.5
    if _ASKS_WHY.search(query.text):
        suits = -0.5 if _GIVES_A_REASON.search(candidate.text) else -2.5
    else:
        suits = 1.5 * bool(candidate.defining)
    is_on_another_thing = not all_stems(_PROPER_NAME.findall(query.text)) <= stems(candidate.text)
    return 1.5 + suits - 4 * (1 - candidate.share) - 3 * is_on_another_thing


def _answers_by_words(candidate: _Excerpt, query: Query) -> bool:
    """Tell whether the excerpt answers the question, judged with no reranker.

    A book has a word or two of any question in many sentences, so only a definition will do for so few.
    """
    if _ASKS_WHY.search(query.text):
        suits = len(query.topic) > 1 and bool(_GIVES_A_REASON.search(candidate.text))
    elif query.term or len(query.topic) < FEWEST_TELLING_TERMS:
        suits = candidate.defining > 0
    else:
        suits = True
    return (
        suits
        and candidate.focus >= LEAST_SHARE_OF_TERMS
        and (candidate.defining > 0 or _is_about(candidate, query))
    )
