"""Assess answers: from a matcher's evidence to findings, Compatibility, coverage and a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tutor.assessment.result import Assessment, Finding, Status
from tutor.matchers.marks import CREDITED, WORTHLESS, MarkBook
from tutor.matchers.protocol import Case, Mark, Match, Matcher, Target, Verdict
from tutor.progress import Progress, no_progress
from tutor.script.model import Question, Settings
from tutor.text.act import Act
from tutor.text.speech_acts import split_acts

FIRST_BATCH = 64
LARGEST_BATCH = 2000
PROGRESS_STEPS = 50
STRICTNESS = {"lenient": 0.75, "normal": 1.0, "strict": 1.25}
"""What each strictness multiplies a matcher's own threshold by."""
CONTRADICTED = 0.5
UNSURE = 0.8
"""Support that reaches this share of the threshold is a near miss, unless the matcher is confident."""
CONFIDENT = 0.75
PARTIAL = 0.5
"""Support that reaches this share of the threshold shows that the turn has part of the idea."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A student's turn, in its context."""

    text: str
    question: Question
    pending: str = ""
    """The hint or prompt that it replies to."""
    marks: tuple[Mark, ...] = ()
    acts: tuple[Act, ...] | None = None
    """Its speech acts, if the caller has already split it. Only the assertions among them are judged."""


def threshold_for(matcher: Matcher, settings: Settings) -> float:
    """The support above which a course with these settings counts a target as matched."""
    if settings.threshold is not None:
        return settings.threshold
    return min(matcher.threshold * STRICTNESS[settings.strictness], (1 + matcher.threshold) / 2)


