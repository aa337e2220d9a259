"""From a matcher's evidence on one answer to findings, Compatibility, coverage and a verdict.

Credit is settled here. An expectation earns it if its finding is `matched`, in every interface.
"""

from collections.abc import Sequence

from tutor.assessment.result import Assessment, Finding, Status
from tutor.assessment.rivals import without_outdone
from tutor.assessment.verdicts import coverage_of, score_within, verdict_from
from tutor.matchers.protocol import Case, Match, Verdict
from tutor.text.act import Act

CONTRADICTED = 0.7
"""A weaker sign of contradiction than this is too often a right answer in odd words to be called wrong."""
SEEMS_DENIED = 0.5
UNSURE = 0.7
"""Support that reaches this share of the threshold is a near miss, unless the matcher is confident."""
CONFIDENT = 0.75
PARTIAL = 0.5
"""Support that reaches this share of the threshold shows that the turn has part of the idea."""


def assessment_of(
    case: Case, acts: tuple[Act, ...], match: Match, cut: float, own_threshold: bool
) -> Assessment:
    """`acts` are all of the answer's acts, and `cut` is the support above which a target is matched."""
    findings = _findings(case, match, cut)
    if not match.turn and case.targets and case.targets[-1].kind == "misconception":
        findings = without_outdone(case, findings)
    count, similarity, confidence = 0, 0.0, 1.0
    for target, finding in zip(case.targets, findings, strict=True):
        if target.kind == "expectation":
            count += 1
            similarity += finding.similarity
            confidence = min(confidence, finding.confidence)
    expectations = findings[:count]
    act_support, matching = [], 0
    for row in match.acts.support.tolist():
        act_support.append(best := max(row[:count]) if count else 0.0)
        matching += best > cut
    coverage = coverage_of(expectations)
    verdict = verdict_from(expectations, bool(case.acts))
    if match.turn and not match.verdict:
        verdict = _weighed(verdict, expectations, findings[count:])
    # A matcher's verdict was reached at its own threshold. At another, it only says how an answer fails.
    if match.verdict and (own_threshold or (match.verdict != "correct" and verdict == "irrelevant")):
        verdict = match.verdict
    score = min(max(similarity / (count or 1) if match.score is None else match.score, 0.0), 1.0)
    if match.score is not None:
        score = score_within(score, verdict, coverage)
    compatibility = matching / len(act_support) if act_support else None
    return Assessment(
        acts,
        tuple(act_support),
        expectations,
        findings[count:],
        compatibility,
        coverage,
        score,
        verdict,
        confidence,
    )


def _weighed(verdict: Verdict, expectations: Sequence[Finding], misconceptions: Sequence[Finding]) -> Verdict:
    """A matcher that weighs the whole turn can also tell a misconception, and part of an idea."""
    if any(each.status == "matched" for each in misconceptions):
        return "contradictory"
    begun = (
        each.status in ("partial", "unsure") and each.contradiction <= SEEMS_DENIED for each in expectations
    )
    return "partial" if verdict == "irrelevant" and any(begun) else verdict


def _findings(case: Case, match: Match, cut: float) -> tuple[Finding, ...]:
    if not case.acts:
        return tuple(
            Finding(target.id, "missing", 0.0, 0.0, 0.0, 1.0, None, match.missing.get(target.id, ()))
            for target in case.targets
        )
    by_act, findings = match.acts, []
    for index, target in enumerate(case.targets):
        best = 0 if len(case.acts) == 1 else int(by_act.support[:, index].argmax())
        if turn := match.turn:
            similarity, support = turn.similarity.item(index), turn.support.item(index)
            contradiction, confidence = turn.contradiction.item(index), turn.confidence.item(index)
        else:
            similarity, support = max(by_act.similarity[:, index].tolist()), by_act.support.item(best, index)
            contradiction, confidence = (
                by_act.contradiction.item(best, index),
                by_act.confidence.item(best, index),
            )
        status = _status(support, contradiction, confidence, cut, target.id in match.begun)
        act = case.acts[
            by_act.contradiction[:, index].argmax() if contradiction > max(support, SEEMS_DENIED) else best
        ]
        span = (act.start, act.end) if similarity > 0 or support > 0 else None
        missing, reason = match.missing.get(target.id, ()), match.reasons.get(target.id, "")
        findings.append(
            Finding(target.id, status, similarity, support, contradiction, confidence, span, missing, reason)
        )
    return tuple(findings)


def _status(support: float, contradiction: float, confidence: float, cut: float, begun: bool) -> Status:
    if support > cut:
        return "matched"
    if contradiction > max(SEEMS_DENIED, support):
        return "contradicted" if contradiction >= CONTRADICTED else "unsure"
    if support > UNSURE * cut and confidence < CONFIDENT:
        return "unsure"
    return "partial" if begun or support > PARTIAL * cut else "missing"
