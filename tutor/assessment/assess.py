"""Assess answers: split them into speech acts, and put them to a matcher in batches."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from time import monotonic

import numpy as np

from tutor.assessment.checkers.letter_case import cased_symbols
from tutor.assessment.checkers.rules import IdeaRule, rules_of
from tutor.assessment.checking import Checking, with_guesses
from tutor.assessment.findings import assessment_of, findings_of
from tutor.assessment.result import Assessment, Finding, matched
from tutor.assessment.verdicts import as_marked
from tutor.matchers.keyword import Keyword
from tutor.matchers.lsa import Lsa
from tutor.matchers.marks import MarkBook, Means
from tutor.matchers.protocol import Case, Evidence, Mark, Match, Matcher, Target
from tutor.matchers.vectors import Vectors
from tutor.progress import Progress, no_progress
from tutor.script.model import Expectation, Question, Settings
from tutor.text.act import Act
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import YES_OR_NO
from tutor.text.pronouns import points_back
from tutor.text.speech_acts import intent_of, split_acts
from tutor.text.terms import tokens

FIRST_BATCH = 64
"""This is the number of answers in the first batch.

Each batch that takes under `QUICK_SECONDS` doubles it.
"""
LARGEST_BATCH = 2000
QUICK_SECONDS = 2.0
STRICTNESS = {"lenient": 0.75, "normal": 1.0, "strict": 1.25}
"""This is what each strictness multiplies a matcher's own threshold by."""
_LETTERS = re.compile(r"\w")
_YES_OR_NO = re.compile(rf"{any_of(YES_OR_NO)}\s*(?:[.,;:!]|$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Answer:
    """This is a student's turn, in its context."""

    text: str
    question: Question
    pending: str = ""
    """This is the hint or prompt that the turn replies to."""
    marks: tuple[Mark, ...] = ()
    acts: tuple[Act, ...] | None = None
    """These are the turn's speech acts, if the caller has already split it.

    Only the assertions are judged.
    """
    previous: str = ""
    """This is the student's earlier claim, which a pronoun may point to."""
    earlier_items: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    """By expectation, this holds the items of a list that earlier turns gave."""


def threshold_for(matcher: Matcher, settings: Settings) -> float:
    """Return the support above which a course with these settings counts a target as matched."""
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
    marks = {id(answer.marks): answer.marks for answer in answers if answer.marks}
    books = {key: MarkBook(each) for key, each in marks.items()}
    cut = matcher.threshold if threshold is None else threshold
    # A matcher pays for each question in each batch, so a question's answers go together.
    order = sorted(range(len(answers)), key=lambda position: answers[position].question.id)
    assessments: dict[int, Assessment] = {}
    for positions in _batches(order):
        progress("Scoring answers", len(assessments) / len(answers))
        batch = [answers[each] for each in positions]
        prepared = [_prepared(each, rules_for(matcher, each.question)) for each in batch]
        cases = [each for case, _, checking in prepared for each in _cases_to_match(case, checking)]
        matches = iter(matcher.match(cases) if cases else ())
        for position, answer, (case, acts, checking) in zip(positions, batch, prepared, strict=True):
            match = next(matches) if _needs_matcher(case, checking) else _no_evidence(case)
            findings = findings_of(case, match, cut)
            if checking:
                meant = {
                    key: matched(findings_of(each, next(matches), cut))
                    for key, each in checking.item_cases.items()
                }
                findings = checking.revised(findings, meant)
            assessment = assessment_of(answer.question, acts, match, findings, cut, cut == matcher.threshold)
            given = case.marks and _marks_on(answer.question, case, books[id(case.marks)], findings)
            assessments[position] = as_marked(answer.question, assessment, given) if given else assessment
    progress("Scoring answers", 1.0)
    return [assessments[position] for position in range(len(answers))]


def rules_for(matcher: Matcher, question: Question) -> Mapping[str, IdeaRule]:
    """Return how each idea is checked. The 1999 paper's four matchers stay as published, with no checkers."""
    return {} if isinstance(matcher, Keyword | Lsa | Vectors) else rules_of(question)


def _prepared(answer: Answer, rules: Mapping[str, IdeaRule]) -> tuple[Case, tuple[Act, ...], Checking | None]:
    targets = targets_of(answer.question)
    case, acts = case_of(answer, targets)
    if not rules:
        return case, acts, None
    if (guessed := with_guesses(acts, rules)) != acts:
        case, acts = case_of(replace(answer, acts=guessed), targets)
    checking = Checking(answer.question, rules, case, answer.earlier_items)
    return checking.for_matcher(), acts, checking


def _marks_on(question: Question, case: Case, book: MarkBook, findings: Sequence[Finding]) -> Means:
    """Return the marks on this very answer.

    They ignore letter case, except that one on Bb says nothing of bb.
    """
    is_case_sensitive = any(each.case_sensitive for each in question.expectations)
    if is_case_sensitive or any(each.is_closed for each in findings):
        cased = _LETTERS.findall if is_case_sensitive else cased_symbols
        book = MarkBook(each for each in case.marks if cased(each.answer) == cased(case.text))
    return book.given(case.text, case.pending)


def _cases_to_match(case: Case, checking: Checking | None) -> list[Case]:
    own = [case] if _needs_matcher(case, checking) else []
    return [*own, *checking.item_cases.values()] if checking else own


def _needs_matcher(case: Case, checking: Checking | None) -> bool:
    """An answer with no assertion claims nothing, so there is nothing for a matcher to judge."""
    return bool(case.acts) and (checking is None or checking.needs_matcher)


def _no_evidence(case: Case) -> Match:
    return Match(Evidence(*np.zeros((4, len(case.acts), len(case.targets)))))


def _batches(positions: list[int]) -> Iterator[list[int]]:
    """Cut the work into batches that grow while they are quick, since a job stops only between them."""
    start, size = 0, FIRST_BATCH
    while start < len(positions):
        began = monotonic()
        yield positions[start : start + size]
        start += size
        if monotonic() - began < QUICK_SECONDS:
            size = min(2 * size, LARGEST_BATCH)


@lru_cache(maxsize=2048)
def targets_of(question: Question) -> tuple[Target, ...]:
    """Return the question's expectations, then its misconceptions."""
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
    """Return what a matcher is given for an answer, and all of the answer's acts."""
    acts = _acts(answer, targets) if answer.acts is None else tuple(answer.acts)
    assertions = tuple([act for act in acts if act.kind == "assertion"])
    previous = answer.previous if assertions and points_back(assertions[0].text) else ""
    return Case(
        answer.text, assertions, answer.question.text, targets, answer.pending, answer.marks, previous
    ), acts


def _acts(answer: Answer, targets: tuple[Target, ...]) -> tuple[Act, ...]:
    """Split the answer. A bare "no" or "repeat" is an assertion where that kind of answer is expected."""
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
