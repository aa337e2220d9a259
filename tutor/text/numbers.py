"""Read numbers however they are written: in words or digits, with signs and units."""

import math
import re
from dataclasses import dataclass

from tutor.text.english.data_file import any_of
from tutor.text.english.numbers import DENOMINATORS, EVERYDAY_FRACTIONS, SCALES, TENS, UP_TO_19
from tutor.text.english.units import (
    METRIC_PREFIXES,
    METRIC_UNITS,
    OTHER_UNITS,
    RARE_UNITS,
    UNITS_THAT_ARE_WORDS,
)

_DIGIT = "|".join(list(UP_TO_19)[:10])
_BELOW_100 = rf"(?:(?:{'|'.join(TENS)})(?:[- ](?:{_DIGIT}))?|{'|'.join(UP_TO_19)})\b"
_SCALE = rf"(?:{'|'.join(SCALES)})\b"
_SPELT = re.compile(
    rf"""\b(?P<whole>
        (?:{_BELOW_100}|(?:a|\d{{1,9}}(?:\.\d+)?)(?=[ ]{_SCALE}))
        (?:[- ]{_SCALE}(?:[ ](?:and[ ])?{_BELOW_100})?){{0,6}}
      )(?:[ ]point(?P<decimals>(?:[ ](?:{_DIGIT})\b){{1,12}}))?""",
    re.IGNORECASE | re.VERBOSE,
)
_AND_A_HALF = re.compile(r"\b(\d+|one) and a half\b", re.IGNORECASE)
_FRACTION = re.compile(
    rf"\b(\d+|one|a(?= half| quarter))[- ]({any_of(EVERYDAY_FRACTIONS)})s?\b", re.IGNORECASE
)
_SIGN = re.compile(r"(?<![\d)] )\b(?:minus|negative) (?:(?=\d)|(one)\b)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.(\[])(\d|\d+(?!,\d{3})),(\d+)(?![\d,)\]])")
_POWER = re.compile(r"(?<=\d) ?[x×*] ?10\^\(?(-?\d{1,2})\)?")
NUMBER = (
    r"(?:(?<![\w)\]+-])-)?(?:\d+/[1-9]\d*(?![.\d/])|(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e-?\d{1,2}(?!\d))?)"
)
"""This pattern matches a number in a text that `in_digits` has rewritten."""

# The symbols of the other prefixes make everyday words and abbreviations, such as "pm".
_PREFIX_SIZES = {"tera": 1e12, "giga": 1e9, "mega": 1e6, "kilo": 1e3}
_PREFIX_SIZES |= {"centi": 1e-2, "milli": 1e-3, "micro": 1e-6, "nano": 1e-9}
_OTHER_SIZES = {
    "minute": ("second", 60.0),
    "hour": ("second", 3600.0),
    "day": ("second", 86400.0),
    "week": ("second", 604800.0),
    "year": ("year", 1.0),
    "month": ("year", 1 / 12),
    "percent": ("percent", 1.0),
    "degC": ("celsius", 1.0),
    "degF": ("fahrenheit", 1.0),
    "inch": ("inch", 1.0),
    "foot": ("inch", 12.0),
    "mile": ("inch", 63360.0),
    "pound": ("pound", 1.0),
}
"""These sizes are written out because Pint, which knows them all, takes half a second to load."""


@dataclass(frozen=True, slots=True)
class ScaledUnit:
    base: str
    factor: float


@dataclass(frozen=True, slots=True)
class Amount:
    value: float
    unit: ScaledUnit | None = None
    is_rough: bool = False
    """An amount that is only "about" this much equals any other within a twentieth of it."""

    def equals(self, other: "Amount") -> bool:
        """Compare two amounts.

        1.5 V equals 1500 mV and a bare 1.5, but not 1.5 mV. 9.81 equals 9.8, but 8.4 is not 8.
        """
        if not (self.unit and other.unit):
            return self._is(other.value) or _close(self._plain(), other._plain())
        scaled = other.value * other.unit.factor / self.unit.factor
        return self.unit.base == other.unit.base and self._is(scaled)

    def _is(self, value: float) -> bool:
        return _close(self.value, value) or (self.is_rough and math.isclose(self.value, value, rel_tol=0.05))

    def _plain(self) -> float:
        return self.value / 100 if self.unit and self.unit.base == "percent" else self.value


