"""Reads what an answer compares, on the scale that its question asks about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from tutor.text.english.answers import CATEGORIES
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import (
    ARTICLES,
    CLAUSE_JOINERS,
    CONDITIONS,
    DEGREE_MODIFIERS,
    DEGREE_WORDS,
    FINITE_BE,
    IRREGULAR_DEGREES,
    NEGATIONS,
    NEGATIVE_PRONOUNS,
    PLAIN_NEGATIONS,
    PREPOSITIONS,
    REASON_CONJUNCTIONS,
    RELATIVE_PRONOUNS,
    REPORTING_VERBS,
)
from tutor.text.english.inflection import ADJECTIVE_OF_QUANTITY
from tutor.text.english.numbers import ORDINALS
from tutor.text.english.spelling import SHORT_FOR_BECAUSE
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.lexicon import is_graded, opposites, root, synonyms
from tutor.text.terms import stem, stems, terms, tokens

_OPENING_A_CLAUSE = (
    CLAUSE_JOINERS | CONDITIONS | REASON_CONJUNCTIONS | SHORT_FOR_BECAUSE | (RELATIVE_PRONOUNS - {"that"})
)
# "I don't think that it is larger" denies it, and "I don't know that it is" does not.
_BELIEVING = REPORTING_VERBS - {"know", "knew", "remember"}
_EQUATIVE = r"\b(?:as|so) (?:(?:much|many) )?\w+ as\b|(?:(?<=not )|(?<=n't )|(?<=snt ))as \w+"
_CLAUSE_BREAK = re.compile(
    rf"(?P<equative>{_EQUATIVE})|[,;:()\n]|[.!?](?!\w)| - |\b(?:as|{any_of(_OPENING_A_CLAUSE)})\b",
    re.IGNORECASE,
)
_BEFORE_THE_STANDARD = re.compile(rf"(?<!rather )(?<!other )\bthan\b|{_EQUATIVE}", re.IGNORECASE)
_SETTING = re.compile(rf"\b(?:as|{any_of(CONDITIONS | REASON_CONJUNCTIONS)})\b[^,:]*", re.IGNORECASE)
_FURTHER_STANDARD = re.compile(r"and (?:the )?[\w-]+(?=$|[,;.!])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ComparativeClause:
    """This is a clause such as "Mars is not larger than Venus"."""

    start: int
    end: int
    claim: str
    """This is the clause up to its standard, and so it holds the subject."""
    standard: str
    """This is what the subject is compared with, if the clause says."""
    favours_subject: bool | None
    """This is true if the subject has more of what was asked for, and None if that is unclear."""


@dataclass(frozen=True, slots=True)
class _Degree:
    """A degree is a phrase such as "larger", "least dense" or "as large as", among a text's tokens."""

    word: str
    """This word shows the degree: "larger", "least" or "as"."""
    quality: str
    before: Sequence[str]
    after: Sequence[str]

    @property
    def nearby(self) -> list[str]:
        """Return the words before it that are near enough to negate it."""
        return [each for each in self.before if each not in ARTICLES][-2:]

    @property
    def is_superlative(self) -> bool:
        return self.word.endswith("st")

    @property
    def is_more(self) -> bool:
        return self.word not in DEGREE_WORDS or self.word.startswith("m")

    @property
    def is_equal(self) -> bool:
        return self.word in ("as", "so")

    @property
    def is_negated(self) -> bool:
        is_raised = any(first == "not" and verb in _BELIEVING for first, verb in pairwise(self.before))
        return not PLAIN_NEGATIONS.isdisjoint(self.nearby) or "neither" in self.before or is_raised

    @property
    def readings(self) -> "list[_Degree]":
        """Return the ways to read it, the most exact first. "A lower density" is also "less dense"."""
        if self.word != self.quality:
            return [replace(self, quality=ADJECTIVE_OF_QUANTITY.get(self.quality, self.quality))]
        is_high, (quantity, *after) = _is_alike(self.quality, "high"), self.after or ["than"]
        if is_high is None or quantity in STOP_WORDS:
            return [self]
        words = ("least", "most") if self.is_superlative else ("less", "more")
        quality = ADJECTIVE_OF_QUANTITY.get(quantity, quantity)
        return [replace(self, word=words[is_high], quality=quality, after=after), self]


def comparisons_in(answer: str, question: str) -> list[ComparativeClause]:
    """Find the clauses that compare on the question's scale.

    >>> [each.favours_subject for each in comparisons_in("Mars isn't as big as Venus", "Which is larger?")]
    [False]
    """
    asked = _degree_asked_for(question)
    return [] if asked is None else list(_comparisons(answer, asked, question))


