"""A course from a spreadsheet: the questions table of `tutor score`, with more columns for tutoring."""

from collections.abc import Iterable
from typing import TypeVar

from tutor.errors import InputError
from tutor.files.tables import Numeral, Row, raise_any, read_table
from tutor.script.ids import is_id, new_id
from tutor.script.importers.builder import CourseBuilder, Imported, quoted
from tutor.script.importers.escaping import typed_markdown
from tutor.script.importers.rich_text import RichText, is_formatted
from tutor.script.importers.spreadsheet_settings import read_settings
from tutor.script.model import Cue, Expectation, Misconception, Part, Question
from tutor.script.question_table import QuestionRows, QuestionTable, answer_cells, column_sources, wordings
from tutor.script.rubric_columns import idea_rubric, question_rubric

MAX_COURSE_ROWS = 100_000
MAX_QUESTION_ROWS = 1_000

Typed = TypeVar("Typed", bound=Part)

_COMPANION_COLUMNS = {
    "hint_answer": "hint",
    "prompt_answer": "prompt",
    "definition": "term",
    "value": "setting",
}


def import_spreadsheet(name: str, data: bytes) -> Imported:
    builder, table = CourseBuilder(name), read_table(name, data, ["question"])
    if len(table.rows) > MAX_COURSE_ROWS:
        raise InputError.at(name, None, f"The course has over the limit of {MAX_COURSE_ROWS:,} rows.")
    sources = column_sources(table)
    if "expectation" in sources:  # Without a column of wordings, each expectation cell is itself the wording.
        sources.setdefault("reference", sources["expectation"])
    table.require(sources.get("reference", "reference"))
    for column in table.columns:
        if column not in sources.values():
            builder.skip(table.line, f"The column {quoted(column)} is not one that a course has.")
    builder.notes += [
        f"The answer on line {row.line} is read as {cell}. If the sheet shows something else, "
        "format the column as text and type it again."
        for row, cell in answer_cells(table, sources)
        if isinstance(cell, Numeral) and "." in cell
    ]
    return _SheetImporter(builder, QuestionTable(table, sources)).read()


class _SheetImporter:
    def __init__(self, builder: CourseBuilder, table: QuestionTable) -> None:
        self._builder = builder
        self._table = table
        self._problems = list(table.problems)

    def read(self) -> Imported:
        for row in self._table.rows:
            for column, needed in _COMPANION_COLUMNS.items():
                if row[column] and not row[needed]:
                    self._problems.append(row.problem(f"The row has a {column} but no {needed}."))
        titles: dict[str, str] = {}
        for question in self._table.questions:
            if (title := self._agreed(question.rows, "topic_title")) or self._table.is_export:
                titles[question.topic] = titles.get(question.topic) or title
            read = self._question(question)
            self._builder.add(question.topic, read if self._table.is_export else _as_typed(read))
        terms = _grouped((row["term"], row) for row in self._table.rows if row["term"])
        glossary = {term: self._agreed(rows, "definition") for term, rows in terms.items()}
        about, faults = read_settings(self._table.rows)
        raise_any(self._problems + faults)
        return self._builder.finish(titles, **about, glossary=glossary)

    def _question(self, given: QuestionRows) -> Question:
        if len(given.rows) > MAX_QUESTION_ROWS:
            cause = f"The question has over the limit of {MAX_QUESTION_ROWS:,} rows."
            raise InputError([given.rows[0].problem(cause)])
        question_id = self._builder.question_id(given.id or given.text, keep=bool(given.id))
        if given.id not in ("", question_id):
            self._builder.notes.append(f"The question id {quoted(given.id)} became {question_id}.")
        taken: set[str] = set()
        expectations = tuple(
            Expectation(
                id=_part_id(name, taken, "e1"),
                answers=self._wordings(rows, "reference"),
                hints=_cues(rows, "hint"),
                prompts=_cues(rows, "prompt"),
                elaboration=self._agreed(rows, "elaboration"),
                **idea_rubric(rows, self._problems),
            )
            for name, rows in given.expectations.items()
        )
        return Question(
            id=question_id,
            text=given.text,
            summary=self._agreed(given.rows, "summary"),
            expectations=expectations,
            misconceptions=self._misconceptions(given.rows, taken),
            **question_rubric(given.rows, self._problems),
        )

    def _misconceptions(self, rows: list[Row], taken: set[str]) -> tuple[Misconception, ...]:
        groups = _grouped(
            (row["misconception_id"] or row["misconception"], row)
            for row in rows
            if row["misconception_id"] or row["misconception"] or row["correction"]
        )
        return tuple(
            Misconception(
                id=_part_id(group[0]["misconception_id"], taken, f"m{number}"),
                answers=self._wordings(group, "misconception"),
                correction=self._agreed(group, "correction"),
            )
            for number, group in enumerate(groups.values(), start=1)
        )

    def _wordings(self, rows: list[Row], column: str) -> tuple[str, ...]:
        return tuple(map(self._unformatted, wordings(rows, column)))

    def _unformatted(self, text: str) -> str:
        """Remove tags that came along from another program. In our own export they were typed, and stay."""
        if self._table.is_export or not is_formatted(text):
            return text
        self._builder.notes.append(f"The HTML tags of {quoted(text)} were removed.")
        return RichText(self._builder.name).key(text)

    def _agreed(self, rows: list[Row], column: str) -> str:
        """Return the value that the rows agree on. It need be written only once."""
        filled = [row for row in rows if row[column]]
        words = filled[0][column].split() if filled else []
        for row in filled[1:]:
            if row[column].split() != words:
                cause = f"The {column} {quoted(row[column])} differs from that on line {filled[0].line}."
                self._problems.append(row.problem(cause))
        return filled[0][column] if filled else ""


def _as_typed(question: Question) -> Question:
    """Escape the texts of a sheet that was typed with no thought of Markdown, unlike our own export."""

    def typed(part: Typed, *fields: str, **parts: object) -> Typed:
        return part.model_copy(update={each: typed_markdown(getattr(part, each)) for each in fields} | parts)

    ideas = tuple(
        typed(
            each,
            "elaboration",
            hints=tuple(typed(cue, "text") for cue in each.hints),
            prompts=tuple(typed(cue, "text") for cue in each.prompts),
        )
        for each in question.expectations
    )
    wrong = tuple(typed(each, "correction") for each in question.misconceptions)
    return typed(question, "text", "summary", expectations=ideas, misconceptions=wrong)


def _cues(rows: list[Row], column: str) -> tuple[Cue, ...]:
    return tuple(
        dict.fromkeys(Cue(text=row[column], answer=row[f"{column}_answer"]) for row in rows if row[column])
    )


def _part_id(label: str, taken: set[str], fallback: str) -> str:
    part_id = label if is_id(label) and label not in taken else new_id(label, taken, fallback)
    taken.add(part_id)
    return part_id


def _grouped(keyed: Iterable[tuple[str, Row]]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for key, row in keyed:
        groups.setdefault(key, []).append(row)
    return groups
