"""The columns of a table of questions that state a rubric, in both directions."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from tutor.errors import InputError, Problem
from tutor.files.tables import Row
from tutor.script.checks import TOLERANCE, broken_rule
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

_NUMERIC_FIELDS = ("weight", "items_needed", "ideas_needed")
_DECIMAL_COMMA = re.compile(r"^0,|,(?!\d{3}(?!\d))")
"""The comma in 1,000 is not matched, so that this tolerance is refused as ambiguous."""


def idea_rubric(rows: Sequence[Row], problems: list[Problem]) -> dict[str, Any]:
    """Return the fields that an expectation's rows state. What cannot be read is added to `problems`."""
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
            if not row[column]:
                continue
            try:
                value = _value(row, column, field, blank)
            except InputError as error:
                problems += error.problems
                continue
            if value is not None and stated.setdefault(field, value) != value:
                cause = f"The {column} {row[column][:30]!r} differs from that on a row above."
                problems.append(row.problem(cause))
    return stated


def _value(row: Row, column: str, field: str, blank: Expectation | Question) -> Any:
    """Read a cell as the field's type. None stands for a number that is missing, such as "n/a"."""
    cell = unicodedata.normalize("NFKC", row[column]).lower()
    if field == "tolerance":
        cell = _DECIMAL_COMMA.sub(lambda comma: comma[0].replace(",", "."), cell)
        if not TOLERANCE.fullmatch(cell):
            raise InputError([row.problem(f"The tolerance {cell[:30]!r} should be like 2% or 0.5.")])
    given = row.number(column) if field in _NUMERIC_FIELDS else cell
    if given is None:
        return None
    try:
        return getattr(blank.model_validate({**dict(blank), field: given}), field)
    except ValidationError as error:
        cause = f"The {column} {row[column][:30]!r} {broken_rule(error.errors()[0])}."
        raise InputError([row.problem(cause)]) from error