def _close(first: float, second: float) -> bool:
    if math.isclose(first, second, rel_tol=1e-9):
        return True
    rounded = any(
        round(a, places) == b for a, b in [(first, second), (second, first)] for places in range(1, 6)
    )
    return rounded and first % 1 != 0 and second % 1 != 0 and math.isclose(first, second, rel_tol=0.02)


def _units() -> tuple[dict[str, ScaledUnit], dict[str, ScaledUnit]]:
    """Index the units by their symbols as written, and by their names and symbols in lower case."""
    prefixes = [("", "", 1.0)]
    prefixes += [(each, name, size) for name, size in _PREFIX_SIZES.items() for each in METRIC_PREFIXES[name]]
    symbols, names = {}, {}
    for name, (symbol, *others) in METRIC_UNITS.items():
        base = name.replace("_", "")
        for letter, prefix, size in [] if name in RARE_UNITS else prefixes:
            symbols[letter + symbol] = ScaledUnit(base, size)
            names.update(dict.fromkeys([prefix + each for each in (base, *others)], ScaledUnit(base, size)))
    for name, (base, size) in _OTHER_SIZES.items():
        spellings = {name, *OTHER_UNITS[name]} - UNITS_THAT_ARE_WORDS
        names.update(dict.fromkeys(map(str.lower, spellings), ScaledUnit(base, size)))
    names |= {f"{name}s": unit for name, unit in names.items() if len(name) > 1}
    # People write "mb", "ml" and "5v". Where the case could matter, the symbol as written has already won.
    careless = {symbol.lower(): unit for symbol, unit in symbols.items() if unit.base != "molar"}
    return symbols, careless | {"mb": symbols["MB"], "mhz": symbols["MHz"]} | names


_SYMBOLS, _NAMES = _units()


def unit_named(word: str) -> ScaledUnit | None:
    """Return the unit that a word stands for when it follows a number."""
    return (_SYMBOLS.get(word) if word != "mB" else None) or _NAMES.get(word.lower())


def value_of(number: str) -> float:
    """Return the value of a match of `NUMBER`."""
    numerator, _, denominator = number.partition("/")
    return float(numerator) / float(denominator or 1)


def without_commas(text: str) -> str:
    """Write 1,500 as 1500. A comma that cannot part thousands, as in 1,5 or 0,125, is a decimal mark."""
    return _DECIMAL_COMMA.sub(r"\1.\2", _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text))


def in_digits(text: str) -> str:
    """Return the text with its numbers in one form. A lone "one" stays, since it is as often a pronoun."""
    text = _SPELT.sub(_spelt, without_commas(text))
    text = _AND_A_HALF.sub(lambda found: f"{_count(found[1])}.5", text)
    text = _FRACTION.sub(lambda found: f"{_count(found[1])}/{DENOMINATORS[found[2].casefold()]}", text)
    return _POWER.sub(r"e\1", _SIGN.sub(lambda found: "-1" if found[1] else "-", text))


def _count(word: str) -> str:
    return word if word.isdigit() else "1"


def _spelt(found: re.Match[str]) -> str:
    if found[0].lower() == "one" or not found[0].isascii():
        return found[0]
    total = group = 0.0
    for word in re.split(r"[- ]", found["whole"].lower()):
        if word in ("dozen", "hundred"):
            group *= SCALES[word]
        elif word in SCALES:
            total, group = total + group * SCALES[word], 0
        elif word != "and":
            group += float(word) if word[0].isdigit() else (UP_TO_19 | TENS | {"a": 1})[word]
    decimals = "".join(str(UP_TO_19[word]) for word in (found["decimals"] or "").lower().split())
    return f"{total + group:.15g}" + (f".{decimals}" if decimals else "")
