"""Sentences that say what a term means, found by their form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import (
    AUXILIARIES,
    CONNECTIVES,
    DEMONSTRATIVES,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    RESULT_CONNECTIVES,
    SUBORDINATORS,
)
from tutor.text.english.prose import (
    CONTINUING_OPENERS,
    JUDGING_HEADS,
    JUDGING_WORDS,
    NAMING_PHRASES,
    NOT_TERMS,
    OPENING_AN_ASIDE,
)
from tutor.text.terms import stem, tokens

LONGEST_TERM = 4
"""A term that a book defines has at most this many words."""

_NOT_IN_A_TERM = (
    (AUXILIARIES | CONNECTIVES | DETERMINERS | PREPOSITIONS | PRONOUNS | SUBORDINATORS) - {"of"}
) | NOT_TERMS
_TERM = rf"[\"“']?(?P<term>[^\W\d][\w'’-]{{0,40}}(?: [\w'’-]{{1,40}}){{0,{LONGEST_TERM - 1}}}?)[\"”']?"
_OTHER_NAME = r"(?: \((?:or )?(?P<short>[\w -]{1,40})\)|, or (?P<other>[\w -]{1,40}),)?"
_SUBJECT = re.compile(
    rf"(?:[A-Z][\w ]{{1,30}}, )?(?i:(?:the (?:term|word)|an?|the) )?{_TERM}{_OTHER_NAME}"
    r" (?:(?:is|are|was|were) (?:simply |just )?"
    r"(?:defined as |(?=(?:an?|the|any|one of|what|when|how) ))"
    r"|(?:refers? to|means|occurs? when|describes) "
    r"|are (?=(?:[a-z-]+ ){0,3}[a-z]+s (?:that|which|of|in) ))"
)
_NAMING = re.compile(
    r"\b(?:called|known as|termed|referred to as|call (?:this|these|it|them)(?: \w+)??) "
    rf"(?:(?:an?|the|its|their) )?{_TERM}{_OTHER_NAME}(?:[.,;:]|$|—| (?=or|and|which|that|because)\b)"
)
_CALLING = re.compile(rf"(?:We|I|\w+ists) (?:will )?(?:call|refer to) .+ (?:an?|the) {_TERM}{_OTHER_NAME}\.$")
_JUDGING = re.compile(
    rf"(?:an?|the|one of the) (?:{any_of(JUDGING_WORDS)}|(?:\w+ )?{any_of(JUDGING_HEADS)})\b"
)
_ASIDE = re.compile(
    rf",[”\"]? {any_of(OPENING_AN_ASIDE)} | \(|—|: "
    r"| (?:is|are|was|means) (?:an?|the) "
)
_LEAD = re.compile(rf"\b{any_of(NAMING_PHRASES)} |, or ")
_CONTINUING = {"it", "its", "they", "their"} | DEMONSTRATIVES | RESULT_CONNECTIVES | CONTINUING_OPENERS
_LEANS_BACK = re.compile(
    rf"(?:{any_of(map(str.capitalize, _CONTINUING))}|(?:For|In|We call|Because of) (?:this|these|that))\b"
)


class Definition(NamedTuple):
    names: tuple[str, ...]
    """The term comes first, and then any other name that the sentence gives for it."""
    is_subject: bool
    """This is true if the sentence opens with the term, as a dictionary would, and does not just name it."""


def definitions_in(sentence: str) -> Iterator[Definition]:
    """Yield what a sentence defines.

    "A packet is a piece of data" and "Each piece is called a packet" both define a packet.
    """
    subject = _SUBJECT.match(sentence)
    if subject and _is_term(subject["term"]) and not _JUDGING.match(sentence, subject.end()):
        yield Definition(_names(subject), True)
    for naming in (*_NAMING.finditer(sentence), _CALLING.match(sentence)):
        if naming and _is_term(naming["term"]):
            yield Definition(_names(naming), False)


def _names(found: re.Match[str]) -> tuple[str, ...]:
    return tuple(filter(None, found.group("term", "short", "other")))


def _is_term(words: str) -> bool:
    parts = words.lower().split()
    return _NOT_IN_A_TERM.isdisjoint(parts) and "of" not in (parts[0], parts[-1])


def term_key(term: str) -> str:
    """Return a key that is the same for "light-year", "light years" and "the lightyear"."""
    words = tokens(term)
    return stem("".join(words[1:] if words[:1] in (["a"], ["an"], ["the"]) else words))


def describes(sentence: str, term: str) -> bool:
    """Tell whether the term opens the sentence, as in "In osmosis, water...", or is explained in passing."""
    key, longest = term_key(term), len(tokens(term)) + 2
    opening = tokens(sentence.removeprefix("In "))
    names = [opening[:count] for count in range(1, longest + 1)]
    for aside in _ASIDE.finditer(sentence):
        before = tokens(sentence[: aside.start()])
        names += [before[-count:] for count in range(1, longest + 1)]
    for lead in _LEAD.finditer(sentence):
        after = tokens(sentence[lead.end() :])
        names += [after[:count] for count in range(1, longest + 1)]
    return any(term_key(" ".join(name)) == key for name in names)


def leans_back(sentence: str) -> bool:
    """Tell whether a sentence of a book cannot be understood without the one before it."""
    points_back = not {"this", "these"}.isdisjoint(tokens(sentence)[:5])
    return points_back or sentence[:2].islower() or bool(_LEANS_BACK.match(sentence))
