"""From findings, and from any marks on the very same answer, to coverage and a verdict."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from tutor.assessment.result import Assessment, Finding, Status, matched
from tutor.assessment.rubric import is_plain, share_earned, still_wanted
from tutor.matchers.marks import CREDITED_ABOVE, WORTHLESS_BELOW, Means
from tutor.matchers.protocol import Verdict
from tutor.script.model import Question

_FULL_COVERAGE = 1 - 1e-9
_MOST_FOR_UNMET: dict[Verdict, float] = {
    "partial": 0.85,
    "contradictory": 0.5,
    "irrelevant": 0.35,
    "non_answer": 0.0,
}
"""By the answer's verdict, this holds the most that an unmet expectation can add to the score."""


def coverage_of(question: Question, expectations: Sequence[Finding]) -> float:
    """Return the share of the question that the matched expectations earn."""
    return share_earned(question, dict.fromkeys(matched(expectations), 1.0))


def share_supported(question: Question, expectations: Sequence[Finding]) -> float:
    """Return the share of the question that is earned if each idea that is not missing earns its support."""
    return share_earned(
        question, {each.target: each.support for each in expectations if each.status != "missing"}
    )


def verdict_from(question: Question, expectations: Sequence[Finding], has_assertion: bool) -> Verdict:
    """Choose the verdict. A contradiction spoils an answer unless the rubric can do without that idea."""
    coverage = coverage_of(question, expectations)
    if coverage > _FULL_COVERAGE:
        return "correct"
    if any(each.status == "contradicted" for each in expectations):
        return "contradictory"
    is_begun = any(each.kind != "claim" and each.status in ("partial", "unsure") for each in expectations)
    if coverage or is_begun:
        return "partial"
    return "irrelevant" if has_assertion else "non_answer"


def confidence_of(question: Question, expectations: Sequence[Finding]) -> float:
    """Return the confidence of the least sure finding that could change what the answer earns."""
    if is_plain(question):
        return min((each.confidence for each in expectations), default=1.0)
    right = matched(expectations)
    at_stake = right | {each.id for each in still_wanted(question, right)}
    return min((each.confidence for each in expectations if each.target in at_stake), default=1.0)


def score_within(score: float, verdict: Verdict, coverage: float) -> float:
    """Return the nearest score that does not belie the verdict and the coverage."""
    if verdict == "correct":
        return max(score, CREDITED_ABOVE)
    return min(score, coverage + (1 - coverage) * _MOST_FOR_UNMET[verdict])


def with_credit(question: Question, assessment: Assessment, given: Collection[str]) -> Assessment:
    """Credit the ideas that the dialogue shows to be met, however little the words mean to a matcher.

    The very word that a prompt asked for meets an idea in this way, and so does the second half of a claim.
    """
    if not given:
        return assessment
    claims = [act for act in assessment.acts if act.kind == "assertion"]
    span = claims[0].start, claims[-1].end

    def revised(finding: Finding) -> Finding:
        if finding.target in given:
            return replace(_marked(finding, 1.0), span=span)
        # Words that are right as a whole deny no other idea.
        is_denied = finding.status != "matched" and finding.contradiction > finding.support
        return replace(finding, status="missing", contradiction=0.0, reason="") if is_denied else finding

    findings = tuple(map(revised, assessment.expectations))
    coverage = coverage_of(question, findings)
    return replace(
        assessment,
        expectations=findings,
        misconceptions=tuple(_marked(each, 0.0) for each in assessment.misconceptions),
        act_support=(1.0,) * len(claims),
        compatibility=1.0,
        coverage=coverage,
        score=max(assessment.score, coverage),
        verdict=verdict_from(question, findings, True),
        confidence=confidence_of(question, findings),
    )


def with_statuses(question: Question, assessment: Assessment, credited: Collection[str]) -> Assessment:
    """Make an assessment agree with a later decision on which expectations it earns."""
    changed = matched(assessment.expectations).symmetric_difference(credited)
    if not changed:
        return assessment
    revised = as_marked(question, assessment, {key: float(key in credited) for key in changed})
    return replace(revised, confidence=assessment.confidence)


def as_marked(question: Question, assessment: Assessment, given: Means) -> Assessment:
    """Return the assessment with an instructor's marks in place of the matcher's opinion."""
    whole = given.get(None)
    if whole is not None and len(assessment.expectations) == 1:
        given = {assessment.expectations[0].target: whole, **given}
    expectations = tuple(_marked(each, given.get(each.target)) for each in assessment.expectations)
    marks = [given[each.target] for each in expectations if each.target in given]
    if not is_plain(question):
        score = share_earned(question, {each.target: each.support for each in expectations if each.support})
    elif whole is None and marks and len(marks) == len(expectations):
        whole = fmean(marks) if len(marks) == 1 else None
        score = fmean(marks)
    else:
        # Each marked expectation moves the score by its share of the question.
        before = zip(assessment.expectations, expectations, strict=True)
        score = assessment.score + sum(new.support - old.support for old, new in before) / max(
            len(expectations), 1
        )
    if whole is not None:
        verdict = _verdict_of_mark(whole, assessment.verdict)
    else:
        verdict = (
            verdict_from(question, expectations, assessment.compatibility is not None)
            if marks
            else assessment.verdict
        )
    return replace(
        assessment,
        expectations=expectations,
        misconceptions=tuple(
            _marked(each, given.get(each.target, 0.0 if verdict == "correct" else None))
            for each in assessment.misconceptions
        ),
        coverage=coverage_of(question, expectations),
        score=min(max(score if whole is None else whole, 0.0), 1.0),
        verdict=verdict,
        confidence=1.0 if whole is not None else confidence_of(question, expectations),
    )


def _marked(finding: Finding, mark: float | None) -> Finding:
    if mark is None:
        return finding
    if mark > CREDITED_ABOVE:
        return replace(
            finding,
            status="matched",
            support=mark,
            contradiction=0.0,
            confidence=1.0,
            missing=(),
            reason="",
            fault="",
        )
    failed: Status = "contradicted" if finding.status == "contradicted" else "missing"
    return replace(
        finding, status="partial" if mark >= WORTHLESS_BELOW else failed, support=mark, confidence=1.0
    )


def _verdict_of_mark(mark: float, unmarked: Verdict) -> Verdict:
    if mark > CREDITED_ABOVE:
        return "correct"
    if mark >= WORTHLESS_BELOW:
        return "partial"
    return "contradictory" if unmarked == "correct" else "irrelevant" if unmarked == "partial" else unmarked
