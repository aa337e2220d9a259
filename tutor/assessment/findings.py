"""From a matcher's evidence on one answer to findings, Compatibility, coverage and a verdict.

An expectation earns credit only if its finding is `matched`, and that holds in every interface.
"""

from collections.abc import Sequence

from tutor.assessment.result import Assessment, Finding, Status
from tutor.assessment.rivals import with_weaker_doubted, without_outdone
from tutor.assessment.rubric import is_plain, share_earned
from tutor.assessment.verdicts import confidence_of, coverage_of, score_within, share_supported, verdict_from
from tutor.matchers.protocol import Case, Match, Verdict
from tutor.script.model import Question
from tutor.text.act import Act

SURELY_DENIED = 0.7
"""A weaker sign of contradiction than this is too often a right answer in odd words to be called wrong."""
SEEMS_DENIED = 0.5
"""Above this probability of a contradiction, a target is at best unsure."""
NEAR_MISS_SHARE = 0.7
"""Support that reaches this share of the threshold is a near miss, unless the matcher is confident."""
CONFIDENT_FROM = 0.75
"""A finding with less confidence than this is in doubt."""
PARTIAL_SHARE = 0.5
"""Support that reaches this share of the threshold shows that the turn has part of the idea."""


def findings_of(case: Case, match: Match, cut: float) -> tuple[Finding, ...]:
    """Return the matcher's own findings, in the order of the targets. Support above `cut` is a match."""
    findings = _findings(case, match, cut)
    if not case.targets or case.targets[-1].kind != "misconception":
        return findings
    return with_weaker_doubted(case, findings) if match.turn else without_outdone(case, findings)


def assessment_of(
    question: Question,
    acts: tuple[Act, ...],
    match: Match,
    findings: tuple[Finding, ...],
    cut: float,
    own_threshold: bool,
) -> Assessment:
    """Add up the findings, some of which may be a checker's. `acts` are all of the answer's acts."""
    count = len(question.expectations)
    expectations, misconceptions = findings[:count], findings[count:]
    is_checked = any(each.is_checked for each in expectations)
    act_support = _act_support(acts, match, expectations, is_checked)
    coverage = coverage_of(question, expectations)
    verdict = verdict_from(question, expectations, bool(act_support))
    # A matcher's own verdict and score take every idea to be required, and know nothing of the checkers.
    is_its_own = not is_checked and is_plain(question)
    own_verdict = match.verdict if is_its_own else None
    if (match.turn or is_checked) and not own_verdict:
        verdict = whole_turn_verdict(verdict, expectations, misconceptions)
    # A matcher's verdict was reached at its own threshold. At another, it only says how an answer fails.
    if own_verdict and (own_threshold or (own_verdict != "correct" and verdict == "irrelevant")):
        verdict = own_verdict
    if match.score is None and not is_checked:
        score = share_earned(question, {each.target: each.similarity for each in expectations})
    else:
        score = (
            match.score if is_its_own and match.score is not None else share_supported(question, expectations)
        )
        score = score_within(score, verdict, coverage)
    return Assessment(
        acts,
        act_support,
        expectations,
        misconceptions,
        sum(each > cut for each in act_support) / len(act_support) if act_support else None,
        coverage,
        min(max(score, 0.0), 1.0),
        verdict,
        confidence_of(question, expectations),
    )


def _act_support(
    acts: Sequence[Act], match: Match, expectations: Sequence[Finding], is_checked: bool
) -> tuple[float, ...]:
    """Return, for each assertion, its best support for any expectation."""
    rows = match.acts.support.tolist()
    if not is_checked:
        return tuple([max(row[: len(expectations)], default=0.0) for row in rows])

    def support(act: Act, estimate: float, finding: Finding) -> float:
        start, end = finding.span or (0, 0)
        return (
            (finding.status == "matched" and act.start < end and start < act.end) * finding.support
            if finding.is_checked
            else estimate
        )

    assertions = (act for act in acts if act.kind == "assertion")
    return tuple(
        max(support(act, estimate, finding) for estimate, finding in zip(row, expectations, strict=False))
        for act, row in zip(assertions, rows, strict=True)
    )


def whole_turn_verdict(
    verdict: Verdict, expectations: Sequence[Finding], misconceptions: Sequence[Finding]
) -> Verdict:
    """Refine the verdict by misconceptions and begun ideas, for a matcher that reads the whole turn."""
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
        if match.turn and target.kind == "misconception" and status == "matched" and support < SURELY_DENIED:
            status = "unsure"  # Being corrected is being called wrong, which takes the same certainty.
        act = case.acts[
            by_act.contradiction[:, index].argmax() if contradiction > max(support, SEEMS_DENIED) else best
        ]
        span = (act.start, act.end) if similarity > 0 or support > 0 else None
        missing, reason = match.missing.get(target.id, ()), match.reasons.get(target.id, "")
        reason = "" if status == "unsure" else reason
        findings.append(
            Finding(target.id, status, similarity, support, contradiction, confidence, span, missing, reason)
        )
    return tuple(findings)


def _status(support: float, contradiction: float, confidence: float, cut: float, begun: bool) -> Status:
    if support > cut:
        return "matched"
    if contradiction > max(SEEMS_DENIED, support):
        return "contradicted" if contradiction >= SURELY_DENIED else "unsure"
    if support > NEAR_MISS_SHARE * cut and confidence < CONFIDENT_FROM:
        return "unsure"
    return "partial" if begun or support > PARTIAL_SHARE * cut else "missing"
