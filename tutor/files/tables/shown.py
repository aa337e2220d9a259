"""The cells that a workbook shows otherwise than its parser gives them: 21% as 0.21, 0041 as 41, and
an error as a blank.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from tutor.files.documents.office import attribute, main_part, read_part, related_parts
from tutor.files.markup import Element
from tutor.files.source import XLS_SIGNATURE, ZIP_SIGNATURE, Archive

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")
_ERROR_IN_ODS = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


class Shown(NamedTuple):
    """This is a block of cells, counted from 0, that hold an error or else show their numbers in a format."""

    sheet: str
    rows: range
    columns: range
    error: str = ""
    number_format: str = ""
    """This is "%" for a percentage, or a zero for each digit of a number that is padded, as 0041 is."""


def shown_cells(name: str, data: bytes) -> Iterator[Shown]:
    """Find the errors, percentages and padded numbers of an XLSX, XLS or ODS file."""
    if data.startswith(XLS_SIGNATURE):
        yield from _in_xls(data)
    if not data.startswith(ZIP_SIGNATURE):
        return
    archive = Archive(name, data)
    if "content.xml" in archive.members:
        yield from _in_ods(archive)
    elif "xl/workbook.xml" in archive.members:
        yield from _in_xlsx(archive)


def _in_xls(data: bytes) -> Iterator[Shown]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError):  # `workbook_sheets` reports the damage.
        return
    formats = {
        each.xf_index: _kept_format(book.format_map[each.format_key].format_str or "")
        for each in book.xf_list
    }
    for sheet in book.sheets():
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                is_error = cell.ctype == xlrd.XL_CELL_ERROR
                if (kept := formats.get(cell.xf_index, "")) or is_error:
                    error = xlrd.error_text_from_code.get(cell.value, "#VALUE!") if is_error else ""
                    yield Shown(sheet.name, range(row, row + 1), range(column, column + 1), error, kept)


def _kept_format(number_format: str) -> str:
    """Reduce a workbook's format to a `Shown.number_format`, or to a blank if the number will do as it is."""
    if "%" in _LITERAL.sub("", number_format):
        return "%"
    return number_format if re.fullmatch("0{2,30}", number_format) else ""


def _in_xlsx(archive: Archive) -> Iterator[Shown]:
    book = main_part(archive)
    styles = related_parts(archive, book, "styles").values()
    formats = {style: kept for part in styles for style, kept in _formats_by_style(archive, part)}
    parts = related_parts(archive, book, "worksheet")
    sheets = [
        (sheet.get("name", ""), _rows(archive, part, "row"))
        for sheet in read_part(archive, book).iterfind(".//{*}sheet")
        if (part := parts.get(attribute(sheet, "id")))
    ]
    for title, rows in sheets:
        for cell in (cell for row in rows for cell in row):
            error = (cell.findtext("{*}v") or "#VALUE!") if cell.get("t") == "e" else ""
            kept = formats.get(cell.get("s", ""), "") if len(cell) else ""
            if (error or kept) and (at := _ADDRESS.fullmatch(cell.get("r", ""))):
                column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(at[1])))
                yield Shown(title, range(int(at[2]) - 1, int(at[2])), range(column - 1, column), error, kept)


def _formats_by_style(archive: Archive, part: str) -> Iterator[tuple[str, str]]:
    root = read_part(archive, part)
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/*")}
    formats = _BUILT_IN_FORMATS | own
    for number, style in enumerate(root.iterfind("{*}cellXfs/*")):
        yield str(number), _kept_format(formats.get(style.get("numFmtId"), ""))


def _in_ods(archive: Archive) -> Iterator[Shown]:
    next_row: dict[str, int] = {}
    for row in _rows(archive, "content.xml", "table-row"):
        sheet = attribute(next(row.iterancestors("{*}table"), None), "name")
        rows = _span(row, "rows", next_row.get(sheet, 0))
        next_row[sheet], columns = rows.stop, range(0)
        for cell in row:
            columns = _span(cell, "columns", columns.stop)
            if cell.get(_ERROR_IN_ODS) == "error":
                yield Shown(sheet, rows, columns, cell.findtext("{*}p") or "#VALUE!")
            elif (kind := attribute(cell, "value-type")) == "percentage":
                yield Shown(sheet, rows, columns, number_format="%")
            elif kind == "float" and re.fullmatch(r"0\d+", text := cell.findtext("{*}p", "")):
                yield Shown(sheet, rows, columns, number_format=_kept_format("0" * len(text)))


def _span(element: Element, direction: str, start: int) -> range:
    return range(start, start + int(attribute(element, f"number-{direction}-repeated") or 1))


def _rows(archive: Archive, part: str, tag: str) -> Iterator[Element]:
    """Yield rows one at a time, because a large sheet would not fit in memory as a tree.

    The part is opened at once, so that it counts towards the archive's limit before any row is read.
    """
    file = archive.open(part)

    def rows() -> Iterator[Element]:
        with file:
            for _, row in etree.iterparse(file, tag=f"{{*}}{tag}", resolve_entities=False):
                yield row
                row.clear()

    return rows()
