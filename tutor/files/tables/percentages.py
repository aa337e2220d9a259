"""Which cells a workbook shows as percentages. It holds 21% as 0.21, and its parser gives no formats."""

import io
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from tutor.files.documents.office import attribute, main_part, read_part, related_parts
from tutor.files.markup import Element
from tutor.files.source import Archive

Place = tuple[str, int, int]
"""A sheet's name, and a row and a column counted from 0."""

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")


def percentage_cells(name: str, data: bytes) -> Iterator[Place]:
    """Of an XLSX or ODS file. The binary formats give none."""
    if not data.startswith(b"PK"):
        return
    archive = Archive(name, data)
    if "content.xml" in archive.members:
        yield from _in_ods(data)
    elif "xl/workbook.xml" in archive.members:
        yield from _in_xlsx(archive, data)


def _in_xlsx(archive: Archive, data: bytes) -> Iterator[Place]:
    book = main_part(archive)
    styles = {
        each for part in related_parts(archive, book, "styles").values() for each in _styles(archive, part)
    }
    if not styles:
        return
    parts = related_parts(archive, book, "worksheet")
    for sheet in read_part(archive, book).iterfind(".//{*}sheet"):
        if part := parts.get(attribute(sheet, "id")):
            for cell in (cell for row in _rows(data, part, "row") for cell in row):
                if cell.get("s") in styles and len(cell) and (at := _ADDRESS.fullmatch(cell.get("r", ""))):
                    column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(at[1])))
                    yield sheet.get("name", ""), int(at[2]) - 1, column - 1


def _styles(archive: Archive, part: str) -> Iterator[str]:
    root = read_part(archive, part)
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/*")}
    formats = _BUILT_IN_FORMATS | own
    for number, style in enumerate(root.iterfind("{*}cellXfs/*")):
        if "%" in _LITERAL.sub("", formats.get(style.get("numFmtId"), "")):
            yield str(number)


def _in_ods(data: bytes) -> Iterator[Place]:
    next_row: dict[str, int] = {}
    for row in _rows(data, "content.xml", "table-row"):
        sheet = attribute(next(row.iterancestors("{*}table"), None), "name")
        rows = _span(row, "rows", next_row.get(sheet, 0))
        next_row[sheet], columns = rows.stop, range(0)
        for cell in row:
            columns = _span(cell, "columns", columns.stop)
            if attribute(cell, "value-type") == "percentage":
                yield from ((sheet, down, across) for down in rows for across in columns)


def _span(element: Element, direction: str, start: int) -> range:
    return range(start, start + int(attribute(element, f"number-{direction}-repeated") or 1))


def _rows(data: bytes, part: str, tag: str) -> Iterator[Element]:
    """One at a time, as a large sheet would not fit in memory as a tree."""
    with zipfile.ZipFile(io.BytesIO(data)).open(part) as file:
        for _, row in etree.iterparse(file, tag=f"{{*}}{tag}", resolve_entities=False):
            yield row
            row.clear()
