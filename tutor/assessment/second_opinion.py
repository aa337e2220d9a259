"""Which findings a second opinion may replace, and the assessment that results.

The opinion is an assessment of the same answer by another matcher, so it has met the checkers and marks too.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from tutor.assessment.assess import Answer
from tutor.assessment.findings import CONFIDENT_FROM, whole_turn_verdict
from tutor.assessment.result import Assessment, Finding
from tutor.assessment.verdicts import confidence_of, coverage_of, score_within, share_supported, verdict_from
from tutor.matchers.marks import MarkBook
from tutor.script.model import Question
from tutor.text.act import Act

Adviser = Callable[[Answer], Assessment | None]
"""This is a function that gives a second opinion on an answer, or None if it cannot."""


def is_decided(finding: Finding) -> bool:
    """Tell whether a checker had the last word. On an example, it only says that the matcher is unsure."""
    return finding.kind != "example" and (finding.is_closed or finding.is_checked)


def open_to_opinion(answer: Answer, assessment: Assessment) -> list[Finding]:
    """Return the findings that neither a checker nor an instructor's mark on the same words has decided."""
    marked = MarkBook(answer.marks).given(answer.text, answer.pending)
    if None in marked or assessment.compatibility is None:
        return []
    ideas = [each for each in assessment.expectations if each.target not in marked and not is_decided(each)]
    return [*ideas, *(each for each in assessment.misconceptions if ideas and each.target not in marked)]


def in_doubt(answer: Answer, assessment: Assessment, settled: Collection[str] = ()) -> list[str]:
    """Return the targets to ask about. `settled` are the expectations that the answer can no longer earn."""
    return [
        each.target
        for each in open_to_opinion(answer, assessment)
        if each.target not in settled
        and (each.kind == "example" or each.status == "unsure" or each.confidence < CONFIDENT_FROM)
    ]


def stands(finding: Finding) -> bool:
    """Tell whether a second opinion's finding may be used, which it may not if its quotation failed.

    One on an example always may, since an example that it does not credit is only undecided.
    """
    return finding.confidence >= CONFIDENT_FROM or finding.kind == "example"


def with_opinion(
    question: Question, own: Assessment, opinion: Assessment, doubted: Collection[str], cut: float
) -> Assessment:
    """Put the opinion's findings in place of the doubted ones. `own` was made at the threshold `cut`."""
    taken = {
        each.target: each
        for each in (*opinion.expectations, *opinion.misconceptions)
        if each.target in doubted and stands(each)
    }
    if not taken:
        return own
    expectations = tuple(taken.get(each.target, each) for each in own.expectations)
    misconceptions = tuple(taken.get(each.target, each) for each in own.misconceptions)
    credited = [each for each in expectations if each.status == "matched"]
    is_withdrawn = any(each.status == "matched" and each.target in taken for each in own.expectations)

    def support(act: Act, before: float) -> float:
        earned = (each.support for each in credited if each.span and act.start <= each.span[0] < act.end)
        return max([min(before, cut) if is_withdrawn else before, *earned])

    assertions = (act for act in own.acts if act.kind == "assertion")
    act_support = tuple(map(support, assertions, own.act_support))
    coverage = coverage_of(question, expectations)
    verdict = whole_turn_verdict(verdict_from(question, expectations, True), expectations, misconceptions)
    return replace(
        own,
        act_support=act_support,
        expectations=expectations,
        misconceptions=misconceptions,
        compatibility=sum(each > cut for each in act_support) / len(act_support),
        coverage=coverage,
        score=score_within(share_supported(question, expectations), verdict, coverage),
        verdict=verdict,
        confidence=confidence_of(question, expectations),
    )
