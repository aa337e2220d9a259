"""Finding the table in a file: its separator or sheet, its header, and its rows."""

import contextlib
import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median_low

from tutor.errors import InputError
from tutor.files.isolation import run_isolated
from tutor.files.source import (
    MEGABYTE,
    XLS_SIGNATURE,
    ZIP_SIGNATURE,
    check_size,
    decode,
    read_bytes,
    without_fence,
)
from tutor.files.tables.other_kinds import refuse_other_kinds
from tutor.files.tables.table import DateOrTime, ErrorValue, Numeral, Table, column_key
from tutor.files.tables.workbook import SheetValue, workbook_sheets
from tutor.files.tables.writer import without_guard

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
MAX_TABLE_BYTES = 100 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000

_SEPARATORS = ",;\t|"
_FOOTER = re.compile(r"(grand |overall )?(totals?|average):?|```", re.I)
_FAILED_FORMULAS = ("#NAME?", "#ERROR!")
"""Excel and Google Sheets save these in place of text that they took for a formula."""
_MISPLACED_QUOTE = (
    'A quotation mark is out of place. Put the whole cell in quotes, and write "" for each " in it.'
)
_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 500_000

NumberedRow = tuple[int, list[str]]
"""This pairs the line on which a row starts with its cells."""


def read_table_file(path: Path | str, expected: Sequence[str] = ()) -> Table:
    return read_table(str(path), read_bytes(path, MAX_TABLE_BYTES), expected)


def read_table(name: str, data: bytes, expected: Sequence[str] = ()) -> Table:
    """Read CSV, TSV, XLSX, XLS or ODS, told apart by content. The `expected` columns must be there."""
    check_size(name, data, MAX_TABLE_BYTES)
    refuse_other_kinds(name, data)
    keys = {column_key(column) for column in expected}
    if data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        records = _best_sheet(name, data, keys)
    else:
        records = _from_header(_separated_records(name, without_fence(decode(name, data)), keys), keys)
    if not records:
        raise InputError.at(name, None, "The file is empty.")
    table = _table(name, records)
    table.require(*expected)
    return table


def _best_sheet(name: str, data: bytes, keys: set[str]) -> list[NumberedRow]:
    """Choose the first sheet that has the expected columns, or else the first that holds a table."""
    whole = {title: _sheet_records(rows) for title, rows in run_isolated(workbook_sheets, name, data).items()}
    sheets = {title: _from_header(records, keys) for title, records in whole.items() if records}
    if not sheets:
        return []
    headers = {title: records[0][1] for title, records in sheets.items()}
    best = max(sheets, key=lambda title: (_matches(headers[title], keys), _count_filled(headers[title]) > 1))
    for title, records in sheets.items():
        # One expected name below the top row is no sign of a table, as a help sheet lists the columns.
        needed = keys if records[0] == whole[title][0] or len(keys) > 1 else set()
        if title != best and len(records) > 1 and _continues(headers[best], headers[title], needed):
            cause = (
                f"The sheets {best!r} and {title!r} both seem to hold the table, "
                "and only one sheet can be read. Put all the rows on one sheet, or hide the other."
            )
            raise InputError.at(name, None, cause)
    return sheets[best]


def _continues(header: list[str], other: list[str], needed: set[str]) -> bool:
    """Tell whether the other sheet has the needed columns, all of the first's, or mostly the same ones."""
    ours, theirs = _column_keys(header), _column_keys(other)
    if needed:
        return needed <= theirs
    return ours <= theirs or 2 * len(ours & theirs) > max(len(ours), len(theirs))


def _sheet_records(rows: list[list[SheetValue]]) -> list[NumberedRow]:
    texts = ([cell if isinstance(cell, str) else _as_text(cell) for cell in row] for row in rows)
    return [(line, cells) for line, cells in enumerate(texts, start=1) if _filled(cells)]


def _as_text(cell: float | dict[str, str]) -> str:
    if isinstance(cell, dict):
        return DateOrTime(cell["moment"]) if "moment" in cell else ErrorValue(cell["error"])
    return Numeral(f"{cell:.15g}")  # A spreadsheet shows 15 digits, and the id 7 is not 7.0.


def _from_header(records: list[NumberedRow], keys: set[str]) -> list[NumberedRow]:
    return records and records[_header_position(records[:_SAMPLE_ROWS], keys) :]


def _column_keys(header: list[str]) -> set[str]:
    return set(map(column_key, header)) - {""}


def _separated_records(name: str, text: str, keys: set[str]) -> list[NumberedRow]:
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}
    separator = max(samples, key=lambda each: _fit(samples[each], keys))
    if text.count(separator) > MAX_CELLS:
        raise _too_large(name)
    sample = samples[separator]
    header = sample[_header_position(sample, keys)][1] if sample else []
    spaced = len(header) > 1 and header[1].startswith(" ")
    if separator == "\t" and len(header) > 1 and '"' in text and not text.startswith('"'):
        records = _tabbed_records(name, text, len(header), keys, spaced=spaced)
    else:
        records = _up_to_the_limit(_parse(name, text, separator, spaced=spaced))
    if any(error in text for error in _FAILED_FORMULAS):
        for _, cells in records:
            cells[:] = [ErrorValue(cell) if cell in _FAILED_FORMULAS else cell for cell in cells]
    if "'" in text:
        for _, cells in records:
            cells[:] = [without_guard(cell) if cell[:1] == "'" else cell for cell in cells]
    return records


