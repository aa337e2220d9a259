"""Rows that bear a student's id follow that student through merging, export and erasure."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from tutor.classroom.sheets.columns import role_by_name
from tutor.classroom.sheets.plan import plan_of
from tutor.storage.models.sheets import Sheet, SheetRow
from tutor.storage.models.users import User


def is_own_row(owner: User) -> ColumnElement[bool]:
    return SheetRow.sheet_id.in_(select(Sheet.id).where(Sheet.owner_id == owner.id))


def own_cells(sheet: Sheet, cells: Sequence[str]) -> list[tuple[str, str]]:
    """What a student may be given of their row: each cell with its header, but no reference answer."""
    columns = zip(sheet.columns, plan_of(sheet).roles, cells, strict=True)
    return [(name, cell) for name, role, cell in columns if "reference" not in (role, role_by_name(name))]


def move_rows(session: Session, dropped_id: int, kept_id: int) -> None:
    """Call before deleting an account that is merged, whose rows would go with it."""
    session.execute(update(SheetRow).where(SheetRow.user_id == dropped_id).values(user_id=kept_id))


def erase_rows(session: Session, owner: User, student: User) -> None:
    session.execute(delete(SheetRow).where(SheetRow.user_id == student.id, is_own_row(owner)))
