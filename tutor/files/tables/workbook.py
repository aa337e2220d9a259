"""The cells of an XLSX, XLS or ODS workbook, as text, numbers or dates."""

import datetime
import io
from typing import TYPE_CHECKING, cast

from tutor.errors import InputError

if TYPE_CHECKING:
    from tutor.files.tables.shown import Shown

MAX_WORKBOOK_CELLS = 10_000_000

SheetValue = str | float | dict[str, str]
"""The text of a date or a time is under the key "moment", and that of an error under "error"."""


def workbook_sheets(name: str, data: bytes) -> dict[str, list[list[SheetValue]]]:
    """Return the rows of each visible sheet. Call it through `run_isolated`, since its parser is native."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from tutor.files.tables.shown import shown_cells

    shown = list(shown_cells(name, data))
    sheets = {}
    cells = 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > MAX_WORKBOOK_CELLS:
                cause = f"The workbook spans over the limit of {MAX_WORKBOOK_CELLS:,} cells."
                raise InputError.at(name, None, cause)
            sheets[about.name] = [list(map(_plain, row)) for row in sheet.to_python(skip_empty_area=False)]
    except CalamineError as error:
        cause = f"The workbook is damaged, has a password or is past a limit ({error}). Save it as CSV."
        raise InputError.at(name, None, cause) from error
    for block in shown:
        _show(sheets.get(block.sheet, []), block)
    return sheets


def _show(rows: list[list[SheetValue]], block: "Shown") -> None:
    for cells in rows[block.rows.start : block.rows.stop]:
        for at in range(block.columns.start, min(block.columns.stop, len(cells))):
            if block.error:
                cells[at] = {"error": block.error}
            elif isinstance(number := cells[at], int | float):
                cells[at] = _formatted(number, block.number_format)


def _formatted(number: float, number_format: str) -> SheetValue:
    if number_format == "%":
        return f"{number * 100:.15g}%"
    return f"{number:.0f}".zfill(len(number_format)) if float(number).is_integer() else number


def _plain(value: object) -> SheetValue:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return {"moment": str(value)}
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return cast(float, value) if is_number else str(value).replace("\r\n", "\n")
