"""The rows of a table of questions, grouped as their author meant them, for a course and for scoring alike.

A blank question, topic or expectation means the same as above, as under a merged cell.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tutor.files.tables import Row, Table, dated_answers, error_cells
from tutor.script.ids import one_id_two_texts, usual_spellings
from tutor.script.rubric_columns import RUBRIC_COLUMNS

EXPECTATION_COLUMNS = (
    "expectation",
    "reference",
    "hint",
    "hint_answer",
    "prompt",
    "prompt_answer",
    "elaboration",
)
QUESTION_COLUMNS = (
    "topic",
    "question_id",
    "question",
    *EXPECTATION_COLUMNS,
    "misconception",
    "correction",
    "summary",
)
COLUMNS = (
    *QUESTION_COLUMNS,
    *RUBRIC_COLUMNS,
    "misconception_id",
    "topic_title",
    "term",
    "definition",
    "setting",
    "value",
)

_ANSWER_COLUMNS = ("reference", "hint_answer", "prompt_answer", "misconception")
_OTHER_NAMES = {
    "question_id": ("id",),
    "reference": (
        "reference answer",
        "ideal answer",
        "model answer",
        "expected answer",
        "correct answer",
        "answer",
    ),
}


@dataclass
class QuestionRows:
    id: str
    """The id is as it was typed, so it may be blank."""
    text: str = ""
    topic: str = ""
    rows: list[Row] = field(default_factory=list)
    expectations: dict[str, list[Row]] = field(default_factory=dict)
    """The rows are keyed by their expectation's name, which is blank above the first row that names one."""


def column_sources(table: Table, columns: Iterable[str] = COLUMNS) -> dict[str, str]:
    """Map each of these columns that the table has to the name that it has there."""
    found = {column: table.find(column, *_OTHER_NAMES.get(column, ())) for column in columns}
    return {column: name for column, name in found.items() if name}


def answer_cells(table: Table, sources: Mapping[str, str]) -> Iterator[tuple[Row, str]]:
    """Yield each cell that students' answers are compared with, as the file holds it."""
    positions = [table.index(sources[column]) for column in _ANSWER_COLUMNS if column in sources]
    return ((row, row.cells[position]) for row in table.rows for position in positions)


class QuestionTable:
    """This is a table grouped into questions.

    Its `rows` have exactly `COLUMNS`, filled as `sources` maps them.
    """

    def __init__(self, table: Table, sources: Mapping[str, str]) -> None:
        blank = [""] * len(table.rows)
        self.is_export = "setting" in sources and "course" in table.texts(sources["setting"])
        mend = not self.is_export  # In our own export, "&lt;" is what the author typed.
        columns = [table.texts(sources[each], mend=mend) if each in sources else blank for each in COLUMNS]
        cells = zip((row.line for row in table.rows), zip(*columns, strict=True), strict=True)
        self.rows = Table(table.name, COLUMNS, cells, table.line, mend=False).rows
        self.problems = dated_answers(answer_cells(table, sources)) + error_cells(table, sources.values())
        self.questions = self._questions()
        topics = self._spellings(self.rows, "topic")
        topic = ""
        for question in self.questions:
            topic = next((topics[row["topic"]] for row in question.rows if row["topic"]), topic)
            question.topic, question.expectations = topic, self._expectations(question.rows)

    def _questions(self) -> list[QuestionRows]:
        found: dict[tuple[str, str], QuestionRows] = {}
        question: QuestionRows | None = None
        heading: list[Row] = []
        for row in self.rows:
            if not any(row[column] for column in QUESTION_COLUMNS[1:]):
                # A topic on a row of its own heads what follows.
                heading = [row] if row["topic"] else heading
                continue
            given_id, text = row["question_id"], row["question"]
            if given_id or (text and not (question and text == question.text)):
                question = found.setdefault((given_id, "" if given_id else text), QuestionRows(given_id))
            if question is None:
                self.problems.append(row.problem("The row belongs to no question. Fill in its question."))
                continue
            question.text = question.text or text
            if text and text.casefold().split() != question.text.casefold().split():
                self.problems.append(row.problem(one_id_two_texts(given_id, question.rows[0].line)))
            question.rows += [row, *heading]
            heading = []
        self.problems += [
            each.rows[0].problem(f"Question {each.id[:60]!r} has no text.")
            for each in found.values()
            if not each.text
        ]
        return list(found.values())

    def _expectations(self, rows: list[Row]) -> dict[str, list[Row]]:
        groups: dict[str, list[Row]] = {}
        names = self._spellings(rows, "expectation")
        name = ""
        for row in rows:
            name = names[row["expectation"]] or name
            if any(row[column] for column in EXPECTATION_COLUMNS):
                groups.setdefault(name, []).append(row)
        return groups

    def _spellings(self, rows: list[Row], column: str) -> dict[str, str]:
        """Typed names vary in spelling. In an export they are exact ids, which may differ only in case."""
        names = [row[column] for row in rows]
        return {name: name for name in names} if self.is_export else usual_spellings(names)


def wordings(rows: Iterable[Row], column: str = "reference") -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (row[column] for row in rows))))
