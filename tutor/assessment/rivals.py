"""Choose between an expectation and a misconception that one claim resembles."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.assessment.result import Finding
from tutor.matchers.protocol import Case
from tutor.text.terms import stems

OWN_TERMS = 2
"""The weaker reading of a claim stands only if this many of the claim's terms point to it alone."""
BEYOND_DOUBT = 0.95
"""A finding with this much support stands, however sure its rival is."""
SHORT_TURN_WORDS = 20
"""A turn of up to this many words seldom has room for both a misconception and a right idea."""


def with_weaker_doubted(case: Case, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Of a matched idea and a matched misconception in a short turn, make the less sure `unsure`."""
    if len(case.text.split()) > SHORT_TURN_WORDS:
        return tuple(findings)
    kinds = {target.id: target.kind for target in case.targets}
    matched = [each for each in findings if each.status == "matched"]

    def is_weaker(finding: Finding) -> bool:
        rivals = (each.support for each in matched if kinds[each.target] != kinds[finding.target])
        return finding.support < min(max(rivals, default=0.0), BEYOND_DOUBT)

    return tuple(
        replace(each, status="unsure") if each in matched and is_weaker(each) else each for each in findings
    )


def without_outdone(case: Case, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Of an idea and a misconception that one claim resembles, drop the one that it is less like.

    This is for a matcher that only measures similarity, and so finds both.
    """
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
        own = stems(case.text[slice(*finding.span)]) & stems(wordings[finding.target])
        return len(own - stems(" ".join([case.question, *rivals]))) < OWN_TERMS

    return tuple(
        replace(each, status="missing") if each.status in ("matched", "unsure") and is_outdone(each) else each
        for each in findings
    )
