"""Read the human ratings of a table of answers: any number of raters, as numbers or labels, with gaps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor.errors import InputError, TutorError
from tutor.files.tables import Table, column_key, parse_number, raise_any
from tutor.lab.resampling import FloatArray, Mask
from tutor.lab.scale import Scale, label_key

MAX_LABELS = 20
MAX_VALUE = 1e9
NOT_RATINGS = {"rater", "raterid", "ratername"}
"""Columns with these names say who rated, and their numeric ids must not pass for ratings."""


@dataclass(frozen=True)
class Ratings:
    """This holds each rater's rating of each answer."""

    raters: tuple[str, ...]
    scale: Scale
    values: FloatArray
    """Rows are answers and columns are raters. A missing rating is NaN."""
    labels: FloatArray
    """These are the same ratings as positions in `scale.classes`."""

    @property
    def has_rating(self) -> Mask:
        return np.asarray(np.isfinite(self.values).any(axis=1))

    def where(self, keep: Mask) -> "Ratings":
        return Ratings(self.raters, self.scale, self.values[keep], self.labels[keep])


def default_raters(table: Table) -> list[str]:
    """Return the columns named `rater_*`, however they are spaced or capitalised."""
    keys = {column: column_key(column) for column in table.columns}
    return [column for column, key in keys.items() if key.startswith("rater") and key not in NOT_RATINGS]


def read_ratings(
    table: Table,
    raters: Sequence[str] = (),
    bounds: tuple[float, float] | None = None,
    order: Sequence[str] = (),
) -> Ratings:
    """Read the raters' columns. `bounds` gives a numeric scale's ends, and `order` labels, lowest first."""
    names = tuple(dict.fromkeys(table.columns[table.index(name)] for name in raters or default_raters(table)))
    if not names:
        cause = (
            f"No column is named rater_*. Name the raters' columns (--raters), from: {_some(table.columns)}."
        )
        raise InputError.at(table.name, table.line, cause)
    if not any(_given(table, name) for name in names):
        raise InputError.at(table.name, table.line, f"There is no rating in {_some(names)}.")
    labelled = [name for name in names if holds_labels(table, name)]
    if order or labelled:
        scale = Scale.of_labels(order) if order else _recognised(table, names, labelled)
        labels = np.column_stack([read_labels(table, name, scale) for name in names])
        return Ratings(names, scale, scale.value_of(labels), labels)
    values = np.column_stack([read_numbers(table, name) for name in names])
    if bounds:
        raise_any(
            table.rows[row].problem(
                f"In {names[rater]}, {values[row, rater]:g} is outside the scale of {bounds[0]:g} to "
                f"{bounds[1]:g}. Leave a missing rating blank."
            )
            for row, rater in np.argwhere((values < bounds[0]) | (values > bounds[1]))
        )
    scale = Scale.of_numbers(values[np.isfinite(values)], bounds)
    return Ratings(names, scale, values, scale.point(values))


def holds_labels(table: Table, column: str) -> bool:
    """Tell whether most of the column is words. A stray word among numbers is a mistake, not a label."""
    given = _given(table, column)
    return 2 * sum(any(map(str.isalpha, text)) and not text[0].isdigit() for text in given) > len(given)


def read_numbers(table: Table, column: str) -> FloatArray:
    values = np.array(table.numbers(column), float)
    raise_any(
        table.rows[row].problem(f"In {column}, {values[row]:g} is too large to be a rating or a score.")
        for row in np.flatnonzero(np.abs(values) > MAX_VALUE).tolist()
    )
    return values


def read_labels(table: Table, column: str, scale: Scale) -> FloatArray:
    """Return each row's class on the scale, or NaN where it is blank."""
    numbers = {label: float(number) for number, label in enumerate(scale.classes)}
    texts = table.texts(column)
    classes = {text: numbers.get(label_key(text), np.nan) for text in set(texts)}
    strays = {text for text, number in classes.items() if np.isnan(number) and not is_missing(text)}
    raise_any(
        row.problem(f"In {column}, {text[:60]!r} is not one of {_some(scale.classes)}.")
        for row, text in zip(table.rows, texts, strict=True)
        if text in strays
    )
    return np.array([classes[text] for text in texts])


def _recognised(table: Table, names: Sequence[str], labelled: Sequence[str]) -> Scale:
    if numeric := [name for name in names if name not in labelled and _given(table, name)]:
        cause = f"{labelled[0]} holds labels but {numeric[0]} holds numbers. Compare with one kind at a time."
        raise InputError.at(table.name, table.line, cause)
    labels = sorted({label_key(text) for name in labelled for text in _given(table, name)})
    if scale := Scale.recognise(labels):
        return scale
    cause = f"The order of the labels {_some(labels)} is not known. List them from worst to best (--labels)."
    if len(labels) > MAX_LABELS:
        cause = f"{_some(labelled)} holds {len(labels):,} different texts, so it is not a column of ratings."
    raise InputError.at(table.name, table.line, cause)


def _given(table: Table, column: str) -> list[str]:
    texts = table.texts(column)
    missing = set(filter(is_missing, set(texts)))
    return [text for text in texts if text not in missing]


def is_missing(text: str) -> bool:
    try:
        return parse_number(text) is None
    except TutorError:
        return False


def _some(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:MAX_LABELS])
