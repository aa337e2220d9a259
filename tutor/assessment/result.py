"""An assessment of one turn, with the reasons for it. It is stored as JSON with each turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tutor.matchers.protocol import Verdict
from tutor.script.model import IdeaKind
from tutor.text.act import Act

Status = Literal["matched", "unsure", "partial", "contradicted", "missing"]


@dataclass(frozen=True, slots=True)
class Finding:
    """What the turn says about one expectation or misconception."""

    target: str
    status: Status
    similarity: float
    support: float
    contradiction: float
    confidence: float
    span: tuple[int, int] | None
    """The characters of the turn that bear most on the target."""
    missing: tuple[str, ...]
    """The target's words that the turn lacks."""
    reason: str = ""
    """Why credit was refused, when the matcher or a checker can say."""
    kind: IdeaKind = "claim"
    """The kind that the idea was judged as."""
    is_checked: bool = False
    """Whether a checker had the last word on it, and not the matcher alone."""
    fault: str = ""
    """What a checker found wrong, in words that do not give the answer away."""
    read_as: str = ""
    """The answer's formula as it was understood, in LaTeX."""
    items: tuple[str, ...] = ()
    """The items of a list that have been given rightly, in this turn or earlier ones."""

    @property
    def is_closed(self) -> bool:
        """Whether the idea is a number, formula, term or list, which a checker alone decides."""
        return self.kind not in ("claim", "example")


@dataclass(frozen=True, slots=True)
class Assessment:
    acts: tuple[Act, ...]
    act_support: tuple[float, ...]
    """For each assertion, its best support for any expectation."""
    expectations: tuple[Finding, ...]
    misconceptions: tuple[Finding, ...]
    compatibility: float | None
    """The share of assertions that match an expectation; None when there is no assertion."""
    coverage: float
    score: float
    verdict: Verdict
    confidence: float

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The findings on the expectations, and then those on the misconceptions."""
        return self.expectations + self.misconceptions


def matched(findings: Iterable[Finding]) -> set[str]:
    """The ids of the targets that the findings show to be matched."""
    return {each.target for each in findings if each.status == "matched"}
