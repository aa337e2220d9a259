"""What a matcher is given and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from tutor.text.act import Act

if TYPE_CHECKING:
    from tutor.lsa.space import Space

Scores = NDArray[np.float64]
Verdict = Literal["correct", "partial", "contradictory", "irrelevant", "non_answer"]


@dataclass(frozen=True, slots=True)
class Target:
    """This is an expectation or a misconception, in each of its wordings."""

    id: str
    wordings: tuple[str, ...]
    kind: Literal["expectation", "misconception"] = "expectation"
    cues: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """These are its hints and prompts, each with the short replies that answer it."""
    criterion: str = ""
    """For an idea that any example meets, this says what it must be an example of."""

    def replies_to(self, pending: str) -> tuple[str, ...] | None:
        """Return the short replies to a hint or prompt, or None if it is not this target's."""
        return next((replies for text, replies in self.cues if text.split() == pending.split()), None)


@dataclass(frozen=True, slots=True)
class Mark:
    """This is an instructor's mark, from 0 to 1, on an earlier answer to the same question."""

    answer: str
    value: float
    expectation: str | None = None
    """This is the id of the expectation that was marked, or None for a mark on the whole answer."""
    pending: str = ""
    """This is the hint or prompt that the answer replied to."""


@dataclass(frozen=True, slots=True)
class Case:
    """This is one turn to judge. `acts` are its assertions."""

    text: str
    acts: tuple[Act, ...]
    question: str
    targets: tuple[Target, ...]
    pending: str = ""
    """This is the hint or prompt that the turn replies to."""
    marks: tuple[Mark, ...] = ()
    previous: str = ""
    """This is the student's earlier claim, which an opening "it" may point to."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """This holds four arrays of one shape, each from 0 to 1. `support` is what a threshold is applied to."""

    similarity: Scores
    support: Scores
    contradiction: Scores
    confidence: Scores


@dataclass(frozen=True, slots=True)
class Match:
    """This is a matcher's judgement of one case."""

    acts: Evidence
    """This is the evidence with a row for each assertion and a column for each target."""
    turn: Evidence | None = None
    """This is the whole turn's evidence for each target. Without it, the best act stands for each target."""
    score: float | None = None
    """This estimates a human mark. Without it, the expectations' best similarities are averaged."""
    verdict: Verdict | None = None
    """This is the matcher's own verdict. Without it, the verdict follows from coverage."""
    missing: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By target id, this holds its words that the turn lacks."""
    reasons: Mapping[str, str] = field(default_factory=dict)
    """By target id, this holds a sentence on why credit was refused."""
    begun: frozenset[str] = frozenset()
    """These are the ids of the targets of which the turn has a part, however low their support."""


class Matcher(Protocol):
    """Every matcher provides this. Register such a class in the entry-point group `latent_tutor.matchers`.

    `match` gets a `Case` for each turn and returns a `Match` for each, whose arrays have a row for each
    assertion and a column for each target.

    Example:
        >>> from tutor.lsa.build import build_space
        >>> from tutor.matchers.protocol import Case, Target
        >>> from tutor.matchers.registry import create_matcher
        >>> from tutor.text.speech_acts import split_acts
        >>> matcher = create_matcher("keyword", build_space(["Cats purr.", "Dogs bark."] * 2))
        >>> targets = Target("cats", ("Cats purr.",)), Target("dogs", ("Dogs bark.",))
        >>> case = Case("Dogs bark.", tuple(split_acts("Dogs bark.")), "What noises do pets make?", targets)
        >>> matcher.match([case])[0].acts.support.tolist()
        [[0.0, 1.0]]
    """

    threshold: float
    """This is the support above which a target is matched, unless a course or a command sets another."""

    def __init__(self, space: "Space") -> None: ...

    def match(self, cases: Sequence[Case]) -> list[Match]:
        """Judge each case. A case's result never depends on the others in the batch."""
        ...

    def versions(self) -> dict[str, str]:
        """Return the space, models and weights that a result depends on."""
        ...


@runtime_checkable
class LeansTowardsCue(Protocol):
    """A matcher may declare that it favours the idea which the pending hint or prompt is about.

    A dialogue then judges a short reply again without the cue, before it credits that idea.
    """

    leans_towards_cue: bool
