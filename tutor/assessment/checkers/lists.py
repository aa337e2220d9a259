"""Checks a list: enough of its items, no guessing, and their order where that is asked for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tutor.assessment.checkers.check import ABSENT, NO_CLEAR_OFFER, CheckOutcome, CheckResult, IdeaContext
from tutor.assessment.checkers.mentions import Mention, mentions_in
from tutor.assessment.checkers.names import Name
from tutor.assessment.checkers.number import NumberKey, number_key
from tutor.assessment.checkers.quantities import read_quantities
from tutor.assessment.checkers.variants import may_be_synonym, names_in
from tutor.text.numbers import without_commas

MOST_ITEMS = 60

_BULLET = re.compile(r"(?:^[-*]|•|(?<!\S)\(?(?:\d{1,2}[.)]|[a-h]\))(?= [^\W\d]))\s+", re.MULTILINE)
_STRONG_SEPARATOR = re.compile(r"\s*(?:[;\n→]|-+>)\s*")
_COMMA = re.compile(r",(?!\d{3}\b)\s*(?![^()]*\))")
_LAST = re.compile(r"\s(?:and then|and|then|&)\s(?![^()]*\))")
_LAST_CHOICE = re.compile(r"\s(?:and|or)\s(?![^()]*\))")
_OUT_OF_TURN = re.compile(r"\w(?<!\bthen)(?<!\band) (?:after|follows) (?!(?:that|this|which|it)\b)\w", re.I)
"""In "B comes after A", the order of the words is not that of the items."""
_NUMERIC = re.compile(r"(?:[a-zA-Z] ?= ?)?-?[\d.]")


@dataclass(frozen=True)
class ListKey:
    items: tuple[str, ...]
    names: tuple[tuple[Name, ...], ...]
    numbers: tuple[NumberKey, ...]
    """There is a key for each item if all are numbers, and otherwise none."""
    needed: int
    ordered: bool
    context: IdeaContext

    def describe(self) -> str:
        order = "in this order" if self.ordered else "in any order"
        count = "All" if self.needed == len(self.items) else f"Any {self.needed}"
        return f"{count} of these {len(self.items)}, {order}: {'; '.join(self.items)}"

    def clue(self) -> str:
        if self.numbers or min(map(len, self.items)) < 3:
            return f"I am looking for {self.needed} in all. What are they?"
        letters = ", ".join(f"“{each[0].words[0].text[0]}”" for each in self.names)
        return f"The ones that I have in mind start with {letters}. Which can you name?"

    def check(self, answer: str, earlier: Sequence[str] = (), meant: Sequence[str] = ()) -> CheckResult:
        """Check an answer.

        `earlier` are items from earlier turns, and `meant` are those that a matcher found here.
        """
        undenied = [each for each in self._mentions(answer) if not each.is_denied]
        mentions = [each for each in undenied if not each.is_doubted]
        given = list(dict.fromkeys(self.items[each.item] for each in mentions if each.item is not None))
        wrong = list(dict.fromkeys(each.text for each in mentions if each.item is None and not each.is_aside))
        paraphrased = [each for each in meant if each not in given]
        given, wrong = given + paraphrased, wrong[len(paraphrased) :]
        if not (given or wrong) and any(each.item is not None for each in undenied):
            return NO_CLEAR_OFFER
        if not given and (not wrong or self.context.others):
            return ABSENT
        is_open = self._may_be_synonyms(wrong, {*earlier, *given})
        if not given:
            return CheckResult("wrong", _not_sought(wrong), is_sure=self._is_complete, may_be_synonym=is_open)
        right = list(dict.fromkeys([*(each for each in earlier if each not in given), *given]))
        # Each guess beyond the number asked for cancels a right item, so listing everything does not pay.
        spare = max(len(right) + len(wrong) - self.needed - len(self.context.others), 0)
        count = min(len(right), self.needed) - min(len(wrong), spare)
        fault = _not_sought(wrong)
        if count >= self.needed and self.ordered and _OUT_OF_TURN.search(answer):
            return CheckResult("wrong", "Give them from first to last.", is_sure=False)
        if count >= self.needed and (not self.ordered or right == sorted(right, key=self.items.index)):
            return CheckResult("right", items=tuple(right))
        if count >= self.needed:
            return CheckResult("wrong", "Those are the right ones, but check their order.")
        if (lacking := self.needed - len(right)) > 0:
            fault = f"{fault} You still need {lacking} more.".strip()
        kept = () if spare else tuple(right)
        share = max(count, 0) / self.needed
        outcome: CheckOutcome = "wrong" if wrong else "partial"
        return CheckResult(outcome, fault, "", share, kept, self._is_complete or not wrong, is_open)

    def _may_be_synonyms(self, wrong: Sequence[str], given: Collection[str]) -> bool:
        lacking = [names[0] for item, names in zip(self.items, self.names, strict=True) if item not in given]
        return (
            not self.numbers
            and 0 < len(wrong) <= len(lacking)
            and all(any(may_be_synonym(text, name) for name in lacking) for text in wrong)
        )

    @property
    def _is_complete(self) -> bool:
        """Tell whether every item is needed.

        An author who asks for any three may not have listed every right one.
        """
        return self.needed == len(self.items)

    def _mentions(self, answer: str) -> list[Mention]:
        if not self.numbers:
            return mentions_in(answer, self.names, self.context, is_list=True)
        # "1,5" is two numbers, unless reading it as one finds more of the items.
        readings = (self._numbers_in(each) for each in (answer, without_commas(answer)))
        return max(readings, key=lambda found: len({each.item for each in found} - {None}))

    def _numbers_in(self, answer: str) -> list[Mention]:
        text = re.sub(r",(?!\d{3}\b)", ", ", re.sub(r"± ?([\d.]+)", r"\1, -\1", answer))
        return [
            Mention(next((at for at, key in enumerate(self.numbers) if key.equals(each)), None), each.written)
            for each in read_quantities(re.split(r"\b(?:so|therefore)\b", text)[-1])[1]
            if not (each.is_operand or each.is_denied)
        ]


def _not_sought(wrong: Sequence[str]) -> str:
    return f"“{wrong[0][:60]}” is not one that I am looking for." if wrong else ""


def items_of(text: str, is_choice: bool = False) -> list[str]:
    """Cut a list into its items. In a choice, "or" parts two items, and elsewhere it joins variants."""
    text = _BULLET.sub("\n", text).strip(" .\n")
    pieces = _STRONG_SEPARATOR.split(text)
    if len(pieces) == 1:
        *pieces, last = _COMMA.split(text)
        is_numeric = bool(_NUMERIC.match(last))
        ending = _LAST_CHOICE if is_choice or is_numeric else _LAST
        pieces += [last] if re.match(r"(?:and|or|then) ", last) else ending.split(last)
    stripped = (re.sub(r"^(?:and |or |then )+|[ ,.]+(?:etc)?$", "", each.strip()) for each in pieces)
    return list(dict.fromkeys(each for each in stripped if each and each != "etc"))[:MOST_ITEMS]


def list_key(items: Sequence[str], context: IdeaContext, needed: int | None, ordered: bool) -> ListKey | None:
    names = tuple(names_in(each, context) for each in items)
    if not items or not all(names):
        return None
    numbers = [number_key(each, context) if _NUMERIC.match(each) else None for each in items]
    kept = tuple(filter(None, numbers)) if all(numbers) else ()
    return ListKey(tuple(items), names, kept, min(needed or len(items), len(items)), ordered, context)
