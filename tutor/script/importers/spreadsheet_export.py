"""A course as a spreadsheet that imports as the same course, and the template for a new one."""

from collections.abc import Iterator
from itertools import zip_longest

from tutor.files.tables import TableFormat, write_table, write_workbook
from tutor.script.importers.spreadsheet_settings import setting_values
from tutor.script.model import Course, Cue, Expectation, Question
from tutor.script.question_table import COLUMNS, QUESTION_COLUMNS
from tutor.script.rubric_columns import RUBRIC_COLUMNS, rubric_cells

Cells = dict[str, str]

_EXAMPLE: list[Cells] = [
    {
        "topic": "Weather",
        "question_id": "puddle",
        "question": "Why does a puddle dry faster on a warm, windy day?",
        "expectation": "heat",
        "reference": "Warm water evaporates faster.",
        "hint": "What does warmth do to the water's molecules?",
        "prompt": "Warm water turns into what more quickly?",
        "prompt_answer": "vapour | gas",
        "elaboration": "In warm water, more molecules move fast enough to leave the surface.",
        "summary": "Warmth lets more molecules escape, and wind carries them off before they can return.",
    },
    {"reference": "Heat gives more molecules enough energy to escape."},
    {
        "expectation": "wind",
        "reference": "Wind carries the moist air away from the puddle.",
        "hint": "What happens to the air just above the water?",
    },
    {
        "misconception": "The water has to boil to dry up.",
        "correction": "Water evaporates at any temperature.",
    },
]
_HELP = {
    "topic": "Optional. Groups questions. A blank cell means the same as above.",
    "question_id": "Optional. A short name for the question.",
    "question": "What the tutor asks. Leave it blank on the question's further rows.",
    "expectation": "A short name for one thing that a good answer says. A new name starts the next one.",
    "reference": "A sentence that says it. Put other wordings of the same thing on the rows below.",
    "hint": "Optional. A question that leads towards the expectation. One on each row.",
    "hint_answer": "Optional. A short reply that answers the hint.",
    "prompt": "Optional. A question that asks for one word or phrase.",
    "prompt_answer": "That word or phrase. Separate alternatives with |.",
    "elaboration": "Optional. What the tutor says when it has to tell the student.",
    "misconception": "Optional. A wrong idea, as a student would put it.",
    "correction": "What the tutor replies to that misconception.",
    "summary": "Optional. What the tutor says at the end of the question.",
    "expectation_kind": "Optional. number, formula, term, list, example or claim. It is inferred if blank.",
    "expectation_weight": "Optional. What the expectation is worth beside the others. Left blank, it is 1.",
    "expectation_role": "Optional. required, optional, or working for a step towards the next required one.",
    "tolerance": "Optional. How far out a number may be: a share like 2%, an amount like 0.5, or 0.",
    "formula_form": "Optional. any, factorised, expanded, simplified or solved.",
    "items_needed": "Optional. How many items of a list are enough.",
    "items_ordered": "Optional. yes if the items of a list must be in order.",
    "case_sensitive": "Optional. yes if capitals and small letters must be as in the reference.",
    "ideas_needed": "Optional. How many of the question's expectations are enough.",
}


def spreadsheet_template() -> bytes:
    """Write an XLSX workbook with one worked question, and a sheet that explains the columns."""
    columns = (*QUESTION_COLUMNS, *RUBRIC_COLUMNS)
    rows = [[cells.get(column) for column in columns] for cells in _EXAMPLE]
    return write_workbook({"Course": (columns, rows), "Help": (("Column", "What to write"), _HELP.items())})


def export_spreadsheet(course: Course, format: TableFormat = "xlsx") -> bytes:
    rows = ([cells.get(column) for column in COLUMNS] for cells in _course_rows(course))
    return write_table(COLUMNS, rows, format, bom=True)


def _course_rows(course: Course) -> Iterator[Cells]:
    for topic in course.topics:
        for question in topic.questions:
            first, *others = list(_question_rows(question)) or [{}]
            # Every row names its question, so that sorting the sheet loses nothing.
            place = {"topic": topic.id, "question_id": question.id}
            yield (
                first
                | place
                | rubric_cells(question)
                | {"question": question.text, "summary": question.summary, "topic_title": topic.title}
            )
            yield from (cells | place for cells in others)
    yield from ({"term": term, "definition": meaning} for term, meaning in course.glossary.items())
    yield from ({"setting": key, "value": value} for key, value in setting_values(course))


def _question_rows(question: Question) -> Iterator[Cells]:
    for expectation in question.expectations:
        yield from _expectation_rows(expectation)
    for misconception in question.misconceptions:
        for wording, correction in zip_longest(
            misconception.answers, [misconception.correction], fillvalue=""
        ):
            yield {"misconception_id": misconception.id, "misconception": wording, "correction": correction}


def _expectation_rows(expectation: Expectation) -> Iterator[Cells]:
    parts = zip_longest(
        expectation.answers, expectation.hints, expectation.prompts, [expectation.elaboration]
    )
    for wording, hint, prompt, elaboration in parts:
        cells = {"expectation": expectation.id, "reference": wording or "", "elaboration": elaboration or ""}
        yield cells | rubric_cells(expectation) | _cue_cells("hint", hint) | _cue_cells("prompt", prompt)


def _cue_cells(column: str, cue: Cue | None) -> Cells:
    return {column: cue.text, f"{column}_answer": cue.answer} if cue else {}
