"""The points of a spreadsheet's question. Grades are stored as shares, so they follow a change."""

from sqlalchemy.orm import Session

from tutor.errors import NotFound
from tutor.grading.sheets.plan import plan_of
from tutor.grading.sheets.reading import positive_number
from tutor.grading.sheets.store import lock_sheet
from tutor.storage.models.sheets import Sheet


def change_points(session: Session, sheet: Sheet, slot: int, typed: str) -> None:
    out_of = positive_number(typed, "The points for a full answer")
    lock_sheet(session, sheet)
    plan = plan_of(sheet)
    if not (sheet.graded and 0 <= slot < len(plan.slots)):
        raise NotFound("question")
    slots = [
        each.model_copy(update={"out_of": out_of}) if at == slot else each
        for at, each in enumerate(plan.slots)
    ]
    sheet.plan = plan.model_copy(update={"slots": tuple(slots)}).model_dump(mode="json")
