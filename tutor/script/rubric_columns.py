"""The columns of a table of questions that state a rubric, in both directions."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from tutor.errors import Problem
from tutor.files.tables import Row
from tutor.script.checks import TOLERANCE
from tutor.script.model import Expectation, Question

# A table may have a "kind" or a "weight" of its own that means something else, so these names are longer.
IDEA_FIELDS = {
    "expectation_kind": "kind",
    "expectation_weight": "weight",
    "expectation_role": "role",
    "tolerance": "tolerance",
    "formula_form": "form",
    "items_needed": "items_needed",
    "items_ordered": "ordered",
    "case_sensitive": "case_sensitive",
}
QUESTION_FIELDS = {"ideas_needed": "ideas_needed"}
RUBRIC_COLUMNS = (*IDEA_FIELDS, *QUESTION_FIELDS)


def idea_rubric(rows: Sequence[Row], problems: list[Problem]) -> dict[str, Any]:
    """The fields that an expectation's rows state. What cannot be read is added to `problems`."""
    return _stated(rows, IDEA_FIELDS, Expectation(id="", answers=()), problems)


def question_rubric(rows: Sequence[Row], problems: list[Problem]) -> dict[str, Any]:
    return _stated(rows, QUESTION_FIELDS, Question(id="", text=""), problems)


def rubric_cells(part: Expectation | Question) -> dict[str, str]:
    fields = IDEA_FIELDS if isinstance(part, Expectation) else QUESTION_FIELDS
    stated = part.model_dump(include=set(fields.values()), exclude_defaults=True)
    return {column: str(stated[field]).lower() for column, field in fields.items() if field in stated}


def _stated(
    rows: Sequence[Row], fields: Mapping[str, str], blank: Expectation | Question, problems: list[Problem]
) -> dict[str, Any]:
    stated: dict[str, Any] = {}
    for row in rows:
        for column, field in fields.items():
            if not (cell := row[column]):
                continue
            if field == "tolerance":  # 1,000 is left as it is, and refused as ambiguous.
                cell = re.sub(
                    r"^0,|,(?!\d{3}(?!\d))",
                    lambda comma: comma[0].replace(",", "."),
                    unicodedata.normalize("NFKC", cell),
                )
            try:
                value = getattr(blank.model_validate({**dict(blank), field: cell.lower()}), field)
            except ValidationError as error:
                rule = error.errors()[0]["msg"].removeprefix("Input ").split(", unable")[0]
                problems.append(row.problem(f"The {column} {cell[:30]!r} {rule}."))
                continue
            if field == "tolerance" and not TOLERANCE.fullmatch(value):
                problems.append(row.problem(f"The tolerance {cell[:30]!r} should be like 2% or 0.5."))
            elif stated.setdefault(field, value) != value:
                problems.append(row.problem(f"The {column} {cell[:30]!r} differs from that on a row above."))
    return stated
