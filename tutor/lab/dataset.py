"""Read a researcher's questions, answers and marks, from files or from uploads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from tutor.errors import InputError, Problem, TutorError
from tutor.files.source import read_bytes
from tutor.files.tables import (
    MAX_TABLE_BYTES,
    Numeral,
    Table,
    dated_answers,
    error_cells,
    raise_any,
    read_table,
)
from tutor.matchers.protocol import Mark
from tutor.script.model import Course, Expectation, Question
from tutor.script.question_table import QuestionTable, column_sources, wordings
from tutor.script.rubric_columns import RUBRIC_COLUMNS, idea_rubric, question_rubric
from tutor.script.yaml_io import parse_script

SCRIPT_SUFFIXES = (".yaml", ".yml")

ColumnNames = Mapping[str, str]
"""This maps a standard column, such as `answer`, to the name that it has in the user's table."""
STANDARD_NAMES: ColumnNames = MappingProxyType({})


@dataclass(frozen=True)
class InputFile:
    """This is a file's name and content, whether it was read from disk or uploaded."""

    name: str
    data: bytes

    @classmethod
    def of(cls, source: "TableSource") -> "InputFile":
        return (
            source if isinstance(source, InputFile) else cls(str(source), read_bytes(source, MAX_TABLE_BYTES))
        )


TableSource = Path | str | InputFile


@dataclass(frozen=True)
class InputQuestions:
    """This holds the questions of a table or a script, by id."""

    name: str
    questions: dict[str, Question]
    topics: dict[str, str]
    """This gives the topic for each question id, and is empty if there are no topics."""
    script: Course | None = None
    references_in: tuple[int, int] | None = None
    """The table's hash and the references' column reveal an answers table that reuses that column."""

    def documents(self) -> list[str]:
        """Return the texts that the questions add to a corpus."""
        if self.script:
            return self.script.documents()
        return [item for question in self.questions.values() for item in question.documents()]

    def named_in(self, table: Table, column: str) -> list[Question]:
        """Return each row's question. An id in another letter case is accepted if only one fits it."""
        ids = table.texts(column)
        found = {each: self._find(each) for each in set(ids)}
        first_use = dict(zip(reversed(ids), reversed(table.rows), strict=True))
        raise_any(first_use[each].problem(self._unknown(each)) for each in found if not found[each])
        raise_any(self._ambiguous(table, table.index(column)))
        return [question for each in ids if (question := found[each])]

    def _ambiguous(self, table: Table, position: int) -> Iterator[Problem]:
        """Yield a problem for each id stored as a number that fits two questions, as 1.1 and 1.10."""
        first_use = {
            cell: row for row in table.rows[::-1] if isinstance(cell := row.cells[position], Numeral)
        }
        for number, row in first_use.items():
            if len(alike := self._same_number(number)) > 1:
                yield row.problem(
                    f"The question id is stored as the number {number}, which could be {' or '.join(alike)}. "
                    "Format the column as text, and type these ids again."
                )

    def _same_number(self, question_id: str) -> list[str]:
        return [repr(known) for known in self.questions if _as_number(known) == _as_number(question_id)]

    def _find(self, question_id: str) -> Question | None:
        if question_id in self.questions:
            return self.questions[question_id]
        alike = [each for key, each in self.questions.items() if key.casefold() == question_id.casefold()]
        return alike[0] if len(alike) == 1 else None

    def _unknown(self, question_id: str) -> str:
        if not question_id:
            return "The question id is blank."
        cause = f"There is no question {question_id[:60]!r} in {Path(self.name).name}."
        if alike := self._same_number(question_id):
            return f"{cause} There is {' and '.join(alike)}: a spreadsheet may have read an id as a number."
        return f"{cause} Its ids begin: {', '.join(list(self.questions)[:8])}."


@dataclass(frozen=True)
class AnswerTable:
    """This is a table of answers, with the text and the question of each of its rows."""

    table: Table
    texts: list[str]
    questions: list[Question]


