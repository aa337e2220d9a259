"""Tells where capitals carry meaning: in genotypes, chemical formulas and symbols."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.typed_words import TypedWord, words_of
from tutor.text.english.grammar import ARTICLES
from tutor.text.english.stop_words import STOP_WORDS

_SHORT_WORDS = STOP_WORDS | {"no", "up"}
_GENOTYPE = re.compile(r"(?:([A-Za-z])(?i:\1))+")
_CHEMICAL = re.compile(r"(?:[A-Z][a-z]?[0-9]*)+\^?[0-9]?[+-]?")


def is_genotype(text: str) -> bool:
    return bool(_GENOTYPE.fullmatch(text))


@lru_cache(maxsize=8192)
def cased_symbols(text: str) -> tuple[str, ...]:
    """Return the words whose letter case may carry meaning: genotypes, and symbols such as CO."""
    words = re.findall("[A-Za-z]+", text)
    return tuple(
        each for each in words if is_genotype(each) or (len(each) == 2 and each.lower() not in _SHORT_WORDS)
    )


def has_wrong_case(answer: str, wordings: Sequence[str]) -> bool:
    """Tell whether the answer has a word of the wordings only in other capitals.

    A first "The" is no such word.
    """
    wanted = {
        word.text
        for words in map(words_of, wordings)
        for word in words[len(words) > 1 and words[0].key in ARTICLES :]
    }
    typed = {word.text for word in words_of(answer)}
    lacking = set(map(str.casefold, wanted)) - set(map(str.casefold, wanted & typed))
    return not lacking.isdisjoint(map(str.casefold, typed))


def alleles(genotype: str) -> list[list[str]]:
    return [sorted(genotype[at : at + 2]) for at in range(0, len(genotype), 2)]


def is_symbol(text: str) -> bool:
    return len(text) <= 2 or (bool(_CHEMICAL.fullmatch(text)) and not text.isupper()) or not text.isalpha()


def does_case_count(words: Sequence[TypedWord], context: IdeaContext) -> bool:
    """Tell whether the name is a genotype or a chemical formula, or the question asks for a symbol."""
    symbol = max((each.text for each in words), key=is_genotype)
    if len(symbol) == 1:
        return bool(re.search(r"\b(?:symbol|allele|prefix|case)", context.asked))
    is_asked = re.search(r"\b(?:symbol|formula)", context.asked) and is_symbol(symbol)
    is_mixed = _CHEMICAL.fullmatch(symbol) and len(words) == 1 and is_symbol(symbol) and not symbol.isupper()
    return (
        is_genotype(symbol) or bool(is_asked or (is_mixed and not symbol.istitle())) or symbol in ("CO", "Co")
    )
