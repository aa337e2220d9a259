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
    """This is what the turn says about one expectation or misconception."""

    target: str
    status: Status
    similarity: float
    support: float
    contradiction: float
    confidence: float
    span: tuple[int, int] | None
    """These are the characters of the turn that bear most on the target."""
    missing: tuple[str, ...]
    """These are the target's words that the turn lacks."""
    reason: str = ""
    """This says why credit was refused, when the matcher or a checker can say."""
    kind: IdeaKind = "claim"
    """This is the kind that the idea was judged as."""
    is_checked: bool = False
    """This says whether a checker had the last word on it, and not the matcher alone."""
    fault: str = ""
    """This is what a checker found wrong, in words that do not give the answer away."""
    read_as: str = ""
    """This is the answer's formula as it was understood, in LaTeX."""
    items: tuple[str, ...] = ()
    """These are the items of a list that have been given rightly, in this turn or earlier ones."""

    @property
    def is_closed(self) -> bool:
        """Tell whether the idea is a number, formula, term or list, which a checker alone decides."""
        return self.kind not in ("claim", "example")


@dataclass(frozen=True, slots=True)
class Assessment:
    acts: tuple[Act, ...]
    act_support: tuple[float, ...]
    """For each assertion, this holds its best support for any expectation."""
    expectations: tuple[Finding, ...]
    misconceptions: tuple[Finding, ...]
    compatibility: float | None
    """This is the share of assertions that match an expectation; None when there is no assertion."""
    coverage: float
    score: float
    verdict: Verdict
    confidence: float

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Return the findings on the expectations, and then those on the misconceptions."""
        return self.expectations + self.misconceptions


def matched(findings: Iterable[Finding]) -> set[str]:
    """Return the ids of the targets that the findings show to be matched."""
    return {each.target for each in findings if each.status == "matched"}
