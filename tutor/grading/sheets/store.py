"""Keeping an uploaded spreadsheet, row by row. Only the instructor who uploaded it can reach it."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from tutor.errors import InputError, NotFound
from tutor.files.source import MEGABYTE, check_size
from tutor.files.tables import Table, dated_answers, error_cells, raise_any, read_table
from tutor.grading.sheets.columns import guess_plan
from tutor.grading.sheets.plan import Plan
from tutor.storage.jobs import cancel_job
from tutor.storage.models.sheets import Sheet, SheetRow
from tutor.storage.models.users import User

MAX_SHEET_BYTES = 25 * MEGABYTE
MAX_SHEET_ROWS = 100_000
MAX_SHEET_COLUMNS = 700


def add_sheet(session: Session, owner: User, name: str, data: bytes) -> Sheet:
    name = PureWindowsPath(name.replace("\0", "")).name[-200:]
    check_size(name, data, MAX_SHEET_BYTES)
    table = read_table(name, data)
    if not table.rows:
        raise InputError.at(name, table.line, "The table has a header but no rows.")
    if len(table.rows) > MAX_SHEET_ROWS or len(table.columns) > MAX_SHEET_COLUMNS:
        raise InputError.at(
            name, None, f"A sheet may have {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS} columns."
        )
    plan = guess_plan(table)
    raise_any(error_cells(table, plan.columns("answer") + plan.columns("reference")))
    plan = _without_date_columns(table, plan)
    sheet = Sheet(
        owner_id=owner.id, name=name, columns=list(table.columns), plan=plan.model_dump(mode="json")
    )
    session.add(sheet)
    session.flush()
    rows = [{"sheet_id": sheet.id, "line": row.line, "cells": list(row.cells)} for row in table.rows]
    session.execute(insert(SheetRow), rows)
    return sheet


def _without_date_columns(table: Table, plan: Plan) -> Plan:
    """Refuse a date among other answers, and leave a column of nothing but dates for its owner to choose.

    Such a column may answer a question that asked for a date, but each cell may also have been typed as 3:1.
    """
    roles = list(plan.roles)
    for position in plan.columns("answer") + plan.columns("reference"):
        if dated := dated_answers((row, row.cells[position]) for row in table.rows):
            if len(dated) < sum(map(bool, table.texts(position))):
                raise_any(dated)
            roles[position] = "other"
    return plan.model_copy(update={"roles": tuple(roles)})


def own_sheets(session: Session, user: User) -> Sequence[Sheet]:
    return session.scalars(select(Sheet).filter_by(owner_id=user.id).order_by(Sheet.id.desc())).all()


def own_sheet(session: Session, user: User, sheet_id: int) -> Sheet:
    sheet = session.get(Sheet, sheet_id)
    if sheet is None or sheet.owner_id != user.id:
        raise NotFound("spreadsheet")
    return sheet


def table_of(session: Session, sheet: Sheet, limit: int | None = None) -> Table:
    rows = select(SheetRow.line, SheetRow.cells).filter_by(sheet_id=sheet.id).order_by(SheetRow.id)
    return Table(sheet.name, sheet.columns, session.execute(rows.limit(limit)).all())


def lock_sheet(session: Session, sheet: Sheet) -> None:
    """Hold off other changes to the sheet until the session commits, and read it again."""
    if not session.scalar(update(Sheet).filter_by(id=sheet.id).values(name=Sheet.name).returning(Sheet.id)):
        raise NotFound("spreadsheet")
    session.refresh(sheet)


def delete_sheet(session: Session, sheet: Sheet) -> None:
    """Delete the sheet, with its rows, grades and marks."""
    if sheet.job_id:
        cancel_job(session, sheet.job_id)
    session.execute(delete(Sheet).where(Sheet.id == sheet.id))
