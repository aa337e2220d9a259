"""A table that has been read: every cell is text, and every row knows its line."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from tutor.errors import InputError, Problem, TutorError
from tutor.files.source import mended
from tutor.files.tables.numbers import decimal_marks, parse_number

MAX_PROBLEMS = 20

Item = TypeVar("Item")
Value = TypeVar("Value")


class Numeral(str):
    """This is a cell that a workbook holds as a number, so that zeros typed at either end of it are lost."""

    __slots__ = ()


class DateOrTime(str):
    """This is a cell that a workbook holds as a date or a time, which may have been typed as 1/2."""

    __slots__ = ()


class ErrorValue(str):
    """This is a cell that holds a spreadsheet's error, as when text after a dash was taken for a formula."""

    __slots__ = ()


def error_cells(table: "Table", columns: Iterable[str | int]) -> list[Problem]:
    return [
        row.problem(
            f"In {table.columns[at][:60]}, the cell holds the error {row.cells[at]} in place of its text. "
            "Format the column as text, type it again, and save the file as XLSX."
        )
        for at in sorted(set(map(table.index, columns)))
        for row in table.rows
        if isinstance(row.cells[at], ErrorValue)
    ]


def dated_answers(cells: Iterable[tuple["Row", str]]) -> list[Problem]:
    """Report the answers that a workbook holds as dates. What was typed is lost, so it cannot be judged."""
    return [
        row.problem(
            f"The answer is stored as the date or time {cell}, and not as it was typed. "
            "Format the column as text, and type it again."
        )
        for row, cell in cells
        if isinstance(cell, DateOrTime)
    ]


def raise_any(problems: Iterable[Problem]) -> None:
    """If there are problems, raise the first `MAX_PROBLEMS` in order of line as one `InputError`."""
    found = sorted(problems, key=lambda problem: problem.line or 0)
    if len(found) > MAX_PROBLEMS:
        found[MAX_PROBLEMS:] = [
            Problem(f"{len(found) - MAX_PROBLEMS:,} more problems follow.", found[0].file)
        ]
    if found:
        raise InputError(found)


def read_each(items: Iterable[Item], read: Callable[[Item], Value]) -> list[Value]:
    """Read every item. If some cannot be read, the first of their problems are raised together."""
    values: list[Value] = []
    problems: list[Problem] = []
    for item in items:
        try:
            values.append(read(item))
        except InputError as error:
            problems += error.problems
            if len(problems) >= MAX_PROBLEMS:
                break
    if problems:
        raise InputError(problems)
    return values


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """Reduce a column's name to a key that ignores case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_\-\ufeff\u200b]", "", unicodedata.normalize("NFKC", name).casefold())


def _cleaned(cell: str, mend: bool) -> str:
    return unicodedata.normalize("NFC", mended(cell) if mend else cell).replace("\xa0", " ").strip()


class Table:
    """Columns are looked up by name as `column_key` sees it, or by position.

    With `mend`, garbled text such as "doesnâ€™t" or "doesn&#39;t" is read as it was typed.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[str],
        rows: Iterable[tuple[int, Sequence[str]]],
        line: int = 1,
        *,
        mend: bool = True,
    ) -> None:
        self.mend = mend
        self.name = name
        self.header = Row(self, line, tuple(columns))
        self.columns = tuple(_cleaned(column, mend) for column in columns)
        self.line = line
        self.rows = [Row(self, row_line, tuple(cells)) for row_line, cells in rows]
        self._positions: dict[str, list[int]] = {}
        for position, names in enumerate(zip(columns, self.columns, strict=True)):
            for key in set(map(column_key, names)):  # A garbled name is found as written and as mended.
                self._positions.setdefault(key, []).append(position)
        self._marks: dict[int, set[str]] = {}

    def __contains__(self, column: str) -> bool:
        return column_key(column) in self._positions

    def find(self, *names: str) -> str | None:
        """Return the first of these columns that the table has, as it is written there."""
        return next((self.columns[self.index(name)] for name in names if name in self), None)

    def require(self, *names: str) -> None:
        missing = [repr(name) for name in names if name not in self]
        if missing:
            found = ", ".join(column[:40] for column in self.columns[:30])
            cause = f"There is no column {' or '.join(missing)}. The columns are: {found}."
            raise InputError.at(self.name, self.line, cause)

    def index(self, column: str | int) -> int:
        if isinstance(column, int):
            return column
        positions = self._positions.get(column_key(column), [])
        if len(positions) != 1:
            self.require(column)
            cause = f"{len(positions)} columns are called {column!r}. Rename or remove all but one."
            raise InputError.at(self.name, self.line, cause)
        return positions[0]

    def texts(self, column: str | int, *, mend: bool = True) -> list[str]:
        position = self.index(column)
        return [_cleaned(row.cells[position], mend and self.mend) for row in self.rows]

    def numbers(self, column: str | int) -> list[float | None]:
        """Return the column's numbers, with None where one is missing. Bad values are reported together."""
        position = self.index(column)
        return read_each(self.rows, lambda row: row.number(position))

    def decimal_marks(self, position: int) -> set[str]:
        if position not in self._marks:
            self._marks[position] = decimal_marks(self.texts(position))
        return self._marks[position]


class Row:
    """A row's `cells` are as the file has them, and `row[column]` gives one trimmed and mended."""

    __slots__ = ("_table", "cells", "line")

    def __init__(self, table: Table, line: int, cells: tuple[str, ...]) -> None:
        self._table = table
        self.line = line
        self.cells = cells

    def __getitem__(self, column: str | int) -> str:
        return _cleaned(self.cells[self._table.index(column)], self._table.mend)

    def get(self, column: str) -> str:
        """Return the cell of an optional column, or a blank if the table lacks that column."""
        return self[column] if column in self._table else ""

    def number(self, column: str | int) -> float | None:
        position = self._table.index(column)
        try:
            return parse_number(self[position], self._table.decimal_marks(position))
        except TutorError as error:
            raise InputError([self.problem(f"In {self._table.columns[position]}, {error}")]) from error

    def problem(self, cause: str) -> Problem:
        return Problem(cause, self._table.name, self.line)
