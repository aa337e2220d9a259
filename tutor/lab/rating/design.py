"""How a sample is drawn and on what scale it is rated. It is stored as JSON."""

import re
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tutor.errors import TutorError
from tutor.lab.comparison.study import describe_faults
from tutor.lab.ratings import is_missing
from tutor.lab.scale import label_key

PAPER_SCALE = "1-6"
HIGHEST_POINT = 10
MAX_SCALE_LABELS = 9
"""There are few enough labels for each to have a number key."""
MAX_LABEL_LENGTH = 40
MAX_ANSWERS = 5000
MAX_INSTRUCTIONS_LENGTH = 2000

_RANGE = re.compile(r"([0-9]{1,2}) *(?:-|–|to|\.\.) *([0-9]{1,2})")


class Design(BaseModel):
    """This says how a sample of answers is drawn, and on what scale it is rated. Make one with `Design.of`.

    The defaults are those of Wiemer-Hastings (1999): eight answers to each question, rated from 1 to 6.

    Example:
        >>> Design.of("0-3").points
        ('0', '1', '2', '3')
        >>> Design.of("wrong, partial, correct", per_question=5, seed=1).points
        ('wrong', 'partial', 'correct')
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal[1] = 1
    per_question: int = Field(default=8, ge=1, le=MAX_ANSWERS)
    min_words: int = Field(default=3, ge=1, le=1000)
    """An answer is drawn only if its assertions have this many words."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    points: tuple[str, ...] = ("1", "2", "3", "4", "5", "6")
    """The points of the scale go from worst to best."""
    instructions: str = Field(default="", max_length=MAX_INSTRUCTIONS_LENGTH)

    @classmethod
    def of(cls, scale: str = PAPER_SCALE, **settings: Any) -> Self:
        """Make a design from a typed scale: a range such as "0-5", or labels from worst to best."""
        try:
            return cls(points=_points(scale), **settings)
        except ValidationError as error:
            raise TutorError(describe_faults(error).replace("_", " ")) from error

    @property
    def numeric(self) -> bool:
        return self.points[0].isdecimal()

    @property
    def keys(self) -> list[str]:
        """Return the keyboard key that gives each point."""
        if self.numeric:
            return ["x" if point == "10" else point for point in self.points]
        return [str(place) for place in range(1, len(self.points) + 1)]


def _points(scale: str) -> tuple[str, ...]:
    if (ends := _RANGE.fullmatch(scale.strip())) and int(ends[1]) < int(ends[2]) <= HIGHEST_POINT:
        return tuple(map(str, range(int(ends[1]), int(ends[2]) + 1)))
    labels = tuple(" ".join(each.split()) for each in scale.split(",") if each.strip())
    words = all(each[0].isalpha() and len(each) <= MAX_LABEL_LENGTH for each in labels)
    if not (words and 2 <= len(set(map(label_key, labels))) == len(labels) <= MAX_SCALE_LABELS):
        raise TutorError(
            f"A scale is a range within 0-{HIGHEST_POINT}, as in 1-6, or 2 to {MAX_SCALE_LABELS} different "
            "short labels from worst to best, as in: wrong, partial, correct."
        )
    if blank := [each for each in labels if is_missing(each)]:
        raise TutorError(f"In a table, {blank[0]!r} is read as a missing rating. Choose another label.")
    return labels