def favours_subject(clause: str, question: str) -> bool:
    """Tell whether a clause clearly says that its subject has more of what the question asks for."""
    return any(each.favours_subject for each in comparisons_in(clause, question)[:1])


def _comparisons(answer: str, wanted: _Degree, question: str) -> Iterator[ComparativeClause]:
    breaks = [each.span() for each in _CLAUSE_BREAK.finditer(answer) if not each["equative"]]
    for (_, start), (end, _) in pairwise([(0, 0), *breaks, (len(answer), 0)]):
        clause = answer[start:end]
        if not (found := _first_degree(clause)) or not (on_one_scale := _on_one_scale(found, wanted)):
            continue
        said, asked, is_alike = on_one_scale
        # "Nothing is larger than Mars" is read as an exception, and "at a lower speed" has no subject.
        if _has_no_subject(said) or not PREPOSITIONS.isdisjoint(said.nearby[-1:]):
            continue
        marker = _BEFORE_THE_STANDARD.search(clause)
        if marker and (further := _FURTHER_STANDARD.match(answer, end)):
            end = further.end()
        claim, standard = (
            (clause[: marker.start()], answer[start + marker.end() : end]) if marker else (clause, "")
        )
        is_favoured = is_alike == ((said.is_more != said.is_negated) == (asked.is_more != asked.is_negated))
        # "Not the smallest" falls short of the largest.
        is_weak = (
            said.is_negated and said.is_superlative
            if is_favoured
            else _measures_something_else(said, question)
        )
        is_clear = _is_clear(said) and not is_weak
        yield ComparativeClause(start, end, claim, standard, is_favoured if is_clear else None)


def _degree_asked_for(question: str) -> _Degree | None:
    """Return the degree that is asked for. One in the setting is not, and nor is "the second largest"."""
    sentences = re.split(r"(?<=[.?!])\s", question)
    asking = [each for each in sentences if each.endswith("?")] or sentences[-1:]
    asked = _first_degree(_SETTING.sub("", asking[0]))
    is_ranked = asked and any(each in ORDINALS or each[0].isdigit() for each in asked.nearby[-1:])
    return None if is_ranked else asked


def _first_degree(text: str) -> _Degree | None:
    words = tokens(text)
    for at, word in enumerate(words):
        before, after = words[:at], words[at + 1 :]
        if word in DEGREE_WORDS and after:
            return _Degree(word, after[0], before, after[1:])
        if word.endswith(("er", "est")) and is_graded(word):
            return _Degree(word, word, before, after)
        # "Which best describes it?" compares nothing.
        if word in IRREGULAR_DEGREES and not (FINITE_BE | {"the"}).isdisjoint(before[-2:]):
            return _Degree(word, word, before, after)
        if word in ("as", "so") and "as" in after[1:3]:
            return _Degree(word, after[after.index("as", 1) - 1], before, ())
        if word == "as" and before[-1:] == ["not"] and after:
            return _Degree(word, after[0], before, ())
    return None


def _on_one_scale(said: _Degree, asked: _Degree) -> tuple[_Degree, _Degree, bool] | None:
    """Find a reading of each that puts them on one scale, and tell whether they run the same way on it."""
    for first, second in product(said.readings, asked.readings):
        if (is_alike := _is_alike(first.quality, second.quality)) is not None:
            return first, second, is_alike
    return None


def _is_alike(quality: str, other: str) -> bool | None:
    """Tell whether two qualities run the same way on one scale. Return None if they share no scale."""
    if root(quality) == root(other) or root(quality) in synonyms(root(other)):
        return True
    return False if root(quality) in opposites(other) else None


def _has_no_subject(said: _Degree) -> bool:
    opening = said.before[:1]
    return not NEGATIVE_PRONOUNS.isdisjoint(said.before) or (opening == ["no"] and len(said.before) > 1)


def _is_clear(said: _Degree) -> bool:
    """Tell whether it puts one thing above the other. "As large as" and "not much larger" do not."""
    negations = sum(each in NEGATIONS - {"nor"} for each in said.before)
    if not said.is_negated:
        return not (negations or said.is_equal)
    return negations == 1 and DEGREE_MODIFIERS.isdisjoint(said.nearby)


def _measures_something_else(said: _Degree, question: str) -> bool:
    """Tell whether a noun of its own follows, as when "a shorter period" answers "the higher frequency"."""
    nouns = set(terms(" ".join(said.after[:1]))) - CATEGORIES - {"one", "than"}
    return any(stem(each) not in stems(question) for each in nouns)
