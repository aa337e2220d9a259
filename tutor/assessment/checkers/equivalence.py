"""Whether two formulas say the same, by their values at seeded sample points, as in Numbas."""

import cmath
import random
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tutor.assessment.checkers.expressions import Expression

SAMPLE_POINTS = 5
SECANT_STEPS = 25
MOST_UNKNOWNS = 4
"""An equation is solved for at most so many of its symbols."""
_ROUNDING_ERROR = 1e-7

SamplePoint = dict[str, complex]
Sides = tuple[Expression, Expression]


def ratio(first: Expression, second: Expression) -> float | None:
    """Return the constant by which the first is a multiple of the second, if there is one."""
    try:
        ratios = [first.value(point) / second.value(point) for point in _points(first, second)]
    except (ArithmeticError, ValueError):
        return None
    is_constant = all(_close(each, ratios[0].real) for each in ratios)
    return ratios[0].real if is_constant else None


def are_equal(first: Expression, second: Expression) -> bool:
    return all(_holds((first, second), point) for point in _points(first, second))


def are_same_equation(key: Sides, given: Sides) -> bool:
    """Tell whether one is the other rearranged: where one holds, so does the other."""
    symbols = key[0].symbols() | key[1].symbols()
    if symbols != given[0].symbols() | given[1].symbols() or are_equal(*given):
        return False
    if ratio(Expression("-", key), Expression("-", given)):
        return True
    # With one symbol, a shared root is not enough: x = 2 is not the equation x^2 = 4.
    return len(symbols) > 1 and (_implies(key, given) or _implies(given, key))


def sign_changes(key: Iterable[Expression]) -> Iterator[dict[str, Expression]]:
    """Yield substitutions that take each symbol in an absolute value past its numbers, on either side.

    The sample points are small and positive, so without these x would pass for |x|, and 5 - x for |x - 5|.
    The bars of ln|x| are passed over, since they only widen its domain and graders accept ln x.
    """
    parts = [part for side in key for part in side.parts()]
    of_logarithms = [part.operands[0] for part in parts if part.head in ("ln", "log")]
    bars = [part for part in parts if part.head == "abs" and part not in of_logarithms]
    inside = [part for each in bars for part in each.parts()]
    largest = max((part.head for part in inside if part.is_number), key=float, default="0")
    for symbol in sorted({part.head for part in inside if part.is_symbol})[:MOST_UNKNOWNS]:
        beyond = Expression("+", (Expression(symbol), Expression(largest)))
        yield {symbol: beyond}
        yield {symbol: Expression("-", (beyond,))}


def _implies(first: Sides, second: Sides) -> bool:
    subjects = [side.head for side in first if side.is_symbol]
    for unknown in subjects or sorted(Expression("-", first).symbols())[:MOST_UNKNOWNS]:
        solutions = (_solved(first, unknown, point) for point in _points(*first))
        if all(point is not None and _holds(second, point) for point in solutions):
            return True
    return False


def _solved(sides: Sides, unknown: str, point: SamplePoint) -> SamplePoint | None:
    """Return the point, moved along one symbol by the secant method until the equation holds."""
    gap = Expression("-", sides)
    try:
        last, last_gap = point[unknown], gap.value(point)
        point = {**point, unknown: last * (1.1 + 0.05j)}
        for _ in range(SECANT_STEPS):
            now, now_gap = point[unknown], gap.value(point)
            if abs(now_gap) < 1e-12 or now_gap == last_gap:
                break
            point[unknown] = now - now_gap * (now - last) / (now_gap - last_gap)
            last, last_gap = now, now_gap
    except (ArithmeticError, ValueError):
        return None
    return point if _holds(sides, point) and abs(point[unknown]) > _ROUNDING_ERROR else None


def _holds(sides: Sides, point: SamplePoint) -> bool:
    try:
        return _close(sides[0].value(point), sides[1].value(point))
    except (ArithmeticError, ValueError):
        return False


def _close(first: complex, second: complex) -> bool:
    is_finite = cmath.isfinite(first) and cmath.isfinite(second)
    is_zero = 0 in (first, second)
    return is_finite and cmath.isclose(first, second, rel_tol=_ROUNDING_ERROR, abs_tol=1e-9 * is_zero)


def _points(*expressions: Expression) -> Iterator[SamplePoint]:
    symbols: Iterable[str] = frozenset().union(*(each.symbols() for each in expressions))
    for sample in range(SAMPLE_POINTS):
        yield {symbol: _sample(symbol, sample) for symbol in symbols}


@lru_cache(maxsize=4096)
def _sample(symbol: str, sample: int) -> complex:
    """Draw a positive value, as is usual in science, so that roots and logarithms keep their rules."""
    return complex(random.Random(f"{symbol} {sample}").uniform(0.6, 2.9))
