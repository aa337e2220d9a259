"""Read numbers however they are written: in words or digits, with signs and units."""

import math
import re
from dataclasses import dataclass

_UP_TO_19 = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_UP_TO_90 = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_UP_TO_19.split())}
_TENS = {word: 10 * tens for tens, word in enumerate(_UP_TO_90.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_DIGIT = "|".join(list(_SMALL)[:10])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_DIGIT}))?|{'|'.join(_SMALL)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_SPELT = re.compile(
    rf"""\b(?P<whole>
        (?:{_BELOW_100}|(?:a|\d{{1,9}}(?:\.\d+)?)(?=[ ]{_SCALE}))
        (?:[- ]{_SCALE}(?:[ ](?:and[ ])?{_BELOW_100})?){{0,6}}
      )(?:[ ]point(?P<decimals>(?:[ ](?:{_DIGIT})\b){{1,12}}))?""",
    re.IGNORECASE | re.VERBOSE,
)
_AND_A_HALF = re.compile(r"\b(\d+|one) and a half\b", re.IGNORECASE)
_FRACTION = re.compile(rf"\b(\d+|one|a(?= half| quarter))[- ]({'|'.join(_PARTS)})s?\b", re.IGNORECASE)
_SIGN = re.compile(r"(?<![\d)] )\b(?:minus|negative) (?:(?=\d)|(one)\b)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.(\[])(\d+),(\d{1,2})(?![\d,)\]])")
_POWER = re.compile(r"(?<=\d) ?[x×*] ?10\^\(?(-?\d{1,2})\)?")
NUMBER = (
    r"(?:(?<![\w)\]+-])-)?(?:\d+/[1-9]\d*(?![.\d/])|(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e-?\d{1,2}(?!\d))?)"
)
"""A pattern for a number in a text that `in_digits` has rewritten."""

_PREFIXES = {
    **{("T", "tera"): 1e12, ("G", "giga"): 1e9, ("M", "mega"): 1e6, ("k", "kilo"): 1e3, ("", ""): 1.0},
    **{
        ("c", "centi"): 1e-2,
        ("m", "milli"): 1e-3,
        ("μ", "micro"): 1e-6,
        ("u", "micro"): 1e-6,
        ("n", "nano"): 1e-9,
    },
}
_METRIC = """m metre meter; g gram gramme; s second sec; L litre liter; V volt; A ampere amp; W watt; J joule
    N newton; Hz hertz; Ω ohm; Pa pascal; mol mole; M molar; B byte; bit bit
    cal calorie; K kelvin; eV electronvolt"""
_OTHER = {
    "minute min": ("second", 60.0),
    "hour hr h": ("second", 3600.0),
    "day": ("second", 86400.0),
    "week": ("second", 604800.0),
    "year yr": ("year", 1.0),
    "month": ("year", 1 / 12),
    "percent % pct": ("percent", 1.0),
    "celsius °c centigrade": ("celsius", 1.0),
    "fahrenheit °f": ("fahrenheit", 1.0),
    "inch inches": ("inch", 1.0),
    "foot feet ft": ("inch", 12.0),
    "mile": ("inch", 63360.0),
    "pound lb": ("pound", 1.0),
}


@dataclass(frozen=True, slots=True)
class Unit:
    base: str
    factor: float


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float
    unit: Unit | None = None
    is_rough: bool = False
    """Whether it is only "about" this much, so that any other within a twentieth of it will do."""

    def equals(self, other: "Quantity") -> bool:
        """1.5 V equals 1500 mV and a bare 1.5, but not 1.5 mV. 9.81 equals 9.8, but 8.4 is not 8."""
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


def _units() -> tuple[dict[str, Unit], dict[str, Unit]]:
    symbols, names = {}, {}
    for row in re.split(r"[;\n]", _METRIC):
        symbol, base, *others = row.split()
        for (letter, prefix), factor in _PREFIXES.items():
            symbols[letter + symbol] = Unit(base, factor)
            names.update(dict.fromkeys([prefix + name for name in (base, *others)], Unit(base, factor)))
    for words, (base, factor) in _OTHER.items():
        names.update(dict.fromkeys(words.split(), Unit(base, factor)))
    names |= {f"{name}s": unit for name, unit in names.items() if len(name) > 1}
    # People write "mb", "ml" and "5v". Where the case could matter, the symbol as written has already won.
    careless = {symbol.lower(): unit for symbol, unit in symbols.items() if unit.base != "molar"}
    return symbols, careless | {"mb": symbols["MB"], "mhz": symbols["MHz"]} | names


_SYMBOLS, _NAMES = _units()


def unit_named(word: str) -> Unit | None:
    """The unit that a word stands for when it follows a number."""
    return (_SYMBOLS.get(word) if word != "mB" else None) or _NAMES.get(word.lower())


def value_of(number: str) -> float:
    """The value of a match of `NUMBER`."""
    numerator, _, denominator = number.partition("/")
    return float(numerator) / float(denominator or 1)


def in_digits(text: str) -> str:
    """The text with its numbers in one form. A lone "one" stays, since it is as often a pronoun."""
    text = _DECIMAL_COMMA.sub(r"\1.\2", _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text))
    text = _SPELT.sub(_spelt, text)
    text = _AND_A_HALF.sub(lambda found: f"{_count(found[1])}.5", text)
    text = _FRACTION.sub(lambda found: f"{_count(found[1])}/{_PARTS[found[2].casefold()]}", text)
    return _POWER.sub(r"e\1", _SIGN.sub(lambda found: "-1" if found[1] else "-", text))


def _count(word: str) -> str:
    return word if word.isdigit() else "1"


def _spelt(found: re.Match[str]) -> str:
    if found[0].lower() == "one" or not found[0].isascii():
        return found[0]
    total = group = 0.0
    for word in re.split(r"[- ]", found["whole"].lower()):
        if word in ("dozen", "hundred"):
            group *= _SCALES[word]
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        elif word != "and":
            group += float(word) if word[0].isdigit() else (_SMALL | _TENS | {"a": 1})[word]
    decimals = "".join(str(_SMALL[word]) for word in (found["decimals"] or "").lower().split())
    return f"{total + group:.15g}" + (f".{decimals}" if decimals else "")
