"""Grades as they are shown and sent. A half rounds up, where Python would take it to the even digit."""

from decimal import ROUND_HALF_UP, Decimal


def rounded(number: float, places: int = 0) -> float:
    # Nine places absorb the error that makes a computed half fall just short of one.
    return float(Decimal(f"{number:.9f}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))


def percent(share: float | None) -> str:
    return "" if share is None else f"{rounded(share * 100):.0f}%"
