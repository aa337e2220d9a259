"""Checks a number: its value within a tolerance, and its unit."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tutor.assessment.checkers.check import ABSENT, RIGHT, SEVERAL_ANSWERS, CheckResult, IdeaContext
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.number_doubts import CURRENCY, doubt_about
from tutor.assessment.checkers.number_result import ResultFinder, is_day_of_month
from tutor.assessment.checkers.quantities import WrittenQuantity, read_quantities
from tutor.assessment.checkers.tolerance import MEASURED_TOLERANCE, ROUGH_TOLERANCE, default_tolerance
from tutor.assessment.checkers.units import spelt_plainly, unit_at
from tutor.script.checks import TOLERANCE
from tutor.text.english.answers import BETWEEN_GUESSES, HEDGES
from tutor.text.english.data_file import any_of
from tutor.text.english.tasks import ASKING_FOR_A_CHANGE
from tutor.text.numbers import without_commas
from tutor.text.terms import stems, tokens

FEWEST_FIGURES = 2
"""A value that is rounded to fewer significant figures is no longer the same value."""

_DIMENSIONS = {
    "length": "m", "mass": "kg", "time": "s", "speed": "m/s", "acceleration": "m/s^2", "force": "N",
    "energy": "J", "power": "W", "pressure": "Pa", "current": "A", "voltage": "V", "resistance": "ohm",
    "temperature": "K", "area": "m^2", "volume": "L", "density": "g/L", "frequency": "Hz", "amount": "mol",
    "concentration": "mol/L", "molar mass": "g/mol", "momentum": "kg m/s", "angle": "rad",
}  # fmt: skip
_PLUS_OR_MINUS = re.compile(r" ?\(?± ?(\d{1,9}(?:\.\d{1,9})?(?:[eE][-+]?\d\d?)?)( ?%)?\)?")
_RANGE = re.compile(
    r"(?:between |from )?(\d{1,9}(?:\.\d+)?)(?: to | ?- ?| (?<=\d )and )(\d{1,9}(?:\.\d+)?)\b"
)
_ALTERNATIVE = re.compile(rf"[ ,;/?]*(?:{any_of(HEDGES | BETWEEN_GUESSES)}[ ,]*)*", re.IGNORECASE)
_DATE = re.compile(r"\b\d{1,2}([-/.])\d{1,2}\1(?=[12]\d{3}\b)")
_PRECISION = re.compile(r"\b\d ?(?:d\.?p|s\.?f|sig\w*\.? fig\w*|decimal places?)\b", re.IGNORECASE)
_SHORT_SCALES = {"k": 3, "m|M|mn|mil": 6, "bn": 9}
_CHANGE = re.compile(rf"\b{any_of(ASKING_FOR_A_CHANGE)}\b", re.IGNORECASE)
_CLOCK_TIME = re.compile(r"(?<![\d:.])(\d{1,3}):([0-5]\d)(?![\d:])(?! ?[a-zA-Z])")
_DEMANDED_NOTATION = {
    "a decimal": r"[-\d.]+",
    "a fraction": r"[-\d ]+/\d+",
    "a percentage": r"[-\d.]+%?",
    "scientific notation": r"-?[1-9](?:\.\d+)?e.*",
    "standard form": r"-?[1-9](?:\.\d+)?e.*",
}


@dataclass(frozen=True)
class NumberKey:
    quantity: WrittenQuantity
    margin: float
    """An answer may be this far out, in the key's unit."""
    may_round: bool
    context: IdeaContext
    wording: str = ""
    in_lowest_terms: bool = False

    def describe(self) -> str:
        key = self.quantity
        name = next((name for name, unit in _DIMENSIONS.items() if key.is_like(_only(f"1 {unit}"))), "")
        if name and len({each.dimension for each in key.units}) == 1:
            what = f"{'An' if name[0] in 'ae' else 'A'} {name} of {key.written}"
        else:
            what = f"The number {key.written}"
        what += " in its lowest terms" * self.in_lowest_terms
        if not self.margin:
            return f"{what}, exactly or as a rounded decimal" if self.may_round else f"{what}, exactly"
        percent = round(100 * self.margin / abs(key.value), 6) if key.value else 0.5
        is_share = percent % 1 == 0 and key.units and key.unit_text[0] not in "%°"
        margin = f"{percent:g}%" if is_share else f"{self.margin:g} {key.unit_text}"
        return f"{what}, give or take {margin.strip()}"

    @property
    def is_year(self) -> bool:
        is_asked = re.search(r"\b(?:year|when)\b", self.context.asked, re.IGNORECASE)
        return bool(is_asked and re.fullmatch(r"[12]\d{3}", self.quantity.written))

    def clue(self) -> str:
        key = self.quantity
        unit = f", in {key.unit_text}" if key.units else ""
        if self.is_year:
            start = (int(key.value) - 1) // 10 * 10 + 5 * (key.value % 10 == 0)  # It may not be a bound.
            return f"It was between {start} and {start + 10}. Which year was it?"
        if abs(key.value) < 10 and key.value % 1 == 0:
            return f"It is a small whole number{unit}. What is it?"
        power = math.floor(math.log10(abs(key.value)))
        # A power of ten would be one of its own bounds.
        powers = power - math.isclose(abs(key.value), 10.0**power), power + 1
        low, high = (f"{10.0**each:,g}" if -4 < each < 6 else f"10^{each}" for each in powers)
        lead = "Leaving aside its sign, it" if key.value < 0 else "It"
        return f"{lead} is between {low} and {f'{high} {key.unit_text}'.strip()}. What is it?"

    def check(self, answer: str) -> CheckResult:
        text, found = read_quantities(self._written_out(answer))
        results = [
            each for each in found if not (each.is_operand or each.is_denied or self._finder.is_copied(each))
        ]
        results = [each for each in results if not is_day_of_month(text, each)] or results
        if self.context.others:
            return self._among_other_ideas(text, results)
        if not results:
            if self._is_said_otherwise(text, found):
                return RIGHT
            if any(each.is_operand for each in found):
                return CheckResult("partial", "Work it through to a single number.")
            return (
                CheckResult("wrong")
                if any(self.equals(each) or text == each.written for each in found)
                else ABSENT
            )
        result = self._finder.final(text, results)
        if self._is_one_of_several(text, result, results):
            return SEVERAL_ANSWERS
        if result.units and result.units != self.quantity.units and self.equals(result):
            # "8 bits = 1 byte" gives its result twice, and one of them is in the key's unit.
            in_unit = (each for each in results if each.units == self.quantity.units and self.equals(each))
            result = next(in_unit, result)
        check = self._checked(result)
        before, after = text[: result.start], text[result.end :]
        if check.outcome == "right" and (doubt := doubt_about(before, after, self.wording, self.context)):
            return CheckResult("wrong", doubt, is_sure=False)
        return check

    @cached_property
    def _finder(self) -> ResultFinder:
        return ResultFinder(self.quantity, self.wording, self.context)

    def _written_out(self, answer: str) -> str:
        """Drop the numbers that only give a day or a precision, and write "75c", "2.5m" or "2:30" in full."""
        answer = _PRECISION.sub("", _DATE.sub("", answer))
        if CURRENCY.search(self.wording):
            answer = re.sub(r"\b(\d+) [a-z]+ (?:and )?(\d\d) (?:cents|pence)\b", r"\1.\2", answer)
            answer = re.sub(r"(?<=\d) ?(?:cents?|c|pence|p)\b", "e-2", answer)
        if self.quantity.units and _only("1 hour").units[0] in self.quantity.units:
            answer = _CLOCK_TIME.sub(r"\1 h \2 min", answer)
        for letters, power in () if self.quantity.units else _SHORT_SCALES.items():
            if abs(self.quantity.value) >= 10**power:
                answer = re.sub(rf"(?<=\d) ?(?:{letters})\b", f"e{power}", answer)
        return answer

    def equals(self, given: WrittenQuantity) -> bool:
        return any(self._is_near(value, given) for value in self._values(given))

    def _is_said_otherwise(self, text: str, found: Sequence[WrittenQuantity]) -> bool:
        """Tell whether the answer is a range within the tolerance, or says "there is no force" for zero."""
        if _RANGE.match(text):
            return len(found) == 2 and all(map(self.equals, found))
        return (
            not (found or self.quantity.value)
            and "no" in tokens(text)
            and stems(text) - {"no"} <= self.context.stems
        )

    def _checked(self, given: WrittenQuantity) -> CheckResult:
        if not self.equals(given):
            return CheckResult("wrong", self.fault_of(given))
        top, _, bottom = given.digits.rpartition(" ")[2].lstrip("-").partition("/")
        if self.in_lowest_terms and not (bottom.isdigit() and math.gcd(int(top), int(bottom)) == 1):
            return CheckResult(
                "partial", "That has the right value. Write it as a fraction in its lowest terms."
            )
        for name, pattern in _DEMANDED_NOTATION.items():
            is_asked = re.search(rf"\b(?:as|in|to) {name}", self.context.asked)
            if (
                is_asked
                and re.fullmatch(pattern, self.quantity.written)
                and not re.fullmatch(pattern, given.written)
            ):
                return CheckResult("partial", f"That has the right value, but the question asks for {name}.")
        asked = spelt_plainly(self.context.asked)
        for found in re.finditer(r"\b(?:in|into|to|[Hh]ow many) ", asked) if given.units else ():
            wanted = set(unit_at(asked, found.end())[0])
            if wanted.intersection(self.quantity.units) and wanted.isdisjoint(given.units):
                return CheckResult(
                    "partial", "That has the right value, but the question asks for another unit."
                )
        return RIGHT

    def fault_of(self, given: WrittenQuantity) -> str:
        key, values = self.quantity, list(self._values(given))
        if given.units and key.units and (not values or self._is_near(given.value, given)):
            return "Check the unit."
        if any(self._is_near(-value, given) for value in values):
            return "Check the sign."
        for value in values:
            ratio = abs(value / key.value) if key.value else 0.0
            power = round(math.log10(ratio)) if 1e-99 < ratio < 1e99 else 0
            if power and self._is_near(value / 10.0**power, given):
                is_bare = key.units and not given.units
                return "Check the power of ten, and give the unit." if is_bare else "Check the power of ten."
        return ""

    def _values(self, given: WrittenQuantity) -> Iterator[float]:
        """Yield what the quantity can come to in the key's unit.

        A bare number is taken to be in that unit.
        """
        key = self.quantity
        if not (given.units and key.units):
            if given.unit_text == "%":
                yield given.value / 100
            if given.unit_text != "%" or "percent" in self.context.asked.lower():
                is_before_christ = any(each.dimension == (("BC", 1),) for each in given.units)
                yield -given.value if is_before_christ else given.value
            if key.unit_text == "%" and abs(given.value) <= 1:
                yield given.value * 100
            return
        if given.units == key.units:  # One unit is read one way, or 500 KB would pass for 512 KB.
            yield given.value
            return
        is_change = bool(_CHANGE.search(self.context.asked))
        for mine in key.units:
            for theirs in given.units:
                if mine.dimension == theirs.dimension and mine.size:
                    shift = 0.0 if is_change else theirs.zero - mine.zero
                    yield (given.value * theirs.size + shift) / mine.size

    def _is_near(self, value: float, given: WrittenQuantity) -> bool:
        key = self.quantity.value
        if abs(value - key) <= self.margin + 1e-9 * abs(key):
            return True
        figures = _figures(given.digits) if given.digits[-1].isdigit() else 0
        is_rounded = (
            self.may_round
            and figures >= FEWEST_FIGURES
            and (bool(self.margin and self.quantity.units) or value % 1 != 0)
        )
        if not (is_rounded and value and given.value and "/" not in given.digits):
            return False
        last_place = 10.0 ** (math.floor(math.log10(abs(given.value))) - figures + 1)
        return (
            abs(value - key)
            <= 0.5000001 * last_place * abs(value / given.value)
            <= ROUGH_TOLERANCE * abs(key)
        )

    def _is_one_of_several(
        self, text: str, result: WrittenQuantity, results: Sequence[WrittenQuantity]
    ) -> bool:
        for first, second in pairwise(results):
            if result in (first, second) and _ALTERNATIVE.fullmatch(text, first.end, second.start):
                is_choice = "or" in text[first.end : second.start] or not self.context.others
                is_same_kind = first.is_like(second) or not (first.units and second.units)
                is_remark = self._finder.is_about_something_else(text, second) or (
                    second.units and not (first.units or self.quantity.units)  # "1989, 28 years later"
                )
                if is_remark and "or" not in text[first.end : second.start]:
                    continue
                if is_choice and is_same_kind and self.equals(first) != self.equals(second):
                    return True
        return False

    def _among_other_ideas(self, text: str, results: Sequence[WrittenQuantity]) -> CheckResult:
        """Check an answer that serves several ideas.

        Any of its numbers counts, unless it is labelled as another's.
        """
        theirs = [each for other in self.context.others for each in read_quantities(plain_notation(other))[1]]
        own = [each for each in results if not self._finder.is_labelled_as_another(text, each)]
        for each in own:
            if self.equals(each):
                rivals = [one for one in results if one.units == each.units and not _is_among(one, theirs)]
                is_scattered = len({one.value for one in rivals}) > 2 + len(self.context.others)
                is_hedged = is_scattered or self._is_one_of_several(text, each, results)
                return SEVERAL_ANSWERS if is_hedged else self._checked(each)
        for each in reversed(own):
            if not _is_among(each, theirs) and (each.is_like(self.quantity) or self.fault_of(each)):
                is_meant = each.is_like(self.quantity) or not each.units or each.value == self.quantity.value
                if is_meant:
                    return self._checked(each)
        return ABSENT


