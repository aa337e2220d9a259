"""A speech act: one piece of a student's turn."""

from dataclasses import dataclass
from typing import Literal

ActKind = Literal["assertion", "question", "metacognitive", "metacommunicative", "short_response"]


@dataclass(frozen=True, slots=True)
class Act:
    """A speech act is the part of a turn from `start` to `end`, so `text` is always `turn[start:end]`."""

    text: str
    kind: ActKind
    start: int
    end: int
