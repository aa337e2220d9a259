"""Assess answers: split them into speech acts, and put them to a matcher in batches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from time import monotonic

from tutor.assessment.findings import assessment_of
from tutor.assessment.result import Assessment
from tutor.assessment.verdicts import as_marked
from tutor.matchers.marks import MarkBook
from tutor.matchers.protocol import Case, Mark, Matcher, Target
from tutor.progress import Progress, no_progress
from tutor.script.model import Expectation, Question, Settings
from tutor.text.act import Act
from tutor.text.pronouns import points_back
from tutor.text.speech_acts import intent_of, split_acts
from tutor.text.terms import tokens

FIRST_BATCH = 64
LARGEST_BATCH = 2000
QUICK_SECONDS = 2.0
STRICTNESS = {"lenient": 0.75, "normal": 1.0, "strict": 1.25}
"""What each strictness multiplies a matcher's own threshold by."""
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
    previous: str = ""
    """The student's earlier claim, which a pronoun may point to."""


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
    # A matcher pays for each question in each batch, so a question's answers go together.
    order = sorted(range(len(answers)), key=lambda position: answers[position].question.id)
    assessments: dict[int, Assessment] = {}
    for positions in _batches(order):
        progress("Scoring answers", len(assessments) / len(answers))
        split = [case_of(answers[each], targets[id(answers[each].question)]) for each in positions]
        matches = matcher.match([case for case, _ in split])
        for position, (case, acts), match in zip(positions, split, matches, strict=True):
            assessment = assessment_of(case, acts, match, cut, cut == matcher.threshold)
            given = case.marks and books[id(case.marks)].given(case.text, case.pending)
            assessments[position] = as_marked(assessment, given) if given else assessment
    progress("Scoring answers", 1.0)
    return [assessments[position] for position in range(len(answers))]


def _batches(positions: list[int]) -> Iterator[list[int]]:
    """Batches grow while they are quick: progress is shown, and a job is cancelled, only between them."""
    start, size = 0, FIRST_BATCH
    while start < len(positions):
        began = monotonic()
        yield positions[start : start + size]
        start += size
        if monotonic() - began < QUICK_SECONDS:
            size = min(2 * size, LARGEST_BATCH)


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
    assertions = tuple([act for act in acts if act.kind == "assertion"])
    previous = answer.previous if assertions and points_back(assertions[0].text) else ""
    return Case(
        answer.text, assertions, answer.question.text, targets, answer.pending, answer.marks, previous
    ), acts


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
