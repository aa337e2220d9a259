"""Decides how far out a number may be when its author has not said."""

import re

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.quantities import WrittenQuantity
from tutor.text.english.data_file import any_of
from tutor.text.english.numbers import ROUGHLY

MEASURED_TOLERANCE = 0.02
"""A measured value may be out by this share."""
ROUGH_TOLERANCE = 0.05
"""A value whose key says "about" may be out by this share."""
_ROUGHLY = re.compile(rf"(?:{any_of(ROUGHLY)}|approx\w*\.?|[~≈]) ?$", re.IGNORECASE)
_COUNTING = re.compile(r"\bhow many\b", re.IGNORECASE)


def default_tolerance(key: WrittenQuantity, before: str, context: IdeaContext) -> tuple[float, bool]:
    """Return the margin in the key's unit, and whether a rounded answer may lie outside it.

    `before` is the part of the wording that leads up to the number.
    """
    last_place = 10.0 ** -len(key.digits.partition(".")[2])
    is_whole = key.digits.lstrip("-").isdigit()
    bases = {base for unit in key.units for base, _ in unit.dimension}
    if _ROUGHLY.search(before):
        return (last_place if bases == {"kelvin"} else ROUGH_TOLERANCE * abs(key.value)), True
    if "e" in key.digits:
        return MEASURED_TOLERANCE * abs(key.value), True
    if re.search(r"decimal places?|significant fig|nearest|\b\d ?(?:d\.?p|s\.?f)\b", context.asked):
        return 0.0, False
    if "π" in key.digits or "pi" in key.digits:
        return 0.001 * abs(key.value), True
    if bases & {"AD", "BC", "bit"} or before.endswith(("$", "£", "€")):
        return 0.0, False
    if not key.units or (is_whole and _COUNTING.search(context.asked) and bases <= {"second"}):
        # A decimal such as 0.33 or 1.414 has probably been rounded itself, and 0.25 or 2.5 has not.
        is_rounded = "." in key.digits and round(key.value * 40, 9) % 1 != 0
        return is_rounded * last_place / 2, key.value % 1 != 0
    # A share of a temperature or an angle means little, and 49% is not a measurement of 50%.
    if key.unit_text == "%" or bases <= {"kelvin", "radian"}:
        return (0.5 if bases == {"kelvin"} else last_place / 2), not is_whole and bases != {"kelvin"}
    return MEASURED_TOLERANCE * abs(key.value), True
