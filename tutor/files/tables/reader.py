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
from tutor.files.source import MEGABYTE, Archive, check_size, decode, read_bytes
from tutor.files.tables.table import Moment, Numeral, Table, column_key
from tutor.files.tables.workbook import Stored, workbook_sheets
from tutor.files.tables.writer import without_guard

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
MAX_TABLE_BYTES = 100 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000

_SEPARATORS = ",;\t|"
_FOOTER = re.compile(r"(grand |overall )?(totals?|average):?|```", re.I)
_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 500_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Record = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


def read_table_file(path: Path | str, expected: Sequence[str] = ()) -> Table:
    return read_table(str(path), read_bytes(path, MAX_TABLE_BYTES), expected)


def read_table(name: str, data: bytes, expected: Sequence[str] = ()) -> Table:
    """Read CSV, TSV, XLSX, XLS or ODS, told apart by content. The `expected` columns must be there."""
    check_size(name, data, MAX_TABLE_BYTES)
    keys = {column_key(column) for column in expected}
    if data.startswith((_ZIP, _OLD_OFFICE)):
        records = _best_sheet(name, data, keys)
    else:
        records = _from_header(_separated_records(name, decode(name, data), keys), keys)
    if not records:
        raise InputError.at(name, None, "The file is empty.")
    table = _table(name, records)
    table.require(*expected)
    return table


def _best_sheet(name: str, data: bytes, keys: set[str]) -> list[Record]:
    """The first sheet that has the expected columns, or else the first that holds a table."""
    if data.startswith(_ZIP):
        Archive(name, data)  # Refuses a file that unpacks to too much.
    sheets = {
        title: _from_header(records, keys)
        for title, rows in run_isolated(workbook_sheets, name, data).items()
        if (records := _sheet_records(rows))
    }
    if not sheets:
        return []
    headers = {title: records[0][1] for title, records in sheets.items()}
    best = max(sheets, key=lambda title: (_matches(headers[title], keys), _count_filled(headers[title]) > 1))
    for title, records in sheets.items():
        if title != best and len(records) > 1 and _column_keys(headers[title]) == _column_keys(headers[best]):
            cause = (
                f"The sheets {best!r} and {title!r} have the same columns, and only one sheet can be read. "
                "Put all the rows on one sheet, or hide the other."
            )
            raise InputError.at(name, None, cause)
    return sheets[best]


def _sheet_records(rows: list[list[Stored]]) -> list[Record]:
    texts = ([cell if isinstance(cell, str) else _as_text(cell) for cell in row] for row in rows)
    return [(line, cells) for line, cells in enumerate(texts, start=1) if _filled(cells)]


def _as_text(cell: float | list[str]) -> str:
    # A spreadsheet shows 15 digits, and the id 7 is not 7.0.
    return Moment(cell[0]) if isinstance(cell, list) else Numeral(f"{cell:.15g}")


def _from_header(records: list[Record], keys: set[str]) -> list[Record]:
    return records and records[_header_position(records[:_SAMPLE_ROWS], keys) :]


def _column_keys(header: list[str]) -> set[str]:
    return set(map(column_key, header)) - {""}


def _separated_records(name: str, text: str, keys: set[str]) -> list[Record]:
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}
    separator = max(samples, key=lambda each: _fit(samples[each], keys))
    if text.count(separator) > MAX_CELLS:
        raise _too_large(name)
    sample = samples[separator]
    header = sample[_header_position(sample, keys)][1] if sample else []
    spaced = len(header) > 1 and header[1].startswith(" ")
    records = list(islice(_parse(name, text, separator, spaced=spaced), MAX_ROWS + _SAMPLE_ROWS + 1))
    if "'" in text:
        for _, cells in records:
            cells[:] = [without_guard(cell) if cell[:1] == "'" else cell for cell in cells]
    return records


def _parse(name: str, text: str, separator: str, *, spaced: bool, strict: bool = True) -> Iterator[Record]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=spaced, strict=strict)
    line = 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise InputError.at(name, line, f"The row has over the limit of {MAX_COLUMNS:,} columns.")
            if _filled(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = (
            'A quotation mark is out of place. Put the whole cell in quotes, and write "" for each " in it.'
        )
        if "limit" in str(error):
            cause = f"A cell is over the limit of {csv.field_size_limit():,} characters, or a quote is open."
        raise InputError.at(name, line, cause) from error


def _sample(text: str, separator: str) -> list[Record]:
    records: list[Record] = []
    with contextlib.suppress(InputError):  # If this is the separator, the full reading reports it.
        parsed = _parse("", text[:_SAMPLE_CHARACTERS], separator, spaced=False, strict=False)
        records.extend(islice(parsed, _SAMPLE_ROWS))
    return records


def _fit(sample: list[Record], keys: set[str]) -> tuple[int, int, int]:
    """How much like a table a separator makes the text: columns found, rows as wide as the header, width."""
    if not sample:
        return 0, 0, 0
    rows = [cells for _, cells in sample[_header_position(sample, keys) :]]
    width = len(rows[0])
    regular = sum(len(cells) == width for cells in rows) if width > 1 else 0
    return _matches(rows[0], keys), regular, width


def _header_position(sample: list[Record], keys: set[str]) -> int:
    """The row that names the most expected columns, or else the first that is about as full as most."""
    rows = [cells for _, cells in sample]
    usual = median_low(map(_count_filled, rows[len(rows) // 2 :]))

    def merit(position: int) -> tuple[int, bool]:
        return _matches(rows[position], keys), _count_filled(rows[position]) > usual * 2 / 3

    return max(range(len(rows)), key=merit)


def _table(name: str, records: list[Record]) -> Table:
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
    return Table(name, [header[at].strip() for at in kept], rows, header_line)


def _is_footer(cells: list[str], rows: list[list[str]]) -> bool:
    """A row of totals, known from an answer such as "total" by a gap where every other row has something."""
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
