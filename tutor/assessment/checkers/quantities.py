"""Finds the numbers of a text, each with its unit and its part in the sentence."""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from tutor.assessment.checkers.denials import is_value_denied
from tutor.assessment.checkers.typed_words import words_of
from tutor.assessment.checkers.units import PhysicalUnit, spelt_plainly, unit_at
from tutor.text.english.data_file import any_of
from tutor.text.english.numbers import DENOMINATORS
from tutor.text.numbers import in_digits

MOST_QUANTITIES = 200
"""Only this many are read, from the end of the text, since that is where a result stands."""

_SPOKEN_FRACTION = re.compile(rf"\b(\d+|one|an?)[- ]({any_of(DENOMINATORS)})s?\b", re.IGNORECASE)
_SPOKEN_YEAR = re.compile(r"\b(1[0-9]|20) ([1-9][0-9])\b")
_SPOKEN = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"^\W*(?:none|nothing|nil)\W*$", "0"),
        (r"\b(the (?!number|answer)[a-z]+) one\b(?= is| was|[.,]|$)", r"\1"),
        (r"(?<!the )(?<!this )(?<!that )(?<!each )(?<!no )(?<!which )\bone\b(?! of| another)", "1"),
        (r"(?<![-\w])half\b(?![- ]li[fv]e)(?: an?\b)?", "1/2"),
        (r"(?<![\d.])(\d+) and (\d+/\d+)", r"\1 \2"),
        (r"(?<![\d.])(\d+) (?:out of|in|over) (\d+)\b(?!\.\d| [a-z]{1,3}\b)", r"\1/\2"),
        (r"(?<![\d.])(\d+) / (\d+)\b", r"\1/\2"),
        (r" to the (?:power (?:of )?)?(-?\d+)(?:st|nd|rd|th)?(?: power)?", r"^\1"),
        (r"(?<=\d) ?(?:[x×*]|times) ?10(?:\^\+?|(?=-))(-?\d{1,3})(?!\d)", r"e\1"),
        (r"(?<![\d.])10\^(-?\d{1,3})(?!\d)", r"1e\1"),
        (r"(?<=\d)e\+?(?=-?\d)", "e"),
        (r"(?<![\d.])\d{1,3}(?: \d{3})+(?![\d/])", lambda found: found[0].replace(" ", "")),
        (r"(?<![\d.])(\d[\d.]{0,12})((?: ?°[CF]?| degrees?)?) below (?:0|freezing)\b", r"-\1\2"),
        (r"(^|= ?|\bis )- (?=\d)", r"\1-"),
        (r"\bA\.?D\.? (\d{1,4})\b", r"\1 AD"),
        (r"(?<=/\d) of an?\b", ""),
        (r"(^|= ?|\bis )\+(?=\d)", r"\1"),
        (r"^(\d)-\.?$", r"-\1"),
        (r"\b(?:an?|1) ([a-z]+) and 1/2", r"1.5 \1"),
        (r"^(?=(?:π|pi)\b(?:/\d+)?(?: ?rad\w*)?\.?$)", "1"),
        (r"\b(\d{1,2})h([0-5]\d)\b(?! ?m)", r"\1 h \2 min"),
        (r"\bpH(?=\d)", "pH "),
        (r"-([$£€])(?=\d)", r"\1-"),
    ]
]
_NUMBER = re.compile(
    r"""(?<![\w.^])(?P<sign>(?<![\w)\]%])-)?
    (?:(?:(?P<whole>\d{1,9})[ ])?(?P<top>\d{1,12})/(?P<bottom>[1-9]\d{0,11})(?![\d/]|\.\d)
      |(?P<decimal>(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})(?:e-?\d{1,3})?)(?!\d))(?:st|nd|rd|th)?
    (?P<pi>[ ]?(?:π|pi\b)(?:/(?P<parts>[1-9]\d?))?)?""",
    re.VERBOSE | re.ASCII,
)
_ERA = re.compile(r" ?(?:(B\.?C\.?(?:E\b)?)|A\.?D\.?|C\.?E\.?)(?!\w)", re.IGNORECASE)
_WORDED_OPERATOR = r"times|plus|minus|(?:multiplied|divided) by"
_OPERATOR_AFTER = re.compile(
    rf"\)? ?(?:[-+*/×x^]|{_WORDED_OPERATOR}) ?\(?-?\.?\d|\)?\(|\^|(?<=\d)[xyz]\b|(?<=[πi]) ?[a-z]\b"
)
_OPERATOR_BEFORE = re.compile(
    rf"(?:[+*/×^√]|[\d)] ?[-x]|(?<![^\W\d])[a-z] -|\bx| (?:{_WORDED_OPERATOR})) ?\(?$"
    r"|(?:[\d)]|sqrt|sin|cos|tan|log|ln)\($"
)
_UNEQUAL = re.compile(r"(?:(?:\bnot|n'?t) (?:equal|about)|\brather than|≠|!=) $", re.IGNORECASE)
_LAST_WORDS = re.compile(r"(?:[A-Za-z']{1,12} ){1,9}[$£€]?$")
_NEXT_WORDS = re.compile(r"(?: [A-Za-z']{1,12}){1,4}")
_BOUNDED = re.compile(r"(?:\b(?:more|less|greater|fewer|higher|lower) than|(?<![-=])[<>]) ?$", re.I)


