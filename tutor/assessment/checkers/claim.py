"""Checks what can be computed inside a prose claim: its numbers, its formulas and its direction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tutor.assessment.checkers.check import RIGHT, CheckResult, IdeaContext
from tutor.assessment.checkers.direction import links_in
from tutor.assessment.checkers.example import before_example
from tutor.assessment.checkers.formula import FormulaKey
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.number import NumberKey, number_key
from tutor.assessment.checkers.quantities import read_quantities
from tutor.assessment.checkers.symbols import read_formulas
from tutor.text.english.answers import GIVING_EVIDENCE
from tutor.text.english.data_file import any_of
from tutor.text.english.meanings import CAUSAL_WORDS
from tutor.text.terms import all_stems, stems

LONGEST_CLAIM = 40
"""A wording of more words is a whole model answer, and one number or link in it does not decide a mark."""

_EVIDENCE = re.compile(rf"\b{any_of(GIVING_EVIDENCE)}\b", re.IGNORECASE)
_LINKING = all_stems(CAUSAL_WORDS)
_BACKWARDS = CheckResult("wrong", "Check which is the cause and which is the effect.")


@dataclass(frozen=True)
class ClaimKey:
    wordings: tuple[str, ...]
    """The wordings are in plain notation."""
    context: IdeaContext

    def describe(self) -> str:
        facts = [each.quantity.written for each in self._numbers] + ["its formula"] * bool(self._formulas)
        computed = f", with {' and '.join(dict.fromkeys(facts))} checked by calculation" if facts else ""
        return f"A claim, in any words that mean the same{computed}"

    def check(self, answer: str) -> CheckResult | None:
        """Check what can be computed.

        Return None if that does not settle the claim, which leaves it to the matcher.
        """
        if len(self.wordings[0].split()) > LONGEST_CLAIM:
            return None
        return self._wrong_number(answer) or self._wrong_formula(answer) or self._direction(answer)

    def as_written_in(self, answer: str) -> Iterator[str]:
        """Yield the wordings with their numbers as the answer has them, since no matcher converts units."""
        for key in self._numbers:
            for given in read_quantities(answer)[1]:
                if given.units and given.written != key.quantity.written and key.equals(given):
                    texts = (read_quantities(each)[0] for each in self.wordings)
                    yield from (
                        each.replace(key.wording, given.written) for each in texts if key.wording in each
                    )
                    break

    @cached_property
    def _numbers(self) -> list[NumberKey]:
        """Make a key for each measure that is in every wording, and not in an example or the question."""
        text, found = read_quantities(before_example(self.wordings[0]))
        found = tuple(each for each in found if not each.is_operand)
        keys = (number_key(text[each.start : each.end], self.context) for each in found if each.units)
        return [
            key
            for key in filter(None, keys)
            if not _holds(self.context.asked, key) and all(_holds(each, key) for each in self.wordings)
        ]

    @cached_property
    def _formulas(self) -> list[FormulaKey]:
        found = read_formulas(self.wordings[0])[0] if "=" in self.wordings[0] else ()
        equations = [each for each in found if len(each.sides) > 1 and len(each.symbols) > 2]
        return [FormulaKey(each, "", "any", self.context) for each in equations]

    def _wrong_number(self, answer: str) -> CheckResult | None:
        expected = " ; ".join([self.context.asked, *self.wordings, *map(plain_notation, self.context.others)])
        for key in self._numbers:
            for given in () if _holds(answer, key) else read_quantities(answer)[1]:
                is_rival = given.is_like(key.quantity) or (given.units and given.value == key.quantity.value)
                is_result = is_rival and not (given.is_operand or given.is_denied)
                if is_result and not _holds(expected, NumberKey(given, 0.0, False, self.context)):
                    return CheckResult(
                        "wrong", key.fault_of(given) or "Check the number.", is_incidental=True
                    )
        return None

    def _wrong_formula(self, answer: str) -> CheckResult | None:
        for key in self._formulas if "=" in answer else ():
            given = [each for each in read_formulas(answer, key.formula.symbols)[0] if len(each.sides) > 1]
            rivals = [each for each in given if each.symbols == key.formula.symbols]
            if rivals and not any(map(key.equals, rivals)):
                return CheckResult("wrong", "Check the formula.", rivals[-1].latex())
        return None

    def _direction(self, answer: str) -> CheckResult | None:
        own = [link for each in self.wordings for link in links_in(each)]
        # A chain that was split into ideas keeps its links only in the model answer.
        words = stems(self.wordings[0])
        whole = [
            each for each in links_in(self.context.summary) if each.cause <= words or each.effect <= words
        ]
        given = links_in(answer) if own or whole else ()
        if len(given) == 1 and given[0] in own and stems(answer) - words <= _LINKING:
            return RIGHT
        # A link that some wording does without is not what the claim is about.
        is_essential = all(map(links_in, self.wordings))
        for link in () if _EVIDENCE.search(answer) else own * is_essential + whole:
            is_turned = any(link.turned().runs_like(each) for each in given)
            if is_turned and not any(
                link.runs_like(each) for each in (*given, *(one.turned() for one in own))
            ):
                return _BACKWARDS
        return None


def _holds(text: str, key: NumberKey) -> bool:
    return any(map(key.equals, read_quantities(text)[1]))
