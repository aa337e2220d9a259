"""Writing tables in which text stays text when a spreadsheet opens them."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from tutor.errors import TutorError

Cell = str | int | float | None
TableFormat = Literal["csv", "tsv", "xlsx"]
HeaderAndRows = tuple[Sequence[str], Iterable[Sequence[Cell]]]

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*(?!-\d+(?:[.,]\d+)?\Z)[=+\-@＝＋－＠])")
_COLUMN_WIDTHS = (10, 60)


def with_guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would compute."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_table(
    columns: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    format: TableFormat,
    *,
    bom: bool | Literal["if needed"] = False,
) -> bytes:
    """Write a table in which numbers stay numbers, and None and NaN are blank.

    Excel needs `bom` to read CSV as UTF-8. "if needed" leaves it off ASCII, to spare programs.
    """
    if format == "xlsx":
        return write_workbook({"Sheet1": (columns, rows)})
    cells = [list(map(_separated_cell, row)) for row in (columns, *rows)]
    # A quoted header tells a reader that a cell with tabs is one cell, and not rows after a stray quote.
    quote_all = format == "tsv" and any("\t" in str(cell) for row in cells for cell in row)
    file = io.StringIO()
    csv.writer(
        file,
        delimiter="\t" if format == "tsv" else ",",
        lineterminator="\n",
        quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
    ).writerows(cells)
    text = file.getvalue()
    marked = not text.isascii() if bom == "if needed" else bom
    return text.encode("utf-8-sig" if marked else "utf-8", errors="replace")


def _separated_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        # The csv module would leave a lone carriage return unquoted, and it would start a new row.
        return with_guard(cell.replace("\r\n", "\n").replace("\r", "\n").replace("\0", ""))
    return cell if cell is not None and math.isfinite(cell) else None


def write_workbook(sheets: Mapping[str, HeaderAndRows]) -> bytes:
    """Write an XLSX file with a sheet for each title."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for title, (columns, rows) in sheets.items():
            _write_sheet(workbook, title, columns, rows)
    return file.getvalue()


def _write_sheet(workbook: Any, title: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    sheet = workbook.add_worksheet(title)
    # With the text format, an id typed as 1.10 stays 1.10 and an edited cell never turns into a formula.
    as_text = workbook.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    as_number = workbook.add_format({"valign": "top"})
    as_header = workbook.add_format({"num_format": "@", "bold": True, "bottom": 1})
    widths = dict.fromkeys(range(len(columns)), _COLUMN_WIDTHS[0])
    for line, row in enumerate([columns, *rows]):
        for position, cell in enumerate(row):
            if isinstance(cell, str) and cell:
                widths[position] = max(widths.get(position, 0), len(cell) + 2)
                if sheet.write_string(line, position, cell, as_text if line else as_header):
                    raise TutorError(f"Row {line + 1} does not fit the limits of an XLSX file. Use CSV.")
            elif not isinstance(cell, str | None) and math.isfinite(cell):
                sheet.write_number(line, position, cell, as_number)
    for position, width in widths.items():
        sheet.set_column(position, position, min(width, _COLUMN_WIDTHS[1]), as_text)
    sheet.freeze_panes(1, 0)