def assess(
    matcher: Matcher,
    answers: Sequence[Answer],
    threshold: float | None = None,
    progress: Progress = no_progress,
) -> list[Assessment]:
    """Assess each answer. Its result never depends on the others."""
    questions = {id(answer.question): answer.question for answer in answers}
    targets = {key: targets_of(question) for key, question in questions.items()}
    books = {key: MarkBook(marks) for key, marks in {id(a.marks): a.marks for a in answers}.items()}
    cut = matcher.threshold if threshold is None else threshold
    size = min(max(len(answers) // PROGRESS_STEPS, FIRST_BATCH), LARGEST_BATCH)
    assessments: list[Assessment] = []
    for start in range(0, len(answers), size):
        progress("Scoring answers", start / len(answers))
        batch = answers[start : start + size]
        acts = [tuple(split_acts(each.text) if each.acts is None else each.acts) for each in batch]
        cases = [_case(each, own, targets[id(each.question)]) for each, own in zip(batch, acts, strict=True)]
        for answer, own, case, match in zip(batch, acts, cases, matcher.match(cases), strict=True):
            assessment = _assessment(case, own, match, cut, own_threshold=cut == matcher.threshold)
            given = books[id(answer.marks)].given(answer.text, answer.pending)
            assessments.append(_as_marked(assessment, given) if given else assessment)
    progress("Scoring answers", 1.0)
    return assessments


def targets_of(question: Question) -> tuple[Target, ...]:
    """The question's expectations, then its misconceptions."""
    return (
        *(Target(each.id, each.answers) for each in question.expectations),
        *(Target(each.id, each.answers, "misconception") for each in question.misconceptions),
    )


def _case(answer: Answer, acts: tuple[Act, ...], targets: tuple[Target, ...]) -> Case:
    assertions = tuple(act for act in acts if act.kind == "assertion")
    return Case(answer.text, assertions, answer.question.text, targets, answer.pending, answer.marks)


def _assessment(
    case: Case, acts: tuple[Act, ...], match: Match, cut: float, own_threshold: bool
) -> Assessment:
    count = sum(target.kind == "expectation" for target in case.targets)
    findings = _findings(case, match, cut)
    expectations = findings[:count]
    act_support = tuple(max(row[:count], default=0.0) for row in match.acts.support.tolist())
    similarity = fmean(each.similarity for each in expectations) if count else 0.0
    verdict = _verdict_from(expectations, has_assertion=bool(case.acts))
    # A matcher's verdict was reached at its own threshold. At another, it only says which way an answer fails.
    if match.verdict and (own_threshold or (match.verdict != "correct" and verdict == "irrelevant")):
        verdict = match.verdict
    return Assessment(
        acts=acts,
        act_support=act_support,
        expectations=expectations,
        misconceptions=findings[count:],
        compatibility=sum(each > cut for each in act_support) / len(act_support) if act_support else None,
        coverage=_coverage(expectations),
        score=min(max(similarity if match.score is None else match.score, 0.0), 1.0),
        verdict=verdict,
        confidence=min((each.confidence for each in expectations), default=1.0),
    )


def _findings(case: Case, match: Match, cut: float) -> tuple[Finding, ...]:
    if not case.acts:
        return tuple(
            Finding(target.id, "missing", 0.0, 0.0, 0.0, 1.0, None, match.missing.get(target.id, ()))
            for target in case.targets
        )
    by_act = match.acts
    columns = [
        values.T.tolist()
        for values in (by_act.similarity, by_act.support, by_act.contradiction, by_act.confidence)
    ]
    findings = []
    for index, target in enumerate(case.targets):
        similarities, supports, contradictions, confidences = (values[index] for values in columns)
        best = supports.index(max(supports))
        if turn := match.turn:
            arrays = turn.similarity, turn.support, turn.contradiction, turn.confidence
            evidence = tuple(float(values[index]) for values in arrays)
        else:
            evidence = max(similarities), supports[best], contradictions[best], confidences[best]
        similarity, support, contradiction, confidence = evidence
        status = _status(support, contradiction, confidence, cut)
        act = case.acts[contradictions.index(max(contradictions)) if status == "contradicted" else best]
        span = (act.start, act.end) if similarity > 0 or support > 0 else None
        missing = match.missing.get(target.id, ())
        findings.append(
            Finding(target.id, status, similarity, support, contradiction, confidence, span, missing)
        )
    return tuple(findings)


def _status(support: float, contradiction: float, confidence: float, cut: float) -> Status:
    if contradiction > max(CONTRADICTED, support):
        return "contradicted"
    if support > cut:
        return "matched"
    if support > UNSURE * cut and confidence < CONFIDENT:
        return "unsure"
    return "partial" if support > PARTIAL * cut else "missing"


def _coverage(expectations: Sequence[Finding]) -> float:
    return sum(each.status == "matched" for each in expectations) / len(expectations) if expectations else 0.0


def _verdict_from(expectations: Sequence[Finding], has_assertion: bool) -> Verdict:
    coverage = _coverage(expectations)
    if coverage == 1:
        return "correct"
    if any(each.status == "contradicted" for each in expectations):
        return "contradictory"
    if coverage > 0:
        return "partial"
    return "irrelevant" if has_assertion else "non_answer"


def _as_marked(assessment: Assessment, given: dict[str | None, float]) -> Assessment:
    """The assessment of an answer that an instructor has marked: the marks replace the matcher's opinion."""
    whole = given.get(None)
    if whole is not None and len(assessment.expectations) == 1:
        given = {assessment.expectations[0].target: whole, **given}
    expectations = tuple(_marked(each, given.get(each.target)) for each in assessment.expectations)
    marks = [given[each.target] for each in expectations if each.target in given]
    if whole is None and marks and len(marks) == len(expectations):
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
            _verdict_from(expectations, assessment.compatibility is not None) if marks else assessment.verdict
        )
    return replace(
        assessment,
        expectations=expectations,
        misconceptions=tuple(
            _marked(each, given.get(each.target, 0.0 if verdict == "correct" else None))
            for each in assessment.misconceptions
        ),
        coverage=_coverage(expectations),
        score=min(max(score if whole is None else whole, 0.0), 1.0),
        verdict=verdict,
        confidence=1.0 if whole is not None else min((each.confidence for each in expectations), default=1.0),
    )


def _marked(finding: Finding, mark: float | None) -> Finding:
    if mark is None:
        return finding
    if mark > CREDITED:
        return replace(finding, status="matched", support=mark, contradiction=0.0, confidence=1.0, missing=())
    failed: Status = "contradicted" if finding.status == "contradicted" else "missing"
    return replace(finding, status="partial" if mark >= WORTHLESS else failed, support=mark, confidence=1.0)


def _verdict_of_mark(mark: float, unmarked: Verdict) -> Verdict:
    if mark > CREDITED:
        return "correct"
    if mark >= WORTHLESS:
        return "partial"
    return "contradictory" if unmarked == "correct" else "irrelevant" if unmarked == "partial" else unmarked
