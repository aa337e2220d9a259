"""The synonym test at each number of dimensions, from one SVD."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.errors import TutorError
from tutor.lab.spaces.word_tests import SynonymItem, SynonymResult, synonym_test
from tutor.lsa.space import Space
from tutor.progress import Progress, no_progress

USUAL_DIMENSIONS = (2, 3, 5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500, 750, 1000, 1500)


@dataclass(frozen=True, slots=True)
class DimensionPoint:
    dims: int | None
    """This is None for the test with no reduction."""
    result: SynonymResult


def dimension_curve(
    space: Space, items: Sequence[SynonymItem], steps: Sequence[int] = (), progress: Progress = no_progress
) -> list[DimensionPoint]:
    """Take the test at each step, by default up to all dimensions, and then with no reduction."""
    if max(steps, default=0) > space.dims:
        raise TutorError(f"This space has {space.dims} dimensions. Build one with --dims {max(steps)}.")
    sizes = sorted(set(steps or [*(step for step in USUAL_DIMENSIONS if step < space.dims), space.dims]))
    points = []
    for done, dims in enumerate(sizes):
        progress("Taking the test", done / len(sizes))
        points.append(DimensionPoint(dims, synonym_test(space.truncated(dims), items)))
    return [*points, DimensionPoint(None, synonym_test(space, items, reduced=False))]
