"""A course from a spreadsheet: the questions table of `tutor score`, with more columns for tutoring."""

from collections.abc import Iterable

from tutor.errors import InputError, Problem
from tutor.files.tables import Row, Table, read_table
from tutor.script.ids import is_id, new_id
from tutor.script.importers.draft import Draft, Imported, quoted
from tutor.script.importers.rich_text import is_formatted, plain_key
from tutor.script.importers.spreadsheet_settings import read_settings
from tutor.script.model import Cue, Expectation, Misconception, Question

QUESTION_COLUMNS = (
    "topic",
    "question_id",
    "question",
    "expectation",
    "reference",
    "hint",
    "hint_answer",
    "prompt",
    "prompt_answer",
    "elaboration",
    "misconception",
    "correction",
    "summary",
)
COLUMNS = (*QUESTION_COLUMNS, "misconception_id", "topic_title", "term", "definition", "setting", "value")

MAX_COURSE_ROWS = 100_000
MAX_QUESTION_ROWS = 1_000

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
_EXPECTATION_COLUMNS = ("reference", "hint", "hint_answer", "prompt", "prompt_answer", "elaboration")
_NEEDS = {"hint_answer": "hint", "prompt_answer": "prompt", "definition": "term", "value": "setting"}
_MAX_PROBLEMS = 200


def import_spreadsheet(name: str, data: bytes) -> Imported:
    draft = Draft(name)
    return _Sheet(draft, _with_usual_names(draft, read_table(name, data, ["question"]))).read()


def _with_usual_names(draft: Draft, table: Table) -> Table:
    """The table with exactly `COLUMNS`."""
    if len(table.rows) > MAX_COURSE_ROWS:
        raise InputError.at(table.name, None, f"The course has over the limit of {MAX_COURSE_ROWS:,} rows.")
    sources = {column: table.find(column, *_OTHER_NAMES.get(column, ())) for column in COLUMNS}
    # Without a column of wordings, each expectation cell is itself the wording.
    sources["reference"] = sources["reference"] or sources["expectation"]
    if not sources["reference"]:
        table.require("reference")
    for column in table.columns:
        if column not in sources.values():
            draft.skip(table.line, f"The column {quoted(column)} is not one that a course has.")
    rows = (
        (row.line, ["" if name is None else row[name] for name in sources.values()]) for row in table.rows
    )
    return Table(table.name, COLUMNS, rows, table.line)


class _Sheet:
    def __init__(self, draft: Draft, table: Table) -> None:
        self._draft = draft
        self._rows = table.rows
        self._problems: list[Problem] = []
        self._labels: dict[tuple[str, str], str] = {}
        self._is_export = any(row["setting"] == "course" for row in table.rows)

    def read(self) -> Imported:
        for row in self._rows:
            for column, needed in _NEEDS.items():
                if row[column] and not row[needed]:
                    self._problems.append(row.problem(f"The row has a {column} but no {needed}."))
        topic = ""
        titles: dict[str, str] = {}
        for rows in self._question_rows():
            topic = next((self._label(row, "topic") for row in rows if row["topic"]), topic)
            if (title := self._one(rows, "topic_title")) or self._is_export:
                titles[topic] = titles.get(topic) or title
            self._draft.add(topic, self._question(rows))
        terms = _grouped((row["term"], row) for row in self._rows if row["term"])
        glossary = {term: self._one(rows, "definition") for term, rows in terms.items()}
        about, faults = read_settings(self._rows)
        self._problems += faults
        if self._problems:
            raise InputError(sorted(self._problems, key=lambda each: each.line or 0)[:_MAX_PROBLEMS])
        return self._draft.finish(titles, **about, glossary=glossary)

    def _question_rows(self) -> Iterable[list[Row]]:
        """A row that names no question goes with the one above, as under a merged cell."""
        groups: dict[tuple[str, str], list[Row]] = {}
        group: list[Row] | None = None
        heading: list[Row] = []
        text = ""
        for row in self._rows:
            if not any(row[column] for column in QUESTION_COLUMNS[1:]):
                heading = (
                    [row] if row["topic"] else heading
                )  # A topic on a row of its own heads what follows.
                continue
            if row["question_id"] or row["question"] not in ("", text):
                group = groups.setdefault(
                    (row["question_id"], "" if row["question_id"] else row["question"]), []
                )
            text = row["question"] or text
            if group is None:
                self._problems.append(row.problem("The row belongs to no question. Fill in its question."))
            else:
                group += [row, *heading]
                heading = []
        return groups.values()

    def _question(self, rows: list[Row]) -> Question:
        if len(rows) > MAX_QUESTION_ROWS:
            raise InputError(
                [rows[0].problem(f"The question has over the limit of {MAX_QUESTION_ROWS:,} rows.")]
            )
        text, given_id = self._one(rows, "question"), self._one(rows, "question_id")
        if not text:
            self._problems.append(rows[0].problem(f"The question {quoted(given_id)} has no text."))
        question_id = self._draft.question_id(given_id or text, keep=bool(given_id))
        if given_id not in ("", question_id):
            self._draft.notes.append(f"The question id {quoted(given_id)} became {question_id}.")
        expectations = self._expectations(rows)
        return Question(
            id=question_id,
            text=text,
            summary=self._one(rows, "summary"),
            expectations=expectations,
            misconceptions=self._misconceptions(rows, {each.id for each in expectations}),
        )

    def _expectations(self, rows: list[Row]) -> tuple[Expectation, ...]:
        keyed = []
        label = ""
        for row in rows:
            label = self._label(row, "expectation") or label
            if row["expectation"] or any(row[column] for column in _EXPECTATION_COLUMNS):
                keyed.append((label, row))
        taken: set[str] = set()
        return tuple(
            Expectation(
                id=_part_id(label, taken, "e1"),
                answers=self._wordings(group, "reference"),
                hints=_cues(group, "hint"),
                prompts=_cues(group, "prompt"),
                elaboration=self._one(group, "elaboration"),
            )
            for label, group in _grouped(keyed).items()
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
                correction=self._one(group, "correction"),
            )
            for number, group in enumerate(groups.values(), start=1)
        )

    def _wordings(self, rows: list[Row], column: str) -> tuple[str, ...]:
        wordings = dict.fromkeys(row[column] for row in rows if row[column])
        return tuple(self._unformatted(text) for text in wordings)

    def _unformatted(self, text: str) -> str:
        """Tags come along when a key is copied from another program; in our own export, they were typed."""
        if self._is_export or not is_formatted(text):
            return text
        self._draft.notes.append(f"The HTML tags of {quoted(text)} were removed.")
        return plain_key(self._draft.name, text)

    def _label(self, row: Row, column: str) -> str:
        """A typed name keeps the letter case that it first had."""
        label = row[column]
        return label if self._is_export else self._labels.setdefault((column, label.casefold()), label)

    def _one(self, rows: list[Row], column: str) -> str:
        """The value that the rows agree on. It need be written only once."""
        filled = [row for row in rows if row[column]]
        words = filled[0][column].split() if filled else []
        for row in filled[1:]:
            if row[column].split() != words:
                cause = f"The {column} {quoted(row[column])} differs from that on line {filled[0].line}."
                self._problems.append(row.problem(cause))
        return filled[0][column] if filled else ""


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
