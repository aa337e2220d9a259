"""A speech act: one piece of a student's turn."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["assertion", "question", "metacognitive", "metacommunicative", "short_response"]


@dataclass(frozen=True, slots=True)
class Act:
    """`text` is always `turn[start:end]`."""

    text: str
    kind: Kind
    start: int
    end: int
