"""The choices that shape a space."""

from dataclasses import dataclass
from typing import Literal, get_args

from tutor.errors import TutorError

Weighting = Literal["log-entropy", "1997", "none"]
WEIGHTINGS: tuple[Weighting, ...] = get_args(Weighting)
MAX_DIMS = 2000


@dataclass(frozen=True, slots=True)
class SpaceSettings:
    dims: int = 200
    """The dimensions asked for. A small corpus gets as many as it supports."""
    weighting: Weighting = "log-entropy"
    stem: bool = False
    seed: int = 0
    stop_list: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.dims <= MAX_DIMS:
            raise TutorError(f"A space has from 1 to {MAX_DIMS} dimensions, not {self.dims}.")
        if self.weighting not in WEIGHTINGS:
            raise TutorError(f"There is no weighting {self.weighting!r}. Choose {', '.join(WEIGHTINGS)}.")
        if self.seed < 0:
            raise TutorError(f"A seed is 0 or more, not {self.seed}.")


DEFAULT_SETTINGS = SpaceSettings()
