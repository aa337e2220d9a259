"""Assess answers: from a matcher's evidence to findings, Compatibility, coverage and a verdict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tutor.assessment.result import Assessment, Finding, Status
from tutor.assessment.verdicts import as_marked, coverage_of, verdict_from
from tutor.matchers.marks import MarkBook
from tutor.matchers.protocol import Case, Mark, Match, Matcher, Target
from tutor.progress import Progress, no_progress
from tutor.script.model import Expectation, Question, Settings
from tutor.text.act import Act
from tutor.text.speech_acts import intent_of, split_acts
from tutor.text.terms import tokens

FIRST_BATCH = 64
LARGEST_BATCH = 2000
PROGRESS_STEPS = 50
STRICTNESS = {"lenient": 0.75, "normal": 1.0, "strict": 1.25}
"""What each strictness multiplies a matcher's own threshold by."""
CONTRADICTED = 0.5
UNSURE = 0.7
"""Support that reaches this share of the threshold is a near miss, unless the matcher is confident."""
CONFIDENT = 0.75
PARTIAL = 0.5
"""Support that reaches this share of the threshold shows that the turn has part of the idea."""
_YES_OR_NO = re.compile(r"(?:yes|no|true|false)\s*(?:[.,;:!]|$)", re.IGNORECASE)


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
    # A matcher pays for each question in each batch, so a question's answers go together.
    order = sorted(range(len(answers)), key=lambda position: answers[position].question.id)
    assessments: dict[int, Assessment] = {}
    for start in range(0, len(answers), size):
        progress("Scoring answers", start / len(answers))
        positions = order[start : start + size]
        split = [case_of(answers[each], targets[id(answers[each].question)]) for each in positions]
        matches = matcher.match([case for case, _ in split])
        for position, (case, acts), match in zip(positions, split, matches, strict=True):
            assessment = _assessment(case, acts, match, cut, own_threshold=cut == matcher.threshold)
            given = books[id(case.marks)].given(case.text, case.pending)
            assessments[position] = as_marked(assessment, given) if given else assessment
    progress("Scoring answers", 1.0)
    return [assessments[position] for position in range(len(answers))]


def targets_of(question: Question) -> tuple[Target, ...]:
    """The question's expectations, then its misconceptions."""
    return (
        *(Target(each.id, each.answers, cues=_cues(each)) for each in question.expectations),
        *(Target(each.id, each.answers, "misconception") for each in question.misconceptions),
    )


def _cues(expectation: Expectation) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple(
        (cue.text, tuple(filter(None, map(str.strip, cue.answer.split("|")))))
        for cue in expectation.hints + expectation.prompts
    )


def case_of(answer: Answer, targets: tuple[Target, ...]) -> tuple[Case, tuple[Act, ...]]:
    """What a matcher is given for an answer, and all of the answer's acts."""
    acts = _acts(answer, targets) if answer.acts is None else tuple(answer.acts)
    assertions = tuple(act for act in acts if act.kind == "assertion")
    return Case(answer.text, assertions, answer.question.text, targets, answer.pending, answer.marks), acts


def _acts(answer: Answer, targets: tuple[Target, ...]) -> tuple[Act, ...]:
    """A bare "no" or "repeat" is an assertion where that is the kind of answer expected."""
    acts = split_acts(answer.text)
    if len(acts) != 1 or acts[0].kind == "assertion":
        return tuple(acts)
    expected = [wording for target in targets for wording in target.wordings]
    expected += [
        each
        for target in targets
        for cue, replies in target.cues
        if cue == answer.pending
        for each in replies
    ]
    is_expected = tokens(answer.text) in map(tokens, expected) and tokens(answer.text)
    if is_expected or (intent_of(acts[0]) in ("yes", "no") and any(map(_YES_OR_NO.match, expected))):
        return (replace(acts[0], kind="assertion"),)
    return tuple(acts)


def _assessment(
    case: Case, acts: tuple[Act, ...], match: Match, cut: float, own_threshold: bool
) -> Assessment:
    count = sum(target.kind == "expectation" for target in case.targets)
    findings = _findings(case, match, cut)
    expectations = findings[:count]
    act_support = tuple(max(row[:count], default=0.0) for row in match.acts.support.tolist())
    similarity = fmean(each.similarity for each in expectations) if count else 0.0
    verdict = verdict_from(expectations, has_assertion=bool(case.acts))
    # A matcher's verdict was reached at its own threshold. At another, it only says how an answer fails.
    if match.verdict and (own_threshold or (match.verdict != "correct" and verdict == "irrelevant")):
        verdict = match.verdict
    return Assessment(
        acts=acts,
        act_support=act_support,
        expectations=expectations,
        misconceptions=findings[count:],
        compatibility=sum(each > cut for each in act_support) / len(act_support) if act_support else None,
        coverage=coverage_of(expectations),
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
        missing, reason = match.missing.get(target.id, ()), match.reasons.get(target.id, "")
        findings.append(
            Finding(target.id, status, similarity, support, contradiction, confidence, span, missing, reason)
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
