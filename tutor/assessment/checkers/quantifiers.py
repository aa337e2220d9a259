"""Reads an exception to a quantifier: "nothing but Mars" offers Mars, and "anything but Mars" denies it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.comparisons import favours_subject
from tutor.assessment.checkers.typed_words import TypedWord, tokens_of
from tutor.text.english.answers import (
    BEFORE_AN_EXCEPTION,
    CATEGORIES,
    EXCEPTING,
    FREE_CHOICE,
    JOINING_ITEMS,
    UNIVERSALS,
)
from tutor.text.english.grammar import FINITE_BE, FINITE_VERBS, NEGATIONS, NEGATIVE_PRONOUNS
from tutor.text.terms import stem

_NEGATIVE_QUANTIFIERS = NEGATIVE_PRONOUNS | {"no"}
_QUANTIFIERS = _NEGATIVE_QUANTIFIERS | FREE_CHOICE | UNIVERSALS
_BETWEEN = BEFORE_AN_EXCEPTION | CATEGORIES
_LONGEST_PHRASE = 8
"""This many words are read on each side of a quantifier."""


def with_plain_exceptions(
    words: Sequence[TypedWord], in_names: Collection[int], context: IdeaContext
) -> list[TypedWord]:
    """Write "only" over each phrase such as "nothing but", and "except" over each such as "any planet but".

    Every word keeps its index. Those at the indices `in_names` belong to a key's name, and are left alone.
    """
    plain = list(words)
    for start, word in enumerate(words):
        if word.key in _QUANTIFIERS and (
            length := _phrase_length(words[start : start + _LONGEST_PHRASE], context)
        ):
            phrase = range(start, start + length)
            if not any(at in in_names for at in phrase):
                meaning = "except" if _rules_out(words, phrase) else "only"
                plain[start : phrase.stop] = [TypedWord(meaning, meaning, words[at].gap) for at in phrase]
    return plain


def _phrase_length(words: Sequence[TypedWord], context: IdeaContext) -> int:
    """Count the words from a quantifier up to its exception, or return 0 if it has none."""
    keys = [each.key for each in (words[0], *takewhile(lambda each: not each.gap, words[1:]))]
    for length, key in enumerate(keys[1:], 2):
        if key == "like" and keys[0] in _NEGATIVE_QUANTIFIERS:
            return length
        if key in EXCEPTING or (key == "than" and "other" in keys[:length]):
            return length + (keys[length : length + 1] in (["for"], ["from"]))
        if key in FINITE_BE and keys[0] in _NEGATIVE_QUANTIFIERS:
            # To "which is the largest?", "nothing is larger than Mars" offers Mars.
            end = next((at + 1 for at in range(length + 1, len(keys)) if keys[at] in ("than", "as")), 0)
            return end if _outdoes(keys[length:end], context) else 0
        if key not in _BETWEEN and stem(key) not in context.stems:
            break
    return 0


def _outdoes(degree: Sequence[str], context: IdeaContext) -> bool:
    """Tell whether "larger than" or "as large as" points the way that the question asks."""
    comparative = ["more", *degree[1:-1]] if degree[:1] == ["as"] else degree
    return favours_subject(" ".join(comparative), context.asked)


def _rules_out(words: Sequence[TypedWord], phrase: range) -> bool:
    """Tell whether the exception is denied. After a negation it is not: "it cannot be anything but Mars"."""
    start, quantifier = phrase.start, words[phrase.start].key
    if words[phrase[-1]].key == "like":  # "Nothing like Mars" makes no exception of Mars.
        return True
    before = _unbroken(
        (words[at], words[at + 1].gap) for at in reversed(range(max(start - _LONGEST_PHRASE, 0), start))
    )
    if quantifier in _NEGATIVE_QUANTIFIERS or not NEGATIONS.isdisjoint(before):
        return False
    after = _unbroken((each, each.gap) for each in words[phrase.stop : phrase.stop + _LONGEST_PHRASE])
    return quantifier in FREE_CHOICE or words[phrase[-1]].key != "but" or FINITE_VERBS.isdisjoint(after)


def _unbroken(words_with_gaps: Iterable[tuple[TypedWord, str]]) -> list[str]:
    """Return the tokens of these words, up to the first punctuation or conjunction."""
    run = takewhile(lambda each: not each[1] and each[0].key not in JOINING_ITEMS, words_with_gaps)
    return tokens_of(word for word, _ in run)
