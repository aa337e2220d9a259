"""Checks a name or a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from tutor.assessment.checkers.check import (
    ABSENT,
    NO_CLEAR_OFFER,
    RIGHT,
    SEVERAL_ANSWERS,
    WRONG_CASE,
    CheckResult,
    IdeaContext,
)
from tutor.assessment.checkers.comparisons import ComparativeClause, comparisons_in
from tutor.assessment.checkers.letter_case import is_genotype
from tutor.assessment.checkers.mentions import Mention, mentions_in
from tutor.assessment.checkers.names import Name
from tutor.assessment.checkers.typed_words import words_of
from tutor.assessment.checkers.variants import may_be_synonym, names_in

_SHORTEST_WITH_CLUE = 4
"""The first letter of a shorter answer would give it away."""
_NO_CLEAR_CHOICE = CheckResult("wrong", "I cannot tell which one you choose, so name it.", is_sure=False)
_NOT_AS = re.compile(r"(?:n'?t| not)(?= (?:as|so) )", re.IGNORECASE)
_ABOUT_A_PLACE = re.compile(r"\b(?:capital|city|town|where)\b", re.IGNORECASE)
_CHOICES = re.compile(r"(?:([\w-]+), )?(?:an? |the )?([\w-]+),? or (?:an? |the )?([\w-]+)")
_OPENING_NOUN_PHRASE = re.compile(r"(?:an?|the) ([\w -]{1,40})[,.;]", re.IGNORECASE)
_OPEN_QUESTION = re.compile(r"\b(?:which|what|who)\b(?! of\b)[^,:.?(-]{0,200}$", re.IGNORECASE)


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
        comparisons = [] if self._is_a_degree else comparisons_in(answer, self.context.asked)
        named = self._check_names(_offers_in(answer, comparisons))
        leanings = [self._leaning(each) for each in comparisons]
        if named.outcome == "wrong":
            return replace(named, may_be_synonym=False) if "against" in leanings else named
        if "against" in leanings:
            # "Mars is smaller than the Sun, but is the largest of these" takes back what it seemed to say.
            is_mixed = named.outcome == "right" or any(each.favours_subject for each in comparisons)
            return _NO_CLEAR_CHOICE if is_mixed else CheckResult("wrong")
        if named.outcome == "right" or not any(leanings):
            return named
        # To "which is larger?", saying that the other is smaller is right, but only if there is no third.
        return RIGHT if "for" in leanings and len(self.rivals) == 1 else _NO_CLEAR_CHOICE

    @cached_property
    def _is_a_degree(self) -> bool:
        """Tell whether a choice is itself a comparative, as in "Is the image larger or smaller?"."""
        choices = (" ".join(word.text for word in each.words) for each in (*self.names, *self.rivals))
        return any(comparisons_in(each, self.context.asked) for each in choices)

    def _mentions(self, text: str) -> list[Mention]:
        return mentions_in(text, [self.names, self.rivals], self.context)

    def _leaning(self, comparison: ComparativeClause) -> Literal["for", "against", "unclear"] | None:
        """Say what a comparison implies of the term, or return None if it does not bear on it."""
        subjects, standards = (
            {each.item for each in self._mentions(side)} for side in (comparison.claim, comparison.standard)
        )
        if 0 not in subjects | standards and 1 not in subjects:
            return None
        if comparison.favours_subject is None:
            return "unclear"
        return "for" if comparison.favours_subject == (0 in subjects) else "against"

    def _check_names(self, answer: str) -> CheckResult:
        mentions = self._mentions(answer)
        asserted = [each for each in mentions if not (each.is_denied or each.is_doubted)]
        is_doubted = any(each.item == 0 and each.is_doubted for each in mentions)
        if is_doubted and all(each.item is None for each in asserted):
            return NO_CLEAR_OFFER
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
            return _NO_CLEAR_CHOICE if self._opens_with_another(answer) else RIGHT
        # "Canberra, ACT" is one place, and "Canberra, Sydney" is two.
        may_be_address = _ABOUT_A_PLACE.search(self.context.asked) and re.fullmatch(
            r"[^,]+, [A-Z][^,]*", answer
        )
        return replace(SEVERAL_ANSWERS, is_sure=not (may_be_address and asserted[0].item == 0))

    def _opens_with_another(self, answer: str) -> bool:
        """Tell whether the term is only spoken of after another: "the gall bladder, the liver stores it"."""
        found = _OPENING_NOUN_PHRASE.match(answer)
        offers = self._mentions(found[1]) if found and not self.context.others else []
        return found is not None and offers == [Mention(None, found[1])]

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

    def _fault(self, answer: str) -> str:
        typed, name = {each.key for each in words_of(answer)}, self.names[0]
        wanted = {each.key for each in name.words}
        if name.is_case_fixed and wanted <= typed and not any(is_genotype(each.text) for each in name.words):
            return WRONG_CASE.fault
        return "That is not the whole name." if typed < wanted else ""


def _offers_in(answer: str, comparisons: Sequence[ComparativeClause]) -> str:
    """Return the answer without the comparisons that mention their subject but do not favour it."""
    for each in reversed(comparisons):
        # The "not" of "ice is not as dense" denies a degree, and so does not rule out the subject.
        kept = _NOT_AS.sub("", answer[each.start : each.end]) if each.favours_subject else " "
        answer = answer[: each.start] + kept + answer[each.end :]
    return answer


def _is_first_choice(found: re.Match[str]) -> bool:
    """Tell whether the word before the comma is a choice. "Which is faster, light or sound?" has only two."""
    ends_the_asking = _OPEN_QUESTION.search(found.string, 0, found.start())
    return not ends_the_asking and len({each[0].isupper() for each in found.groups()}) == 1


def term_key(term: str, context: IdeaContext) -> TermKey | None:
    names = names_in(term, context)
    if not names:
        return None
    rivals: tuple[Name, ...] = ()
    for found in _CHOICES.finditer(context.asked):
        is_listed = found[1] and _is_first_choice(found)
        choices = [words_of(each) for each in found.groups()[0 if is_listed else 1 :]]
        wanted = {each.key for each in names[0].words}
        others = [each for each in choices if each and each[0].key not in wanted]
        if len(others) < len(choices):
            rivals = tuple(Name(each, is_case_fixed=names[0].is_case_fixed) for each in others)
    return TermKey(term.strip(" ."), names, rivals, context)