def _tabbed_records(name: str, text: str, width: int, keys: set[str], *, spaced: bool) -> list[NumberedRow]:
    """Excel puts quotes around some cells of a TSV file. To most other programs, a quote is plain text."""
    try:
        records = _up_to_the_limit(_parse(name, text, "\t", spaced=spaced))
        for line, cells in records:
            if _swallows_rows(cells, width):
                raise InputError.at(name, line, _MISPLACED_QUOTE)
    except InputError:
        records = _up_to_the_limit(_parse(name, text, "\t", spaced=spaced, quoted=False))
        if any(len(cells) != width for _, cells in _from_header(records, keys)):
            raise
    return records


def _swallows_rows(cells: list[str], width: int) -> bool:
    """Tell whether one row is really several lines that are each a whole row, unlike indented code."""
    lines = "\t".join(cells).split("\n")
    if len(lines) == 1:
        return False
    return sum(line.count("\t") == width - 1 and _count_filled(line.split("\t")) > 1 for line in lines) > 1


def _up_to_the_limit(records: Iterator[NumberedRow]) -> list[NumberedRow]:
    return list(islice(records, MAX_ROWS + _SAMPLE_ROWS + 1))


def _parse(
    name: str, text: str, separator: str, *, spaced: bool, quoted: bool = True
) -> Iterator[NumberedRow]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=spaced,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise InputError.at(name, line, f"The row has over the limit of {MAX_COLUMNS:,} columns.")
            if _filled(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = _MISPLACED_QUOTE
        if "limit" in str(error):
            cause = f"A cell is over the limit of {csv.field_size_limit():,} characters, or a quote is open."
        raise InputError.at(name, line, cause) from error


def _sample(text: str, separator: str) -> list[NumberedRow]:
    records: list[NumberedRow] = []
    reader = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=separator)
    with contextlib.suppress(csv.Error):  # If this is the separator, the full reading reports it.
        records.extend(islice(((reader.line_num, cells) for cells in reader if _filled(cells)), _SAMPLE_ROWS))
    return records


def _fit(sample: list[NumberedRow], keys: set[str]) -> tuple[int, int, int]:
    """Rank a separator by the expected columns that it finds, then by regular rows, then by width."""
    if not sample:
        return 0, 0, 0
    rows = [cells for _, cells in sample[_header_position(sample, keys) :]]
    width = len(rows[0])
    regular = sum(len(cells) == width for cells in rows) if width > 1 else 0
    return _matches(rows[0], keys), regular, width


def _header_position(sample: list[NumberedRow], keys: set[str]) -> int:
    """Find the row that names the most expected columns, or else the first that is about as full as most."""
    rows = [cells for _, cells in sample]
    usual = median_low(map(_count_filled, rows[len(rows) // 2 :]))

    def merit(position: int) -> tuple[int, bool]:
        return _matches(rows[position], keys), _count_filled(rows[position]) > usual * 2 / 3

    return max(range(len(rows)), key=merit)


def _table(name: str, records: list[NumberedRow]) -> Table:
    (header_line, header), *body = records
    width = len(header)
    if len(body) > MAX_ROWS or len(body) * width > MAX_CELLS:
        raise _too_large(name)
    for line, cells in body:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        elif len(cells) > width and _filled(cells[width:]):
            cause = (
                f"The row has {len(cells)} cells, but the header on line {header_line} has {width}. "
                "Put quotes around a cell that contains the separator."
            )
            raise InputError.at(name, line, cause)
    if body and _is_footer(body[-1][1], [cells for _, cells in body[:-1][:_SAMPLE_ROWS]]):
        body.pop()
    kept = [at for at in range(width) if header[at].strip() or any(cells[at].strip() for _, cells in body)]
    # Exports that were pasted together repeat their header.
    rows = ((line, [cells[at] for at in kept]) for line, cells in body if width == 1 or cells != header)
    return Table(name, [header[at] for at in kept], rows, header_line)


def _is_footer(cells: list[str], rows: list[list[str]]) -> bool:
    """Tell whether this is a row of totals.

    Unlike an answer such as "total", it has a gap that others lack.
    """
    gaps = (at for at, cell in enumerate(cells) if not cell.strip())
    if not rows or not _FOOTER.fullmatch(cells[0].strip()) or any(_FOOTER.fullmatch(row[0]) for row in rows):
        return False
    return any(all(row[at].strip() for row in rows) for at in gaps)


def _too_large(name: str) -> InputError:
    return InputError.at(
        name, None, f"The table is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells."
    )


def _matches(cells: list[str], keys: set[str]) -> int:
    return len(keys.intersection(column_key(cell) for cell in cells if len(cell) < 1000)) if keys else 0


def _filled(cells: list[str]) -> bool:
    return bool("".join(cells).strip())


def _count_filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
