"""A graded spreadsheet, to look at and to download."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, func, select
from sqlalchemy.orm import Session

from tutor.classroom.points import rounded
from tutor.files.tables import Cell, TableFormat, column_key, write_table
from tutor.grading.sheets.plan import Plan, Slot, plan_of
from tutor.grading.sheets.repeats import repeats_in
from tutor.grading.sheets.verdicts import verdict_beside
from tutor.storage.models.sheets import Sheet, SheetAnswer, SheetRow

_GRADE = func.coalesce(SheetAnswer.mark, SheetAnswer.score)


@dataclass(frozen=True)
class QuestionResult:
    number: int
    slot: Slot
    answers: int
    marked: int
    mean: float


def question_results(session: Session, sheet: Sheet) -> list[QuestionResult]:
    slots = plan_of(sheet).slots
    totals = select(SheetAnswer.slot, func.count(), func.count(SheetAnswer.mark), func.avg(_GRADE))
    by_slot = totals.filter_by(sheet_id=sheet.id).group_by(SheetAnswer.slot).order_by(SheetAnswer.slot)
    return [QuestionResult(at + 1, slots[at], *rest) for at, *rest in session.execute(by_slot)]


def answers_page(
    session: Session, sheet: Sheet, slot: int, offset: int, limit: int
) -> Sequence[Row[SheetAnswer, SheetRow]]:
    answers = select(SheetAnswer, SheetRow).join(SheetRow).order_by(SheetAnswer.id)
    of_question = answers.where(SheetAnswer.sheet_id == sheet.id, SheetAnswer.slot == slot)
    return session.execute(of_question.offset(offset).limit(limit)).all()


def export_sheet(session: Session, sheet: Sheet, format: TableFormat) -> bytes:
    """Write the sheet as it was uploaded, with its grades in further columns."""
    plan = plan_of(sheet)
    graded: dict[int, dict[int, Any]] = defaultdict(dict)
    wanted = SheetAnswer.row_id, SheetAnswer.position, SheetAnswer.slot, SheetAnswer.verdict, SheetAnswer.mark
    for answer in session.execute(select(*wanted, _GRADE.label("grade")).filter_by(sheet_id=sheet.id)):
        graded[answer.row_id][answer.position] = answer
    positions = sorted({position for answers in graded.values() for position in answers})
    parts = ["grade", "verdict", "graded by", *(["points"] if any(s.out_of for s in plan.slots) else [])]
    several = len(positions) > 1
    added = [f"{sheet.columns[at]} [{part}]" if several else part for at in positions for part in parts]
    has_points = all(each.out_of for each in plan.slots)
    added += [] if not several else ["total grade", "total points"] if has_points else ["total grade"]

    repeated = {line: "yes" for each in repeats_in(session, sheet) for line in each.lines}
    rows: list[list[Cell]] = []
    for row_id, line, cells in session.execute(
        select(SheetRow.id, SheetRow.line, SheetRow.cells).filter_by(sheet_id=sheet.id).order_by(SheetRow.id)
    ):
        answers = graded.get(row_id, {})
        results = [cell for at in positions for cell in _result(plan, answers.get(at))[: len(parts)]]
        totals = _totals(plan, list(answers.values()), has_points)
        rows.append([*cells, *[*results, *totals][: len(added)], *([repeated.get(line)] if repeated else [])])
    added += ["submitted twice"] if repeated else []
    taken = set(map(column_key, sheet.columns))
    names = [f"{name} (tutor)" if column_key(name) in taken else name for name in added]
    return write_table([*sheet.columns, *names], rows, format, bom=True)


def _result(plan: Plan, answer: Any) -> list[Cell]:
    if answer is None:
        return [None] * 4
    out_of, marked = plan.slots[answer.slot].out_of, answer.mark is not None
    by_mark = "correct" if answer.grade == 1 else "partial" if answer.grade else "wrong"
    return [
        rounded(answer.grade, 2),
        by_mark if marked else verdict_beside(answer.grade, answer.verdict),
        "instructor" if marked else "matcher",
        rounded(answer.grade * out_of, 2) if out_of else None,
    ]


def _totals(plan: Plan, answers: Sequence[Any], has_points: bool) -> list[Cell]:
    """Return a row's total grade and points. Questions count by their points if all have some."""
    if not answers:
        return [None, None]
    weights = [(plan.slots[each.slot].out_of or 1) if has_points else 1 for each in answers]
    earned = [each.grade * weight for each, weight in zip(answers, weights, strict=True)]
    return [rounded(sum(earned) / sum(weights), 2), rounded(sum(rounded(each, 2) for each in earned), 2)]
