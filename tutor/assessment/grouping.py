"""Which answers are so alike that one mark fits them all, and which must never share one."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tutor.assessment.checkers.letter_case import cased_symbols
from tutor.matchers.lexical.parsing import ContentWord, parse_text
from tutor.matchers.marks import answer_key
from tutor.text.english.answers import PADDING, QUALIFYING
from tutor.text.english.grammar import DETERMINERS, DO, PASSIVE_AUXILIARIES, QUANTIFIERS, YES_OR_NO
from tutor.text.lexicon import opposites
from tutor.text.normal import normalised
from tutor.text.spelling import Speller

# A quantifier changes what is claimed, and no other determiner does.
_IGNORED = (DETERMINERS - QUANTIFIERS) | PASSIVE_AUXILIARIES | DO | PADDING
_EXCLAIMED = re.compile(r"(?<=\w\w)!+(?!=)")
# "No" is counted with the negations.
_TELLING = QUALIFYING | (YES_OR_NO - {"no"})
_OPERATOR = re.compile(r"[+*/=<>^≤≥≠]|(?<![^\W\d])-|-(?![^\W\d])")
_REMEMBERED_TEXTS = 20_000
_SPELLER = Speller(())


def same_words_key(text: str, *, is_closed: bool) -> Hashable:
    """Return a key that is equal for the same answer typed twice. For a closed idea, bb is not BB."""
    return answer_key(text), cased_symbols(text) if is_closed else ()


def like_answers(texts: Sequence[str]) -> list[list[int]]:
    """Return every text's position, in groups in order of first appearance.

    Answers in a group have the same words in the same order, but for misspellings, inflections, articles and
    the way that numbers are written. So a group never mixes negations, numbers, opposites or roles.
    """
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for position, text in enumerate(texts):
        groups[like_answers_key(text)].append(position)
    return list(groups.values())


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def like_answers_key(text: str) -> Hashable:
    return _skeleton(_as_meant(text)) or answer_key(text), cased_symbols(text)


def may_disagree(one: str, other: str) -> bool:
    """Tell whether two answers that look alike could be a claim and its denial. In doubt it says yes.

    They must have the same negations, numbers, labels and signs, and no opposite words. The words that they
    share must stand in the same order and roles, which rules out "cats eat mice" beside "mice eat cats".
    """
    first, second = _claim(one), _claim(other)
    if first.particulars != second.particulars:
        return True
    shared = first.keys & second.keys
    return (
        not first.names | second.names <= shared
        or first.arrangement_of(shared) != second.arrangement_of(shared)
        or first.opposes(second)
        or second.opposes(first)
    )


@dataclass(frozen=True)
class _Claim:
    words: tuple[tuple[str, bool, str], ...]
    """Each content word has its root, whether it is denied, and its role. A repeat is left out."""
    keys: frozenset[str]
    names: frozenset[str]
    excluded: frozenset[str]
    """These are the opposites of the claim's words."""
    particulars: Hashable

    def arrangement_of(self, keys: frozenset[str]) -> list[tuple[str, bool, str]]:
        return [word for word in self.words if word[0] in keys]

    def opposes(self, other: "_Claim") -> bool:
        return not self.excluded.isdisjoint(other.keys - self.keys)


@lru_cache(maxsize=_REMEMBERED_TEXTS)
def _claim(text: str) -> _Claim:
    meant = _as_meant(text)
    reading = parse_text(meant)
    particulars = (
        sum(clause.negations for clause in reading.clauses),
        frozenset(word.quantity for word in reading.words if word.quantity),
        _TELLING.intersection(reading.tokens),
        tuple(_OPERATOR.findall(meant)),
        cased_symbols(meant),
    )
    return _Claim(
        tuple(dict.fromkeys((word.key, word.denied, word.role) for word in reading.words)),
        reading.keys,
        frozenset(word.key for word in reading.words if word.is_name),
        frozenset(key for word in reading.words for key in opposites(word.text.lower())),
        particulars,
    )


def _as_meant(text: str) -> str:
    return _SPELLER.correct(normalised(text))


def _skeleton(text: str) -> Hashable:
    reading = parse_text(text)
    clauses = tuple(
        (
            clause.opener
            if clause.opener.isalpha() and (at or clause.opener not in ("because", "so"))
            else "",
            clause.negations,
            tuple(word for word in clause.function_words if word not in _IGNORED),
            tuple(map(_shape, clause.words)),
        )
        for at, clause in enumerate(reading.clauses)
    )
    # The reading passes over some signs, and they matter in code and formulas.
    signs = "".join(
        sign
        for sign in _EXCLAIMED.sub("", text)
        if not (sign.isalnum() or sign.isspace() or sign in ".,;:'\"")
    )
    return (clauses, signs) if reading.words else None


def _shape(word: ContentWord) -> Hashable:
    is_symbol = word.text[1:] != word.text[1:].lower() and not word.text.isupper()
    compares = word.text.lower()[-3:] == "est", word.text.lower()[-2:] == "er"
    is_passive = word.text.endswith(("ed", "en")) and bool(PASSIVE_AUXILIARIES.intersection(word.before))
    return word.text if is_symbol else word.key, word.denied, word.role, word.quantity, compares, is_passive
