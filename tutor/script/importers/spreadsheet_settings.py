"""A course's own keys as `setting` and `value` cells of a spreadsheet, in both directions."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from tutor.errors import InputError, Problem
from tutor.files.tables import Row, column_key
from tutor.script.checks import broken_rule
from tutor.script.model import Course, Credit, Settings

_COURSE_KEYS = ("course", "title", "description", "open")
_CREDIT_KEYS = tuple(f"credit.{level}" for level in Credit.model_fields)
_SETTING_KEYS = tuple(key for key in Settings.model_fields if key != "credit")
_KEYS = (*_COURSE_KEYS, "reading", *_SETTING_KEYS, *_CREDIT_KEYS)


def setting_values(course: Course) -> Iterator[tuple[str, str]]:
    """Yield the keys that are not at their defaults, with their values."""
    yield from ((key, str(getattr(course, key))) for key in _COURSE_KEYS if getattr(course, key))
    yield from (("reading", name) for name in course.reading)
    for prefix, part, usual in (
        ("", course.settings, Settings()),
        ("credit.", course.settings.credit, Credit()),
    ):
        yield from (
            (prefix + key, str(value))
            for key, value in part
            if key != "credit" and value != getattr(usual, key)
        )


def read_settings(rows: list[Row]) -> tuple[dict[str, Any], list[Problem]]:
    """Return keyword arguments for `Course`, and what is wrong with them."""
    about: dict[str, Any] = {"reading": [], "settings": {"credit": {}}}
    problems: list[Problem] = []
    sources = {}
    for row in rows:
        if row["setting"] and row["value"]:
            try:
                sources[_store(about, row)] = row
            except InputError as error:
                problems += error.problems
    try:
        Course.model_validate({"course": "", **about})
    except ValidationError as error:
        for fault in error.errors():
            row = sources[str(fault["loc"][-1])]
            problems.append(row.problem(f"The setting {row['setting']} {broken_rule(fault)}."))
    return about, problems


def _store(about: dict[str, Any], row: Row) -> str:
    """Put the row's value into `about`, and return the name of the field that it sets."""
    key = column_key(row["setting"])
    field = key.removeprefix("credit.")
    if key == "reading":
        about[key].append(row["value"])
    elif key in _COURSE_KEYS:
        about[key] = row["value"]
    elif key in _CREDIT_KEYS:
        about["settings"]["credit"][field] = row.number("value")
    elif key in _SETTING_KEYS:
        about["settings"][key] = row.number("value") if key == "threshold" else row["value"]
    else:
        raise InputError(
            [row.problem(f"There is no setting {row['setting']!r}. Choose from: {', '.join(_KEYS)}.")]
        )
    return field
