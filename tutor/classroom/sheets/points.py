"""A spreadsheet's grades as points. They are stored as shares, so a question's points can change later."""

from sqlalchemy.orm import Session

from tutor.classroom.access import NotFound
from tutor.classroom.rounding import rounded
from tutor.classroom.sheets.plan import plan_of
from tutor.classroom.sheets.reading import positive_number
from tutor.classroom.sheets.store import lock_sheet
from tutor.errors import TutorError
from tutor.files.tables import parse_number
from tutor.storage.models.sheets import Sheet

PERCENT = 100.0
"""What a question without points is marked out of."""


def as_points(share: float, out_of: float | None) -> str:
    return f"{rounded(share * (out_of or PERCENT), 2):.10g}"


def typed_share(typed: str, shown: float, out_of: float | None) -> float:
    """Points left as they were shown keep their share to the last digit, so accepting changes nothing."""
    if typed.strip() == as_points(shown, out_of):
        return shown
    full = 1.0 if "/" in typed or "%" in typed else out_of or PERCENT  # "4/5" and "80%" are read as shares.
    points = parse_number(typed, ".,")
    if points is None or not 0 <= points <= full:
        raise TutorError(f"Give a mark from 0 to {as_points(1, out_of)}.")
    return points / full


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
