"""Choose between an expectation and a misconception that one claim resembles.

A matcher that only measures similarity cannot, since a misconception is mostly worded like the truth.
"""

from collections.abc import Sequence
from dataclasses import replace

from tutor.assessment.result import Finding
from tutor.matchers.protocol import Case
from tutor.text.terms import terms

OWN_TERMS = 2
"""The weaker reading of a claim stands only if this many of the claim's terms point to it alone."""


def without_outdone(case: Case, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """The findings, in the order of the case's targets."""
    kinds = {target.id: target.kind for target in case.targets}
    wordings = {target.id: " ".join(target.wordings) for target in case.targets}

    def is_outdone(finding: Finding) -> bool:
        rivals = [
            wordings[each.target]
            for each in findings
            if kinds[each.target] != kinds[finding.target]
            and each.span == finding.span
            and each.support > finding.support
        ]
        if not (rivals and finding.span):
            return False
        own = _stems(case.text[slice(*finding.span)]) & _stems(wordings[finding.target])
        return len(own - _stems(" ".join([case.question, *rivals]))) < OWN_TERMS

    return tuple(
        replace(each, status="missing") if each.status in ("matched", "unsure") and is_outdone(each) else each
        for each in findings
    )


def _stems(text: str) -> set[str]:
    return set(terms(text, stemmed=True))
