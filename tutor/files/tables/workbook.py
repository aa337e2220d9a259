"""The cells of an XLSX, XLS or ODS workbook, as text, numbers or dates."""

import datetime
import io
from contextlib import suppress
from typing import cast

from tutor.errors import InputError

MAX_CELLS = 10_000_000

Stored = str | float | list[str]
"""A date or a time is its text in a list, which lasts through JSON."""


def workbook_sheets(name: str, data: bytes) -> dict[str, list[list[Stored]]]:
    """The rows of each visible sheet. This calls a native parser, so it is run isolated."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from tutor.files.tables.percentages import percentage_cells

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
            if cells > MAX_CELLS:
                raise InputError.at(name, None, f"The workbook spans over the limit of {MAX_CELLS:,} cells.")
            sheets[about.name] = [list(map(_plain, row)) for row in sheet.to_python(skip_empty_area=False)]
    except CalamineError as error:
        cause = f"The workbook is damaged, has a password or is past a limit ({error}). Save it as CSV."
        raise InputError.at(name, None, cause) from error
    for title, row, column in percentage_cells(name, data):
        with suppress(LookupError):  # The sheet is hidden, or the cell has no value.
            if isinstance(share := sheets[title][row][column], int | float):
                sheets[title][row][column] = f"{share * 100:.15g}%"
    return sheets


def _plain(value: object) -> Stored:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return [str(value)]
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return cast(float, value) if is_number else str(value).replace("\r\n", "\n")
