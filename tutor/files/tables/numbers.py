"""Marks and ratings as they are typed: 0.5, 0,5, 50% or 2.00 / 3."""

import math
import re
from collections.abc import Iterable

from tutor.errors import TutorError

_MISSING = {"", "-", "--", "–", "—", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_ASCII_SIGNS = str.maketrans("−．，％／", "-.,%/")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """Return the decimal marks, point or comma, that the values of a column show beyond doubt."""
    parts = {part.strip(" %") for text in set(texts) for part in text.split("/")}
    sure = [part for part in parts if _NUMBER.fullmatch(part) and not _MAYBE_THOUSANDS.fullmatch(part)]
    return {mark for mark in ".," if any(mark in part for part in sure)}


def parse_number(text: str, marks: Iterable[str] = ()) -> float | None:
    """Return the value, or None for a blank or "NA". A fraction or a percentage gives its share of 1.

    `marks` are the decimal marks of the other values in the column, which settle what 1,250 means.
    """
    plain = text.strip().casefold().translate(_ASCII_SIGNS)
    if plain in _MISSING:
        return None
    top, slash, bottom = (f"{plain[:-1]}/100" if plain.endswith("%") else plain).partition("/")
    if slash and top.strip() in _MISSING:
        return None
    known = set(marks) or {"."}
    value = _decimal(top.strip(), text, known)
    divisor = _decimal(bottom.strip(), text, known) if slash else 1.0
    if not divisor or not math.isfinite(value / divisor):
        raise _not_a_number(text)
    return value / divisor


def _decimal(part: str, text: str, marks: set[str]) -> float:
    if not _NUMBER.fullmatch(part):
        raise _not_a_number(text)
    doubtful = _MAYBE_THOUSANDS.fullmatch(part)
    if doubtful and doubtful[1] not in marks:
        whole, decimal = part.replace(doubtful[1], ""), part.replace(",", ".")
        raise TutorError(f"{text!r} could mean {whole} or {decimal}. Write {whole} or {decimal}0.")
    return float(part.replace(",", "."))


def _not_a_number(text: str) -> TutorError:
    return TutorError(f"{text[:60]!r} is not a number. Write it like 0.5, 50% or 2 / 3, or leave it blank.")
