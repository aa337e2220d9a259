"""Units as students write them. Pint supplies their sizes, and is given only names from a fixed table."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any

from tutor.text.english.units import METRIC_PREFIXES, METRIC_UNITS, OTHER_UNITS, UNITS_THAT_ARE_WORDS

MOST_FACTORS = 6
MOST_READINGS = 8

_PREFIXES = {"": ""} | {symbol: name for name, symbols in METRIC_PREFIXES.items() for symbol in symbols}
_ALSO_READ_AS = {
    "degree": ("degC", "degF"), "coulomb": ("degC",), "farad": ("degF",),
    "kilobyte": ("kibibyte",), "megabyte": ("mebibyte",),
    "gigabyte": ("gibibyte",), "terabyte": ("tebibyte",),
}  # fmt: skip
_SECOND_FACTORS = ("m", "s", "K", "L", "dm", "cm")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"(?:°|\bdeg(?:ree)?s?) ?(?:(c)(?:elsius|entigrade)?|(f)(?:ahrenheit)?)\b", r"°\1\2"),
        (r"(?:°|\bdeg(?:ree)?s?) ?k(?:elvin)?\b", "K"),
        (r"\bmm (?:of )?(?:Hg|mercury)\b", "mmHg"),
        (r"\bkm?/h(?:r|our)?\b", "km/h"),
        (r"\bper ?cent\b", "%"),
        (r"\b(light|electron)[- ](?=year|volt)", r"\1"),
        (r"\b(?:square|sq\.?) (?!root)([a-z]+)", r"\1^2"),
        (r"\bcubic ([a-z]+)", r"\1^3"),
        (r" squared\b", "^2"),
        (r" cubed\b", "^3"),
        (r"(?<!half)(?<! of) (?:per(?: unit)?|(?:an?|each|every)(?= (?:hour|second|minute)\b)) ", "/"),
    ]
]
_FACTOR = re.compile(
    r"(?P<joint> ?/ ?\(?|[*.-]| \* | ?)(?P<name>%|°[CFcf]?|[^\W\d_]+)"
    r"(?:\^?(?P<power>-?[1-4])(?![\d.]\d|\d))?(?![^\W\d])"
)


@dataclass(frozen=True, slots=True)
class PhysicalUnit:
    dimension: tuple[tuple[str, int], ...]
    """This pairs each base unit with its power."""
    size: float
    zero: float = 0.0
    """The scale starts here, in base units. Only temperatures start elsewhere than at 0."""


def spelt_plainly(text: str) -> str:
    """Return the text with "metres per second squared" as "metres/second^2", and the like."""
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    return text


def unit_at(text: str, start: int) -> tuple[tuple[PhysicalUnit, ...], int]:
    """Return each way to read the unit at `start`, and where it ends. "C" is coulombs or degrees Celsius."""
    factors: list[list[list[tuple[str, int]]]] = []
    end, sign = start, 1
    while len(factors) < MOST_FACTORS and (found := _FACTOR.match(text, end)):
        name, joint = found["name"], found["joint"].strip()
        readings = _readings(name, is_careless=not factors or bool(joint) or len(name) > 2)
        follows = text[found.end() : found.end() + 2]
        is_word = name in UNITS_THAT_ARE_WORDS and name != "um" and re.match(r" [\w(]", follows)
        is_word = is_word or (factors and not joint and follows[:1].isdigit())
        if not readings or is_word or (factors and not joint.startswith("/") and "=" in follows):
            break
        sign = -1 if joint.startswith("/") else sign
        power = sign * int(found["power"] or 1)
        factors.append([[*((each, sign) for each in names[:-1]), (names[-1], power)] for names in readings])
        end = found.end()
    if not factors:
        return (), start
    end += text.count("(", start, end) and text.startswith(")", end)
    choices = islice(product(*factors), MOST_READINGS)
    return tuple(_combined(tuple(pair for factor in choice for pair in factor)) for choice in choices), end


@lru_cache(maxsize=4096)
def _readings(word: str, is_careless: bool) -> list[tuple[str, ...]]:
    """Read a word as one or two of Pint's names: "ms" is a millisecond, or a metre times a second."""
    exact, careless = _spellings()
    names = [exact[word]] if word in exact else []
    firsts = (each for each in ("kg", "N", "m", "J", "mol", "g") if word.startswith(each))
    products = [
        (exact[each], exact[word[len(each) :]]) for each in firsts if word[len(each) :] in _SECOND_FACTORS
    ]
    products *= word not in ("mm", "mL", "mK")
    if is_careless and not (names or products):
        names = careless.get(word.lower()) or (
            careless.get(word.lower().removesuffix("s"), []) * (len(word) > 2 and word.lower() != "has")
        )
    return [*((each,) for name in names for each in (name, *_ALSO_READ_AS.get(name, ()))), *products]


@cache
def _spellings() -> tuple[dict[str, str], dict[str, list[str]]]:
    """Return Pint's name for each spelling, and the names that it may mean when its case is ignored."""
    exact: dict[str, str] = {}
    for name, (symbol, *others) in METRIC_UNITS.items():
        for letter, prefix in _PREFIXES.items():
            spelt = [prefix + each for each in (name, *others) if len(each) > 2]
            short = [letter + each for each in (symbol, *others) if each == symbol or len(each) == 1]
            exact |= dict.fromkeys([*spelt, *short], prefix + name)
    for name, spellings in OTHER_UNITS.items():
        exact |= dict.fromkeys([name, *spellings], name)
    careless: dict[str, list[str]] = {}
    for spelling, name in exact.items():
        is_rare = name.startswith(("deci", "hecto", "pico", "tera")) and len(spelling) < 3
        if not is_rare and name not in careless.setdefault(spelling.lower(), []):
            careless[spelling.lower()].append(name)
    return exact, careless


@lru_cache(maxsize=4096)
def _combined(factors: tuple[tuple[str, int], ...]) -> PhysicalUnit:
    if len(factors) == 1 and factors[0][1] == 1:
        return _named(factors[0][0])
    powers: Counter[str] = Counter()
    size = 1.0
    for name, power in factors:
        unit = _named(name)
        for _ in range(abs(power)):  # Unlike a power, a product cannot raise on overflow.
            size *= unit.size if power > 0 else 1 / unit.size
        powers.update({base: power * each for base, each in unit.dimension})
    return PhysicalUnit(tuple(sorted(each for each in powers.items() if each[1])), size)


@cache
def _named(name: str) -> PhysicalUnit:
    zero, one = (_registry().Quantity(value, name).to_root_units() for value in (0.0, 1.0))
    dimension = tuple(sorted((base, int(power)) for base, power in one.unit_items()))
    return PhysicalUnit(dimension, one.magnitude - zero.magnitude, zero.magnitude)


def load_units() -> None:
    """Load Pint now, so that the first answer with a unit does not wait for it."""
    _registry()


@cache
def _registry() -> Any:
    import pint  # It takes half a second, and most questions have no units.

    return pint.UnitRegistry()