@dataclass(frozen=True, slots=True)
class WrittenQuantity:
    value: float
    digits: str
    """This is the number as it was written."""
    unit_text: str
    units: tuple[PhysicalUnit, ...]
    """There is one for each way to read the unit, and none for a bare number."""
    start: int
    end: int
    is_operand: bool = False
    is_denied: bool = False
    """This is true if the text says that the answer is not this, or is only above or below it."""

    @property
    def written(self) -> str:
        gap = "" if self.unit_text in ("%", "°") else " "
        return f"{self.digits}{gap}{self.unit_text}".strip()

    def is_like(self, other: "WrittenQuantity") -> bool:
        """Tell whether both have units, of one dimension."""
        return any(mine.dimension == theirs.dimension for mine in self.units for theirs in other.units)


@lru_cache(maxsize=1024)
def read_quantities(plain: str) -> tuple[str, tuple[WrittenQuantity, ...]]:
    """Return the text with its numbers in digits, and the quantities, whose positions are in that text."""
    text = in_digits(in_digits(plain))  # The second pass reads the "2.5 million" that the first wrote.
    if not re.search(r"\d", plain):
        text = _SPOKEN_YEAR.sub(r"\1\2", text)
    text = _SPOKEN_FRACTION.sub(_fraction, text)
    text = spelt_plainly(text)
    for pattern, replacement in _SPOKEN:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    found: list[WrittenQuantity] = []
    for number in list(_NUMBER.finditer(text))[-MOST_QUANTITIES:]:
        is_in_unit = found and number.start() < found[-1].end
        if not is_in_unit and math.isfinite((quantity := _quantity(text, number)).value):
            is_rest = found and text[found[-1].end : quantity.start] in (" ", " and ", "")
            whole = _sum_of(found[-1], quantity) if is_rest else None
            found[len(found) - bool(whole) :] = [whole or quantity]
    return text, tuple(found)


def _sum_of(first: WrittenQuantity, rest: WrittenQuantity) -> WrittenQuantity | None:
    """Return the one quantity that "8 minutes 20 seconds" is."""
    if (
        not first.is_like(rest)
        or first.units[0].dimension != rest.units[0].dimension
        or not first.units[0].size
    ):
        return None
    part = rest.value * rest.units[0].size / first.units[0].size
    if first.units[0].size <= rest.units[0].size or not 0 < part < 1 or first.value % 1:
        return None
    return replace(first, value=first.value + part, digits=f"{first.value + part:.6g}", end=rest.end)


def _fraction(found: re.Match[str]) -> str:
    return f"{found[1] if found[1].isdigit() else 1}/{DENOMINATORS.get(found[2].casefold(), 1)}"


def _quantity(text: str, number: re.Match[str]) -> WrittenQuantity:
    if number["decimal"]:
        value = float(number["decimal"])
    else:
        value = int(number["whole"] or 0) + int(number["top"]) / int(number["bottom"])
    if number["pi"]:
        value *= math.pi / int(number["parts"] or 1)
    units: tuple[PhysicalUnit, ...]
    if era := _ERA.match(text, number.end()):
        units, end = (PhysicalUnit((("BC" if era[1] else "AD", 1),), 1.0),), era.end()
    else:
        units, end = unit_at(text, number.end())
    before = text[max(number.start() - 24, 0) : number.start()]
    return WrittenQuantity(
        -value if number["sign"] else value,
        number[0],
        text[number.end() : end].strip(),
        units,
        number.start(),
        end,
        is_operand=bool(_OPERATOR_AFTER.match(text, end) or _OPERATOR_BEFORE.search(before)),
        is_denied=bool(_UNEQUAL.search(before) or _BOUNDED.search(before))
        or _is_ruled_out(text, number.start(), end),
    )


def _is_ruled_out(text: str, start: int, end: int) -> bool:
    before, after = _LAST_WORDS.search(text[max(start - 50, 0) : start]), _NEXT_WORDS.match(text, end)
    return is_value_denied(words_of(before[0]) if before else (), words_of(after[0]) if after else ())
