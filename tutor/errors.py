"""Failures that a user can act on. Every interface shows these as a message, without a traceback."""

from collections.abc import Iterable
from dataclasses import dataclass


class TutorError(Exception):
    """This is a failure that the user can act on. Its message names the cause and, where there is one,
    the way on.

    Example:
        >>> from tutor import Grader
        >>> try:
        ...     Grader("How large is a byte?")
        ... except TutorError as error:
        ...     print(error)
        Give at least one expected answer, and none that is blank.
    """


@dataclass(frozen=True)
class Problem:
    """This is one fault in a user's input, and where it is."""

    cause: str
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.cause}" if place else self.cause


class InputError(TutorError):
    """This is input that cannot be used, with every problem found in it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, file: str, line: int | None, cause: str) -> "InputError":
        return cls([Problem(cause, file, line)])


class NotFound(TutorError):
    """A record is missing, or the user may not see it. One error serves both, so nobody learns which."""

    def __init__(self, thing: str) -> None:
        super().__init__(f"There is no such {thing}, or you do not have access to it.")
