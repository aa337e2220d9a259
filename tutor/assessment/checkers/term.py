"""Checks a name or a word."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from tutor.assessment.checkers.check import (
    ABSENT,
    RIGHT,
    SEVERAL_ANSWERS,
    WRONG_CASE,
    CheckResult,
    IdeaContext,
)
from tutor.assessment.checkers.direction import favoured
from tutor.assessment.checkers.letter_case import is_genotype
from tutor.assessment.checkers.mentions import Mention, mentions_in
from tutor.assessment.checkers.names import Name
from tutor.assessment.checkers.typed_words import words_of
from tutor.assessment.checkers.variants import may_be_synonym, names_in

_SHORTEST_WITH_CLUE = 4
"""The first letter of a shorter answer would give it away."""
_ABOUT_A_PLACE = re.compile(r"\b(?:capital|city|town|where)\b", re.IGNORECASE)
_CHOICES = re.compile(r"(?:([\w-]+), )?(?:an? |the )?([\w-]+),? or (?:an? |the )?([\w-]+)")


@dataclass(frozen=True)
class TermKey:
    term: str
    names: tuple[Name, ...]
    rivals: tuple[Name, ...]
    """These are the other choices that the question itself offers."""
    context: IdeaContext

    def describe(self) -> str:
        name = self.names[0]
        if name.is_case_fixed:
            return f"The term “{self.term}”, with capitals and small letters as shown"
        if name.is_form_fixed or name.is_spelling_fixed:
            return f"The word “{self.term}”, in exactly this form"
        return f"The term “{self.term}”; typing slips are forgiven"

    def clue(self) -> str:
        words = self.names[0].words
        if self.rivals:
            return "It is one of the choices in the question. Which one?"
        if len(words[0].text) < _SHORTEST_WITH_CLUE or not words[0].text[0].isalpha():
            return "The answer that I have in mind is very short. What is it?"
        return f"The answer that I have in mind starts with “{words[0].text[0]}”. What is it?"

    def check(self, answer: str) -> CheckResult:
        mentions = mentions_in(answer, [self.names, self.rivals], self.context)
        if self.rivals and (chosen := self._compared(answer, mentions)):
            return chosen
        asserted = [each for each in mentions if not each.is_denied]
        mine = [each for each in asserted if each.item == 0]
        others = [each for each in asserted if each.item != 0 and not each.is_aside]
        if not mine or (mine[0].is_aside and others and not self.context.others):
            is_denied = any(each.item == 0 for each in mentions)
            is_guess = (others and not self.context.others) or any(each.item == 1 for each in others)
            if not (is_denied or is_guess):
                return ABSENT
            fault = self._fault(answer)
            is_one_name = [each.item for each in others] == [None] and not (is_denied or mine or fault)
            return CheckResult(
                "wrong", fault, may_be_synonym=is_one_name and may_be_synonym(others[0].text, self.names[0])
            )
        if [each for each in mentions if each.item == 0][-1].is_denied and not self.context.others:
            return SEVERAL_ANSWERS
        if not self._is_hedged(asserted, others, answer):
            return RIGHT
        # "Canberra, ACT" is one place, and "Canberra, Sydney" is two.
        may_be_address = _ABOUT_A_PLACE.search(self.context.asked) and re.fullmatch(
            r"[^,]+, [A-Z][^,]*", answer
        )
        return replace(SEVERAL_ANSWERS, is_sure=not (may_be_address and asserted[0].item == 0))

    def _is_hedged(self, asserted: list[Mention], others: list[Mention], answer: str) -> bool:
        for first, second in pairwise(asserted):
            if second.is_alternative and (first.item == 0) != (second.item == 0):
                return True
        # Among sentences, a short piece is as likely a remark as a second guess.
        is_bare_list = len(words_of(answer)) <= 3 * len(asserted)
        if self.names[0].is_case_fixed:  # Words beside a symbol describe it.
            others = [each for each in others if not (each.text[1:].islower() and len(each.text) > 4)]
        if all(len(each.key) > 1 for each in self.names[0].words):  # A lone letter is then an initial.
            others = [each for each in others if len(each.text) > 1]
        return is_bare_list and len(others) > len(self.context.others)

    def _compared(self, answer: str, mentions: list[Mention]) -> CheckResult | None:
        """Check an answer that compares the choices.

        To "which is larger?", saying that the other is smaller is right.
        """
        first = next((each for each in mentions if each.item is not None), None)
        agrees = favoured(answer, self.context.asked)
        if first is None or agrees is None or first.is_denied:
            return None
        return RIGHT if agrees == (first.item == 0) else CheckResult("wrong")

    def _fault(self, answer: str) -> str:
        typed, name = {each.key for each in words_of(answer)}, self.names[0]
        wanted = {each.key for each in name.words}
        if name.is_case_fixed and wanted <= typed and not any(is_genotype(each.text) for each in name.words):
            return WRONG_CASE.fault
        return "That is not the whole name." if typed < wanted else ""


def term_key(term: str, context: IdeaContext) -> TermKey | None:
    names = names_in(term, context)
    if not names:
        return None
    rivals: tuple[Name, ...] = ()
    for found in _CHOICES.finditer(context.asked):
        is_listed = found[1] and found[1][0].isupper() == found[2][0].isupper() == found[3][0].isupper()
        choices = [words_of(each) for each in found.groups()[0 if is_listed else 1 :]]
        wanted = {each.key for each in names[0].words}
        others = [each for each in choices if each and each[0].key not in wanted]
        if len(others) < len(choices):
            rivals = tuple(Name(each, is_case_fixed=names[0].is_case_fixed) for each in others)
    return TermKey(term.strip(" ."), names, rivals, context)
