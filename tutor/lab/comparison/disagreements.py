"""The answers on which a matcher and the raters are furthest apart, with the matcher's reasons."""

from typing import Literal

import numpy as np

from tutor.assessment.assess import Answer, targets_of
from tutor.assessment.result import Assessment
from tutor.lab.comparison.contenders import Run
from tutor.lab.comparison.material import Material
from tutor.lab.comparison.results import Disagreement, Reason
from tutor.lab.comparison.sample import Judgement
from tutor.lab.resampling import Floats

EACH_WAY = 10
PER_QUESTION = 2
"""One badly worded reference would otherwise fill the list."""

Direction = Literal["too generous", "too harsh"]
SIGNS: dict[Direction, int] = {"too generous": 1, "too harsh": -1}


def disagreements(run: Run, score: Judgement, material: Material) -> list[Disagreement]:
    sample = material.sample
    gap = np.nan_to_num(score.point - sample.human.point) * sample.tested
    return [
        _disagreement(run, score, material, row, direction)
        for direction, sign in SIGNS.items()
        for row in _worst(sign * gap, sign * run.scores, material)
    ]


def _worst(gap: Floats, tie_break: Floats, material: Material) -> list[int]:
    rows: list[int] = []
    shown: dict[str, set[str]] = {}
    for row in np.lexsort((-tie_break, -gap)).tolist():
        if not gap[row] > 0 or len(rows) == EACH_WAY:
            break
        answer = material.answers[row]
        texts = shown.setdefault(answer.question.id, set())
        if len(texts) < PER_QUESTION and answer.text not in texts:
            texts.add(answer.text)
            rows.append(row)
    return rows


def _disagreement(
    run: Run, score: Judgement, material: Material, row: int, direction: Direction
) -> Disagreement:
    answer, assessment, cells = material.answers[row], run.assessments[row], material.table.rows[row]
    return Disagreement(
        matcher=run.name,
        direction=direction,
        line=cells.line,
        question_id=answer.question.id,
        question=answer.question.text,
        answer=answer.text,
        ratings={rater: cells[rater] for rater in material.sample.ratings.raters if cells[rater]},
        score=assessment.score,
        verdict=assessment.verdict,
        grade=material.sample.scale.classes[int(score.label[row])],
        reasons=_reasons(answer, assessment),
    )


def _wording_with(missing: tuple[str, ...], wordings: tuple[str, ...]) -> str:
    return max(wordings, key=lambda wording: sum(word in wording for word in missing))


def _reasons(answer: Answer, assessment: Assessment) -> list[Reason]:
    findings = assessment.expectations + assessment.misconceptions
    return [
        Reason(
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
