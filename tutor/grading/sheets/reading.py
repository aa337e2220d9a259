"""The questions of a spreadsheet, each with its answers, reference answers and scores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tutor.errors import InputError, TutorError
from tutor.files.tables import Row, Table, column_key, parse_number, read_each
from tutor.grading.sheets.columns import AnswerColumn, answer_columns, points_possible
from tutor.grading.sheets.plan import Plan
from tutor.script.ids import one_id_two_texts

MAX_QUESTIONS = 200
MAX_ANSWERS = 100_000
MAX_ANSWER_LENGTH = 20_000

_UNANSWERED = {"-", "–", "—"}
"""Moodle writes this for a question that was left out, and in every column of a student with no attempt."""
_NUMBER = re.compile(r"^(?:q(?:uestion)? ?)?\d+[.):]\s+", re.IGNORECASE)
_POINTS = re.compile(r"[(\[（](\d+(?:[.,]\d+)?) ?(?:points?|pts?|marks?)[)\]）]$", re.IGNORECASE)
_OUT_OF = re.compile(r"/\s*(\d+(?:[.,]\d+)?)\s*$")


@dataclass(frozen=True)
class AnswerCell:
    row: Row
    column: AnswerColumn

    @property
    def text(self) -> str:
        text = self.row[self.column.position]
        return "" if text in _UNANSWERED else text

    @property
    def score(self) -> str:
        return "" if self.column.score is None else self.row[self.column.score]


@dataclass
class SheetQuestion:
    key: str
    names: dict[str, None] = field(default_factory=dict)
    """These are the names that the sheet gives the question: an id, its text or both."""
    references: dict[str, None] = field(default_factory=dict)
    cells: list[AnswerCell] = field(default_factory=list)

    @property
    def text(self) -> str:
        return max(self.names, key=len)

    @property
    def asked(self) -> str:
        return as_asked(self.text)

    def out_of(self, table: Table) -> float | None:
        """Return the full score, if the scores, their header or the question state it."""
        headers = {table.columns[at] for each in self.cells if (at := each.column.score) is not None}
        found = (_OUT_OF.search(text) for text in headers | {each.score for each in self.cells})
        in_canvas = {str(points) for points in map(points_possible, headers) if points is not None}
        numbers = {each[1] for each in found if each} or in_canvas or _POINTS.findall(self.text)
        stated = {float(each.replace(",", ".")) for each in numbers}
        return stated.pop() or None if len(stated) == 1 else None


def as_asked(name: str) -> str:
    """Return a question without the number and points that a form puts around it: "2. Why? (3 points)"."""
    return _POINTS.sub("", _NUMBER.sub("", name)).strip() or name


def sheet_questions(table: Table, plan: Plan) -> list[SheetQuestion]:
    """Read the sheet's questions, in the order in which it has them."""
    columns = answer_columns(table.columns, plan)
    if len(columns) * len(table.rows) > MAX_ANSWERS:
        raise TutorError(f"A sheet may hold {MAX_ANSWERS:,} answers. Split it, or choose fewer columns.")
    if plan.key_line and all(row.line != plan.key_line for row in table.rows):
        raise TutorError(f"The sheet has no row of answers on line {plan.key_line}.")
    for column in columns:
        _check_ids(table, column)
    questions: dict[str, SheetQuestion] = {}
    for cell in (AnswerCell(row, column) for row in table.rows for column in columns):
        if not (names := _names(table, cell)):
            continue
        key = (
            f"named {' '.join(names[0].split())}"
            if cell.column.questions
            else f"column {cell.column.position}"
        )
        question = questions.setdefault(key, SheetQuestion(key))
        is_key = cell.row.line == plan.key_line
        references = [cell.text] if is_key else [cell.row[at] for at in cell.column.references]
        question.names.update(dict.fromkeys(names))
        question.references.update(
            dict.fromkeys(each for each in references if each and each not in _UNANSWERED)
        )
        if not is_key:
            question.cells.append(cell)
        if len(questions) > MAX_QUESTIONS:
            raise TutorError(
                f"A sheet may hold {MAX_QUESTIONS} questions. Check which column names the question."
            )
    if not any(cell.text for each in questions.values() for cell in each.cells):
        raise TutorError("The columns of answers are empty.")
    return list(questions.values())


def marks_of(question: SheetQuestion, out_of: float | None) -> list[float | None]:
    """Return the sheet's score for each answer to the question, as a share of the full score."""
    return read_each(question.cells, lambda cell: _share(cell, out_of))


def positive_number(text: str, what: str) -> float | None:
    number = parse_number(text, ".,")
    if number is not None and number <= 0:
        raise TutorError(f"{what} must be more than 0.")
    return number


def _check_ids(table: Table, column: AnswerColumn) -> None:
    """Refuse two questions under one id, since each answer would be graded against both references."""
    if len(column.questions) < 2 or not column_key(table.columns[column.questions[0]]).endswith("id"):
        return
    first: dict[str, tuple[int, list[str]]] = {}
    for row, question_id, text in zip(table.rows, *map(table.texts, column.questions[:2]), strict=True):
        if question_id and (words := text.casefold().split()):
            line, known = first.setdefault(question_id, (row.line, words))
            if words != known:
                raise InputError([row.problem(one_id_two_texts(question_id, line))])


def _share(cell: AnswerCell, out_of: float | None) -> float | None:
    unmarked = cell.score.casefold() in ("not yet graded", "requires grading")
    value = None if cell.column.score is None or unmarked else cell.row.number(cell.column.score)
    if value is None:
        return None
    if "/" not in cell.score and not cell.score.endswith(("%", "％")):
        if out_of is None:
            raise TutorError(f"The score on line {cell.row.line} is {cell.score}. Say what it is out of.")
        value /= out_of
    if not 0 <= value <= 1:
        raise InputError([cell.row.problem(f"The score {cell.score} is not between 0 and the full score.")])
    return value


def _names(table: Table, cell: AnswerCell) -> Sequence[str]:
    """Return the names of a cell's question, or none if its row has neither a question nor an answer."""
    if len(cell.text) > MAX_ANSWER_LENGTH:
        raise InputError([cell.row.problem(f"An answer has over {MAX_ANSWER_LENGTH:,} characters.")])
    if not cell.column.questions:
        return [table.columns[cell.column.position] or f"Column {cell.column.position + 1}"]
    names = ["" if cell.row[at] in _UNANSWERED else cell.row[at] for at in cell.column.questions]
    if not names[0] and cell.text:
        column = table.columns[cell.column.questions[0]]
        raise InputError(
            [cell.row.problem(f"There is an answer, but {column!r} is blank. Fill it in on every row.")]
        )
    return list(filter(None, names)) if names[0] else []
