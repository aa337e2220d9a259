"""The columns of uploaded tables, and a first guess at which is which."""

import re
from contextlib import suppress
from dataclasses import dataclass

from tutor.errors import InputError
from tutor.files.tables import Table, column_key, read_table
from tutor.lab.dataset import SCRIPT_SUFFIXES, InputFile, read_questions
from tutor.lab.ratings import default_raters

_ID_NAMES = ("question_id", "qid", "item_id", "item", "question_number", "id")
QUESTION_COLUMNS = {
    "question_id": (*_ID_NAMES, "question"),
    "question": ("question", "question_text", "prompt", "text"),
    "reference": (
        "reference",
        "reference_answer",
        "model_answer",
        "ideal_answer",
        "expected_answer",
        "correct_answer",
        "desired_answer",
        "key",
    ),
    "expectation": ("expectation",),
    "topic": ("topic",),
}
ANSWER_COLUMNS = {
    "question_id": (*_ID_NAMES[:-1], "question"),
    "answer": ("answer", "student_answer", "response", "student_response"),
}
"""These are the names that each standard column often has."""
_RATER_NAME = re.compile(r"(?:grader|marker|judge|annotator|coder|human)(?:\d*|[a-d])")
OPTIONAL_COLUMNS = ("expectation", "topic")
MAX_OFFERED_COLUMNS = 300


@dataclass(frozen=True)
class ColumnGuesses:
    """This is an uploaded table, with a guess at which of its columns are the standard ones."""

    table: Table
    guesses: dict[str, str]
    """This maps each standard column to the table's name for it, or to "" if none fits."""

    @property
    def names(self) -> list[str]:
        return [each for each in dict.fromkeys(self.table.columns) if each.strip()]

    @property
    def likely_raters(self) -> list[str]:
        """Guess the raters' columns, more boldly than the command line as the user can correct it."""
        return default_raters(self.table) or [
            each for each in self.names if _RATER_NAME.fullmatch(column_key(each))
        ]

    def example(self, column: str) -> str:
        position = self.table.columns.index(column)
        return next(filter(None, (row[position] for row in self.table.rows[:50])), "")


def question_columns(upload: InputFile) -> ColumnGuesses | None:
    """Guess the columns of a table of questions. A curriculum script has none, and gives None."""
    if upload.name.lower().endswith(SCRIPT_SUFFIXES):
        read_questions(upload)
        return None
    return _columns(upload, QUESTION_COLUMNS)


def answer_columns(upload: InputFile) -> ColumnGuesses:
    return _columns(upload, ANSWER_COLUMNS)


def _columns(upload: InputFile, usual: dict[str, tuple[str, ...]]) -> ColumnGuesses:
    table = _table(upload, [each for each in usual if each not in OPTIONAL_COLUMNS])
    if len(table.columns) > MAX_OFFERED_COLUMNS:
        cause = (
            f"The browser takes at most {MAX_OFFERED_COLUMNS} columns. Remove some, or use the command line."
        )
        raise InputError.at(table.name, table.line, cause)
    by_key = {column_key(each): each for each in table.columns}
    guesses = {
        role: next((by_key[key] for key in map(column_key, names) if key in by_key), "")
        for role, names in usual.items()
    }
    return ColumnGuesses(table, guesses)


def _table(upload: InputFile, standard: list[str]) -> Table:
    with suppress(InputError):  # The standard names, where they are used, single out a workbook's sheet.
        return read_table(upload.name, upload.data, standard)
    return read_table(upload.name, upload.data)
