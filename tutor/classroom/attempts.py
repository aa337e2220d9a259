"""Which of a student's attempts at a question counts."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from tutor.storage.models.classes import Retries


class Graded(Protocol):
    @property
    def attempt(self) -> int: ...
    @property
    def turn_count(self) -> int: ...
    @property
    def grade(self) -> float: ...
    @property
    def done(self) -> bool: ...


Attempt = TypeVar("Attempt", bound=Graded)


def counted_attempt(attempts: Sequence[Attempt], retries: Retries = "first") -> Attempt | None:
    """None while the student has said nothing: opening a question is not an attempt."""
    begun = sorted((each for each in attempts if each.turn_count), key=lambda each: each.attempt)
    if not begun:
        return None
    if retries == "best":
        return max(begun, key=lambda each: each.grade)
    if retries == "first":
        return begun[0]
    # Beginning again must not cost a finished grade, so an unfinished attempt counts only once it is better.
    latest, finished = begun[-1], [each for each in begun if each.done]
    return finished[-1] if finished and finished[-1].grade >= latest.grade else latest
