"""Grades as people read and type them: in points, or in percent where a question has no points."""

from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal

from tutor.errors import TutorError
from tutor.files.tables import parse_number

PERCENT = 100.0


def rounded(number: float, places: int = 0) -> float:
    """Round a half upwards, where Python would round it to the even digit."""
    # Nine places absorb the error that makes a computed half fall just short of one.
    return float(Decimal(f"{number:.9f}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))


def percent(share: float | None) -> str:
    return "" if share is None else f"{rounded(share * 100):.0f}%"


def as_points(share: float, out_of: float | None = None) -> str:
    return f"{rounded(share * (out_of or PERCENT), 2):.10g}"


def typed_share(typed: str, out_of: float | None = None, *, shown: float | None = None) -> float:
    """Read typed points as a share of full marks. Points left as they were `shown` keep their exact share."""
    if shown is not None and typed.strip() == as_points(shown, out_of):
        return shown
    full = 1.0 if "/" in typed or "%" in typed else out_of or PERCENT  # "4/5" and "80%" are read as shares.
    # The parser's own advice is to write 0.5 for a half, which here would be half a point.
    with suppress(TutorError):
        points = parse_number(typed, ".,")
        if points is not None and 0 <= points <= full:
            return points / full
    raise TutorError(f"Give a number from 0 to {as_points(1, out_of)}.")
