"""Chooses passages to read before a question is answered, and after it."""

import heapq
import math
from collections.abc import Iterator, Mapping

from tutor.classroom.passages.search import FEWEST_TELLING_TERMS, CourseReading, search_by_words, weight_of
from tutor.dialogue.observation import CoursePassage
from tutor.dialogue.overlap import sentences
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.state import Outcome, State
from tutor.matchers.embeddings import embeddings
from tutor.matchers.protocol import Matcher
from tutor.script.model import Question
from tutor.text.terms import all_stems, stems

LONGEST_INTRODUCTION = 900
STRETCHES_EMBEDDED = 6
LEAST_SHARE_IN_INTRODUCTION = 0.25
"""An introduction has this share of the terms of the question and its ideas, weighted by rarity."""
PARAGRAPHS_SHORTLISTED = 30
MOST_FURTHER_PASSAGES = 2


def further_reading(
    question: Question, outcomes: Mapping[str, Outcome], reading: CourseReading
) -> list[CoursePassage]:
    """Find the paragraphs that say most about the ideas that needed help, or else about all of them."""
    hard = [each for each in question.expectations if outcomes.get(each.id) != "unaided"]
    wordings = [wording for each in hard or question.expectations for wording in each.answers]
    weights, shortlist = search_by_words(
        all_stems([question.text, *wordings]), reading, PARAGRAPHS_SHORTLISTED
    )

    def relevance(entry: tuple[str, str]) -> float:
        own = stems(entry[1])
        return weight_of(own, weights) / math.sqrt(len(own) + PARAGRAPHS_SHORTLISTED)

    related = [entry for entry in shortlist if len(stems(entry[1]) & weights.keys()) >= FEWEST_TELLING_TERMS]
    best = heapq.nlargest(MOST_FURTHER_PASSAGES, related, key=relevance)
    return [CoursePassage(source=source, text=paragraph) for source, paragraph in best]


def introduction(
    question: Question, state: State, reading: CourseReading, matcher: Matcher
) -> CoursePassage | None:
    """Return the stretch of the reading that is nearest to the question and its open ideas."""
    ideas = [each.answers[0] for each in open_expectations(question, state)]
    wanted = " ".join([question.text, *ideas])
    weights, paragraphs = search_by_words(stems(wanted), reading, PARAGRAPHS_SHORTLISTED)
    shares = {
        CoursePassage(source=source, text=text): weight_of(stems(text), weights) / sum(weights.values())
        for source, paragraph in paragraphs
        for text in _stretches(paragraph)
        if len(stems(text) & weights.keys()) >= min(FEWEST_TELLING_TERMS, len(weights))
    }
    related = (each for each in shares if shares[each] >= LEAST_SHARE_IN_INTRODUCTION)
    if not (shortlist := heapq.nlargest(STRETCHES_EMBEDDED, related, key=shares.__getitem__)):
        return None
    target, *vectors = embeddings(matcher, [wanted, *(each.text for each in shortlist)])
    scores = {each: shares[each] + target @ vector for each, vector in zip(shortlist, vectors, strict=True)}
    return max(shortlist, key=lambda each: float(scores[each]))


def _stretches(paragraph: str) -> Iterator[str]:
    """Yield the paragraph, or if it is long the runs of whole sentences into which it falls."""
    stretch = ""
    for sentence in sentences(paragraph):
        if stretch and len(stretch) + len(sentence) > LONGEST_INTRODUCTION:
            yield stretch
            stretch = ""
        stretch = f"{stretch} {sentence[:LONGEST_INTRODUCTION]}".lstrip()
    yield stretch
