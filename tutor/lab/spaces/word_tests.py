"""Tests of what a space knows about words: choosing synonyms, and rating pairs as people do."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median, stdev

import numpy as np

from tutor.errors import InputError, Problem
from tutor.files.tables import Row, column_key, raise_any, read_table_file
from tutor.lab.metrics import pearson, spearman
from tutor.lsa.space import Doubles, Space, unit_rows

_COSINE_TOLERANCE = 1e-6
"""Cosines this close differ only by rounding."""


@dataclass(frozen=True, slots=True)
class SynonymItem:
    stem: str
    answer: str
    distractors: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ItemResult:
    item: SynonymItem
    known: bool
    """If the space lacks the stem or the answer, this is False and the item earns what a guess would."""
    credit: float
    """The item earns 1 or 0, or a share if the answer ties for the highest cosine."""
    cosines: tuple[float, ...]
    """These are the stem's cosines with the answer and then with each distractor."""
    z: float | None
    """This is the answer's lead over the distractors' mean, in their sample standard deviation if any."""


@dataclass(frozen=True, slots=True)
class SynonymResult:
    accuracy: float
    corrected: float
    """This is the accuracy corrected for guessing: (accuracy - chance) / (1 - chance)."""
    chance: float
    standard_error: float | None
    """This is the standard error of the accuracy, over items."""
    mean_z: float | None
    median_z: float | None
    items: tuple[ItemResult, ...]


@dataclass(frozen=True, slots=True)
class WordPair:
    first: str
    second: str
    score: float


@dataclass(frozen=True, slots=True)
class PairResult:
    spearman: float | None
    pearson: float | None
    """Both correlations are None without two known pairs that differ in score and in cosine."""
    pairs: tuple[WordPair, ...]
    """These are the pairs whose words the space has. The rest are only counted, in `unknown`."""
    cosines: tuple[float, ...]
    unknown: int


def read_synonym_items(path: Path | str) -> list[SynonymItem]:
    """Read a table with `stem`, `choice_1`, `choice_2` and so on, and the right one in `answer`."""
    table = read_table_file(path, ("stem", "choice_1", "choice_2", "answer"))
    columns = [column for column in table.columns if re.fullmatch(r"choice\d+", column_key(column))]
    read = [_synonym_item(row, columns) for row in table.rows]
    _refuse(table.name, [each for each in read if isinstance(each, Problem)], len(read))
    return [each for each in read if isinstance(each, SynonymItem)]


def read_word_pairs(path: Path | str) -> list[WordPair]:
    """Read a table with `word_1`, `word_2` and `score`."""
    table = read_table_file(path, ("word_1", "word_2", "score"))
    pairs, problems = [], []
    for row, score in zip(table.rows, table.numbers("score"), strict=True):
        if row["word_1"] and row["word_2"] and score is not None:
            pairs.append(WordPair(row["word_1"], row["word_2"], score))
        else:
            problems.append(row.problem("A pair needs two words and a score."))
    _refuse(table.name, problems, len(table.rows))
    return pairs


def synonym_test(space: Space, items: Sequence[SynonymItem], *, reduced: bool = True) -> SynonymResult:
    """Answer each item with the choice nearest its stem. `reduced=False` takes the test without the SVD."""
    choices = [(item.answer, *item.distractors) for item in items]
    stems = [item.stem for item, own in zip(items, choices, strict=True) for _ in own]
    cosines = word_cosines(space, stems, [word for own in choices for word in own], reduced=reduced)
    by_item = np.split(cosines, np.cumsum([len(own) for own in choices])[:-1])
    results = tuple(_item_result(space, item, own) for item, own in zip(items, by_item, strict=True))
    credits = [result.credit for result in results]
    accuracy, chance = fmean(credits), fmean(1 / len(own) for own in choices)
    zs = [result.z for result in results if result.z is not None]
    return SynonymResult(
        accuracy=accuracy,
        corrected=(accuracy - chance) / (1 - chance),
        chance=chance,
        standard_error=stdev(credits) / math.sqrt(len(credits)) if len(credits) > 1 else None,
        mean_z=fmean(zs) if zs else None,
        median_z=median(zs) if zs else None,
        items=results,
    )


def pair_test(space: Space, pairs: Sequence[WordPair], *, reduced: bool = True) -> PairResult:
    """Correlate the cosines of word pairs with people's scores."""
    known = tuple(pair for pair in pairs if space.rows(pair.first) and space.rows(pair.second))
    cosines = word_cosines(space, [p.first for p in known], [p.second for p in known], reduced=reduced)
    scores = [pair.score for pair in known]
    rho, r = (float(measure(cosines, scores)[0]) if known else math.nan for measure in (spearman, pearson))
    return PairResult(
        spearman=None if math.isnan(rho) else rho,
        pearson=None if math.isnan(r) else r,
        pairs=known,
        cosines=tuple(cosines.tolist()),
        unknown=len(pairs) - len(known),
    )


def word_cosines(
    space: Space, first: Sequence[str], second: Sequence[str], *, reduced: bool = True
) -> Doubles:
    """Compare each pair by its rows of U S or, unreduced, of the weighted matrix. Unknown words get 0."""
    if reduced:
        a, b = (unit_rows(space.word_vectors(words)) for words in (first, second))
        return np.asarray(np.einsum("ij,ij->i", a, b))
    x, y = ((space.weighted_counts(words) @ space.matrix).astype(np.float64) for words in (first, second))
    lengths = np.sqrt((x * x).sum(axis=1) * (y * y).sum(axis=1))
    return np.asarray((x * y).sum(axis=1) / np.where(lengths > 0, lengths, 1))


def _item_result(space: Space, item: SynonymItem, cosines: Doubles) -> ItemResult:
    if not (space.rows(item.stem) and space.rows(item.answer)):
        return ItemResult(item, False, 1 / len(cosines), tuple(cosines.tolist()), None)
    best = cosines >= cosines.max() - _COSINE_TOLERANCE
    spread = cosines[1:].std(ddof=1) if len(cosines) > 2 else 0
    z = float((cosines[0] - cosines[1:].mean()) / spread) if spread > _COSINE_TOLERANCE else None
    return ItemResult(item, True, float(best[0] / best.sum()), tuple(cosines.tolist()), z)


def _synonym_item(row: Row, columns: Sequence[str]) -> SynonymItem | Problem:
    choices = [row[column] for column in columns if row[column]]
    distractors = tuple(choice for choice in choices if choice.casefold() != row["answer"].casefold())
    if not row["stem"] or len(choices) < 2:
        return row.problem("An item needs a stem and at least two choices.")
    if len(distractors) != len(choices) - 1:
        return row.problem(f"The answer {row['answer']!r} must be exactly one of: {', '.join(choices)}.")
    return SynonymItem(row["stem"], row["answer"], distractors)


def _refuse(name: str, problems: Sequence[Problem], rows: int) -> None:
    raise_any(problems)
    if not rows:
        raise InputError.at(name, None, "The table has no rows under its header.")
