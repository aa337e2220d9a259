"""Grades as an instructor types them: in points, or in percent where a question has none."""

from tutor.classroom.rounding import rounded
from tutor.errors import TutorError
from tutor.files.tables import parse_number

PERCENT = 100.0


def as_points(share: float, out_of: float | None = None) -> str:
    return f"{rounded(share * (out_of or PERCENT), 2):.10g}"


def typed_share(typed: str, out_of: float | None = None, *, shown: float | None = None) -> float:
    """Points left as they were `shown` keep their share to the last digit, so accepting changes nothing."""
    if shown is not None and typed.strip() == as_points(shown, out_of):
        return shown
    full = 1.0 if "/" in typed or "%" in typed else out_of or PERCENT  # "4/5" and "80%" are read as shares.
    points = parse_number(typed, ".,")
    if points is None or not 0 <= points <= full:
        raise TutorError(f"Give a number from 0 to {as_points(1, out_of)}.")
    return points / full
