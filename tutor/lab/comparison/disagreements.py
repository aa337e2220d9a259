"""The answers on which a matcher and the raters are furthest apart, with the matcher's reasons."""

from typing import Literal

import numpy as np

from tutor.assessment.assess import Answer, targets_of
from tutor.assessment.result import Assessment
from tutor.lab.comparison.contenders import MatcherRun
from tutor.lab.comparison.rated_answers import ScaledScores
from tutor.lab.comparison.results import Disagreement, TargetExplanation
from tutor.lab.comparison.study_data import StudyData
from tutor.lab.resampling import FloatArray

MAX_EACH_DIRECTION = 10
MAX_PER_QUESTION = 2
"""A question gets at most this many places, or one badly worded reference would fill the list."""

Direction = Literal["too generous", "too harsh"]
SIGNS: dict[Direction, int] = {"too generous": 1, "too harsh": -1}


def disagreements(run: MatcherRun, score: ScaledScores, data: StudyData) -> list[Disagreement]:
    rated = data.rated
    gap = np.nan_to_num(score.point - rated.human.point) * rated.tested
    return [
        _disagreement(run, score, data, row, direction)
        for direction, sign in SIGNS.items()
        for row in _worst(sign * gap, sign * run.scores, data)
    ]


def _worst(gap: FloatArray, tie_break: FloatArray, data: StudyData) -> list[int]:
    rows: list[int] = []
    shown: dict[str, set[str]] = {}
    for row in np.lexsort((-tie_break, -gap)).tolist():
        if not gap[row] > 0 or len(rows) == MAX_EACH_DIRECTION:
            break
        answer = data.answers[row]
        texts = shown.setdefault(answer.question.id, set())
        if len(texts) < MAX_PER_QUESTION and answer.text not in texts:
            texts.add(answer.text)
            rows.append(row)
    return rows


def _disagreement(
    run: MatcherRun, score: ScaledScores, data: StudyData, row: int, direction: Direction
) -> Disagreement:
    answer, assessment, cells = data.answers[row], run.assessments[row], data.table.rows[row]
    return Disagreement(
        matcher=run.name,
        direction=direction,
        line=cells.line,
        question_id=answer.question.id,
        question=answer.question.text,
        answer=answer.text,
        ratings={rater: cells[rater] for rater in data.rated.ratings.raters if cells[rater]},
        score=assessment.score,
        verdict=assessment.verdict,
        grade=data.rated.scale.classes[int(score.label[row])],
        reasons=_reasons(answer, assessment),
    )


def _wording_with(missing: tuple[str, ...], wordings: tuple[str, ...]) -> str:
    return max(wordings, key=lambda wording: sum(word in wording for word in missing))


def _reasons(answer: Answer, assessment: Assessment) -> list[TargetExplanation]:
    findings = assessment.expectations + assessment.misconceptions
    return [
        TargetExplanation(
            target=_wording_with(finding.missing, target.wordings),
            wordings=len(target.wordings),
            misconception=target.kind == "misconception",
            status=finding.status,
            similarity=finding.similarity,
            confidence=finding.confidence,
            evidence=answer.text[slice(*finding.span)] if finding.span else "",
            missing=list(finding.missing),
        )
        for target, finding in zip(targets_of(answer.question), findings, strict=True)
        if target.kind == "expectation" or finding.status == "matched"
    ]
