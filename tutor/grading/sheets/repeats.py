"""Students who answered a question of a spreadsheet more than once, as when a form is submitted twice."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.accounts.names import id_key, name_key
from tutor.grading.sheets.columns import name_columns
from tutor.grading.sheets.plan import plan_of
from tutor.storage.models.sheets import Sheet, SheetAnswer, SheetRow


@dataclass(frozen=True)
class Repeat:
    student: str
    lines: list[int]


def repeats_in(session: Session, sheet: Sheet) -> list[Repeat]:
    """List the students who answered twice. Each is known by their id, or else their address or name."""
    groups = [plan_of(sheet).columns("student"), *name_columns(sheet.columns)]
    if not any(groups):
        return []
    students: dict[int, tuple[str, int]] = {}
    labels: dict[str, str] = {}
    for row_id, line, cells in session.execute(
        select(SheetRow.id, SheetRow.line, SheetRow.cells).filter_by(sheet_id=sheet.id)
    ):
        number, name, address = (" ".join(cells[at] for at in group).strip() for group in groups)
        if key := id_key(number) or address.casefold() or name_key(name):
            students[row_id] = key, line
            labels.setdefault(key, ", ".join(filter(None, (name, number or address))))

    answered: dict[tuple[str, int], set[int]] = defaultdict(set)
    for row_id, slot in session.execute(
        select(SheetAnswer.row_id, SheetAnswer.slot).filter_by(sheet_id=sheet.id)
    ):
        if row_id in students:
            key, line = students[row_id]
            answered[key, slot].add(line)
    repeated: dict[str, set[int]] = defaultdict(set)
    for (key, _), lines in answered.items():
        if len(lines) > 1:
            repeated[key] |= lines
    return sorted(
        (Repeat(labels[key], sorted(lines)) for key, lines in repeated.items()), key=lambda each: each.lines
    )
