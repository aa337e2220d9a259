"""Tables as people save them: CSV, TSV and workbooks in, CSV, TSV and XLSX out."""

from tutor.files.tables.numbers import parse_number
from tutor.files.tables.reader import MAX_TABLE_BYTES, TABLE_SUFFIXES, read_table, read_table_file
from tutor.files.tables.table import (
    Numeral,
    Row,
    Table,
    column_key,
    dated_answers,
    error_cells,
    raise_any,
    read_each,
)
from tutor.files.tables.writer import Cell, TableFormat, write_table, write_workbook

__all__ = [
    "MAX_TABLE_BYTES",
    "TABLE_SUFFIXES",
    "Cell",
    "Numeral",
    "Row",
    "Table",
    "TableFormat",
    "column_key",
    "dated_answers",
    "error_cells",
    "parse_number",
    "raise_any",
    "read_each",
    "read_table",
    "read_table_file",
    "write_table",
    "write_workbook",
]