def number_key(
    wording: str, context: IdeaContext, tolerance: str = "", simplified: bool = False
) -> NumberKey | None:
    """Return the key for the last number of a wording in plain notation, if it has one."""
    wording = without_commas(wording)
    if (spread := _PLUS_OR_MINUS.search(wording)) and not tolerance:
        tolerance = spread[1] + (spread[2] or "")
    wording = _PLUS_OR_MINUS.sub("", wording)
    if (span := _RANGE.match(wording)) and (" and " not in span[0] or "between" in span[0]):
        low, high = float(span[1]), float(span[2])
        tolerance = tolerance or f"{abs(high - low) / 2:g}"
        wording = f"{(low + high) / 2:g}{wording[span.end() :]}"
    text, found = read_quantities(wording)
    results = [each for each in found if not each.is_operand]
    if not results:
        return None
    outside_brackets = [
        each for each in results if text.count("(", 0, each.start) == text.count(")", 0, each.start)
    ]
    key = (outside_brackets or results)[-1]
    if stated := TOLERANCE.fullmatch(tolerance):
        margin, may_round = float(stated[1]) * (abs(key.value) / 100 if stated[2] else 1), False
    else:
        margin, may_round = default_tolerance(key, text[: key.start], context)
    return NumberKey(key, margin, may_round, context, wording, simplified and "/" in key.digits)


def _figures(digits: str) -> int:
    mantissa = digits.partition("e")[0].lstrip("-0.")
    return len(mantissa.replace(".", "") if "." in digits else mantissa.rstrip("0"))


def _is_among(given: WrittenQuantity, others: Sequence[WrittenQuantity]) -> bool:
    return any(
        NumberKey(each, MEASURED_TOLERANCE * abs(each.value), True, IdeaContext()).equals(given)
        for each in others
    )


def _only(text: str) -> WrittenQuantity:
    return read_quantities(text)[1][0]
