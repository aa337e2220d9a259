"""Finds the answer to a student's question in the glossary or the reading."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from tutor.classroom.passages.answering import Query, find_answer
from tutor.classroom.passages.search import CourseReading
from tutor.dialogue.cues import is_closed_question
from tutor.dialogue.observation import CoursePassage
from tutor.dialogue.overlap import states
from tutor.matchers.protocol import Matcher
from tutor.script.model import Question
from tutor.text.act import Act
from tutor.text.definitions import LONGEST_TERM
from tutor.text.english.conversation import ASKING, ASKING_FOR_MEANING, ASKING_FOR_MORE
from tutor.text.english.grammar import FINITE_BE
from tutor.text.speech_acts import intent_of
from tutor.text.terms import all_stems, stem, stems, tokens

GLOSSARY = "the course glossary"
SAME_QUESTION_SHARE = 0.66
"""A question with this share of its terms from the tutor's own question is that question."""
PROPOSING_SHARE = 0.6
"""A yes-or-no question with this share of an expectation's terms proposes it."""
MOST_DEFINITIONS = 2

_AFTERTHOUGHT = re.compile(r"\b(?:is|are|means) first\b", re.IGNORECASE)


def look_up(
    acts: Sequence[Act],
    question: Question,
    pending: str,
    glossary: Mapping[str, str],
    reading: CourseReading,
    matcher: Matcher,
) -> tuple[CoursePassage | None, bool]:
    """Return the answer to the turn's question, and whether it is withheld instead."""
    asked = " ".join(act.text for act in acts if act.kind == "question")
    doubt = " ".join(act.text for act in acts if intent_of(act) == "dont_know")
    if not asked:
        return define(doubt, glossary) if doubt else None, False
    topic, own = topic_of(asked), [topic_of(text) for text in (question.text, pending)]
    if any(len(topic & each) >= SAME_QUESTION_SHARE * max(len(topic), len(each), 1) for each in own):
        return None, True
    if definition := define(asked, glossary):
        return definition, False
    query = query_of(asked)
    asks_a_part = not query.term and any(
        len(topic & each) >= SAME_QUESTION_SHARE * max(len(topic), 2) for each in own
    )
    proposes = is_closed_question(f"{asked.rstrip('?. ')}?")
    if asks_a_part or (
        proposes and any(states(asked, each, PROPOSING_SHARE) for each in question.expectations)
    ):
        return None, True
    return find_answer(query, reading, matcher), False


def topic_of(asked: str) -> frozenset[str]:
    """Return a question's terms, without those that only say that it is one."""
    return stems(_AFTERTHOUGHT.sub("", asked)) - all_stems(ASKING)


def define(asked: str, glossary: Mapping[str, str]) -> CoursePassage | None:
    """Return the entries for the terms whose meaning is asked, if that is all that is asked."""
    words = tokens(asked)
    if _wants_a_reason(asked):
        return None
    rest, found = _stemmed(asked), []
    for term in sorted(glossary, key=len, reverse=True):
        forms = [_stemmed(form) for form in (term, term.replace("-", ""))]
        if form := next((form for form in forms if form.strip() and form in rest), None):
            rest = rest.replace(form, " ")
            found.append(term)
    if not found or len(topic_of(asked) & set(rest.split())) > ("mean" in words or "means" in words):
        return None
    entries = (f"{term} — {glossary[term].rstrip('.')}." for term in found[:MOST_DEFINITIONS])
    return CoursePassage(source=GLOSSARY, text=" ".join(entries))


def query_of(asked: str) -> Query:
    """Return what to search the reading for.

    A question about what a term means is put plainly, however typed.
    """
    topic, words = topic_of(asked), tokens(_AFTERTHOUGHT.sub("", asked))
    places = [at for at, word in enumerate(words) if stem(word) in topic]
    name = words[places[0] : places[-1] + 1] if places else []
    is_name = 0 < len(name) <= LONGEST_TERM and all(stem(word) in topic or word == "of" for word in name)
    rest = set(words) - set(name)
    # "What does a router do?" and "What is the capital of Peru?" ask for more than what the words mean.
    is_bare = rest.isdisjoint(ASKING_FOR_MORE) and not ("the" in rest and len(name) > 1)
    is_bare &= FINITE_BE.isdisjoint(words[:1])
    if is_name and not _wants_a_reason(asked) and (is_bare or rest & ASKING_FOR_MEANING):
        return Query(f"What is {' '.join(name)}?", topic, " ".join(name))
    return Query(asked, topic, wants_a_reason=_wants_a_reason(asked))


def _wants_a_reason(asked: str) -> bool:
    """Tell whether the question asks why or how, so that no definition can answer it.

    A definition may answer "how does a router work", but not "how does the router do that".
    """
    words = tokens(asked)
    return "why" in words or ("how" in words and topic_of(asked) == stems(asked))


@lru_cache(maxsize=8192)
def _stemmed(text: str) -> str:
    return f" {' '.join(map(stem, tokens(text)))} "
