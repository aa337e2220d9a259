"""Finds which of an answer's numbers is its result, among working, remarks and what the question gave."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.quantities import WrittenQuantity, read_quantities
from tutor.text.english.answers import (
    BEFORE_A_RESULT,
    BEFORE_WORKING,
    LABELLING_A_RESULT,
)
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import REASON_CONJUNCTIONS, RESULT_CONNECTIVES
from tutor.text.english.numbers import MONTHS
from tutor.text.english.spelling import SHORT_FOR_BECAUSE
from tutor.text.english.units import CURRENCIES
from tutor.text.terms import all_stems, stems, terms, tokens

_ASIDE = re.compile(
    rf"\(|, \w+ing\b|\b{any_of(REASON_CONJUNCTIONS | SHORT_FOR_BECAUSE | BEFORE_WORKING)}\b", re.IGNORECASE
)
_CONCLUSION = re.compile(rf"\b{any_of(RESULT_CONNECTIVES | BEFORE_A_RESULT)}\b|\) ?=", re.IGNORECASE)
_SAID_OF_IT = re.compile(r" (?:(?:is|are|was|would be) [a-z ]{1,40}|more|less|fewer|extra)\b")
_RESULT_WORDS = all_stems(LABELLING_A_RESULT)
_MONTHS = MONTHS | {each[:3] for each in MONTHS} | {"sept"}
_MONEY = all_stems(CURRENCIES)
_CLAUSE_END = r"[,;\n]|\.\s|\b(?:and|while|but)\b"


@dataclass(frozen=True)
class ResultFinder:
    """A finder reads an answer's numbers in the light of the key's quantity, its wording and its question."""

    quantity: WrittenQuantity
    wording: str
    context: IdeaContext

    def is_copied(self, given: WrittenQuantity) -> bool:
        """Tell whether the question supplied the number, which is then no result: "2 km" does not convert 2
        km.
        """
        supplied = read_quantities(self.context.asked)[1]
        is_key = (given.digits, given.units) == (self.quantity.digits, self.quantity.units or given.units)
        is_key = is_key or (not given.units and given.digits == self.quantity.digits)
        return not is_key and any(
            (each.digits, each.units) == (given.digits, given.units) for each in supplied
        )

    def final(self, text: str, results: Sequence[WrittenQuantity]) -> WrittenQuantity:
        """Return the last result that is of the key's kind and is not an aside, as in "686 N, since g is
        9.8".
        """
        like = [each for each in results if each.is_like(self.quantity)]
        bare = [each for each in results if not each.units]
        own = [each for each in bare if not self._counts_something_else(text, each)]
        final, *later = like or own or bare or results
        for each in later:
            between = text[final.end : each.start]
            is_aside = _ASIDE.search(between) or (
                each.value != final.value
                and self.is_about_something_else(text, each) > self.is_about_something_else(text, final)
            )
            if not is_aside or _CONCLUSION.search(between):
                final = each
        return final

    def is_about_something_else(self, text: str, given: WrittenQuantity) -> bool:
        """Tell whether a label that was not asked for is on the number: "the discount is 12", "in base 10",
        "4 is a nibble" or "150 g more".
        """
        before = text[max(given.start - 30, 0) : given.start]
        is_stated = re.search(r"\b(?:is|are|was|were|total of|(?:in|on|at) [a-z]+) $", before)
        following = _SAID_OF_IT.match(text, given.end)
        label = stems(following[0]) if following else _label_of(text, given, r"\d|")
        label = frozenset(each for each in label if each.isalpha() and len(each) > 2) - _RESULT_WORDS
        if not re.search(r"\b(?:each|per|average|mean)\b", self.context.asked):
            label -= {"total"}
        return bool(label and (is_stated or following)) and label.isdisjoint(self._own_stems)

    @cached_property
    def _own_stems(self) -> frozenset[str]:
        return self.context.stems | stems(self.wording)

    def _counts_something_else(self, text: str, given: WrittenQuantity) -> bool:
        following = re.match(r" ([A-Za-z]{3,})", text[given.end : given.end + 30])
        named = stems(following[1]) if following else frozenset()
        return not (named <= self._own_stems | _MONEY or text.endswith(("=", "= "), 0, given.start))

    def is_labelled_as_another(self, text: str, given: WrittenQuantity) -> bool:
        label = _label_of(text, given)
        mine = stems(self.wording)
        for other in self.context.others:
            if any(each.units == self.quantity.units for each in read_quantities(plain_notation(other))[1]):
                theirs = stems(other)
                if label & (theirs - mine) and not label & (mine - theirs):
                    return True
        return False


def _label_of(text: str, given: WrittenQuantity, also_ending: str = "") -> frozenset[str]:
    """Return the terms that lead up to the number in its clause."""
    return stems(re.split(also_ending + _CLAUSE_END, text[max(given.start - 80, 0) : given.start])[-1])


def is_day_of_month(text: str, given: WrittenQuantity) -> bool:
    nearby = (
        tokens(text[max(given.start - 10, 0) : given.start])[-1:]
        + terms(text[given.end : given.end + 14])[:1]
    )
    return 1 <= given.value <= 31 and not given.units and not _MONTHS.isdisjoint(nearby)