def read_questions(source: TableSource, columns: ColumnNames = STANDARD_NAMES) -> InputQuestions:
    """Read a curriculum script, or a table with a row for each wording of each expectation."""
    upload = InputFile.of(source)
    if upload.name.lower().endswith(SCRIPT_SUFFIXES):
        script = parse_script(upload.name, upload.data)
        topics = {each.id: topic.title or topic.id for topic in script.topics for each in topic.questions}
        return InputQuestions(upload.name, {each.id: each for each in script.questions}, topics, script)
    table, names = _table(
        upload, columns, ("question",), ("question_id", "reference", "expectation", "topic")
    )
    sources = column_sources(table, [*names.keys() - columns.keys(), "setting", *RUBRIC_COLUMNS]) | dict(
        columns
    )
    table.require(*(sources.get(role, role) for role in ("question_id", "reference")))
    grouped = QuestionTable(table, sources)
    questions, problems = {}, list(grouped.problems)
    for each in grouped.questions:
        expectations = tuple(
            Expectation(id=name or "reference", answers=answers, **idea_rubric(rows, problems))
            for name, rows in each.expectations.items()
            if (answers := wordings(rows))
        )
        if not each.id:
            problems.append(each.rows[0].problem("The question id is blank."))
        elif not expectations:
            problems.append(each.rows[0].problem(f"Question {each.id!r} has no reference answer."))
        rubric = question_rubric(each.rows, problems)
        questions[each.id] = Question(id=each.id, text=each.text, expectations=expectations, **rubric)
    raise_any(problems)
    topics = {each.id: each.topic for each in grouped.questions if each.topic}
    references_in = hash(upload.data), table.index(sources["reference"])
    return InputQuestions(upload.name, questions, topics, references_in=references_in)


def read_answers(
    source: TableSource, questions: InputQuestions, columns: ColumnNames = STANDARD_NAMES
) -> AnswerTable:
    """Read a table of answers. Only the question ids and the answers are interpreted."""
    upload = InputFile.of(source)
    table, names = _table(upload, columns, ("question_id", "answer"))
    position = table.index(names["answer"])
    if (hash(upload.data), position) == questions.references_in:
        cause = (
            f"The column {names['answer']!r} cannot hold both the students' answers and the ideal ones. "
            "Name the column of ideal answers (--question-column reference=NAME)."
        )
        raise InputError.at(table.name, table.line, cause)
    raise_any(dated_answers((row, row.cells[position]) for row in table.rows))
    return AnswerTable(table, table.texts(position), questions.named_in(table, names["question_id"]))


def read_marks(
    source: TableSource, questions: InputQuestions, columns: ColumnNames = STANDARD_NAMES
) -> dict[str, tuple[Mark, ...]]:
    """Read a table of marks, and group them by question id. A row whose mark is blank is skipped."""
    required = ("question_id", "answer", "mark")
    table, names = _table(InputFile.of(source), columns, required, ("expectation",), may_be_empty=True)
    marks: dict[str, list[Mark]] = {}
    problems = []
    values, owners = table.numbers(names["mark"]), questions.named_in(table, names["question_id"])
    for row, value, question in zip(table.rows, values, owners, strict=True):
        expectation = row.get(names["expectation"]) or None
        known = [each.id for each in question.expectations] + [each.id for each in question.misconceptions]
        if value is None:
            continue
        if not 0 <= value <= 1:
            problems.append(row.problem(f"A mark is from 0 to 1, not {value:g}. Write 4 out of 5 as 4/5."))
        elif expectation and expectation not in known:
            cause = (
                f"Question {question.id!r} has no expectation {expectation!r}. It has: {', '.join(known)}."
            )
            problems.append(row.problem(cause))
        marks.setdefault(question.id, []).append(Mark(row[names["answer"]], value, expectation))
    raise_any(problems)
    return {question_id: tuple(each) for question_id, each in marks.items()}


def _as_number(text: str) -> float | str:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return text


def _table(
    upload: InputFile,
    columns: ColumnNames,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    may_be_empty: bool = False,
) -> tuple[Table, dict[str, str]]:
    names = {role: columns.get(role, role) for role in (*required, *optional)}
    if unknown := [role for role in columns if role not in names]:
        raise TutorError(f"{unknown[0]!r} is not a standard column. They are: {', '.join(names)}.")
    expected = [name for role, name in names.items() if role in required or role in columns]
    table = read_table(upload.name, upload.data, expected)
    if not table.rows and not may_be_empty:
        raise InputError.at(table.name, table.line, "The table has a header but no rows.")
    if "answer" in names:
        raise_any(error_cells(table, [names["answer"]]))
    return table, names
