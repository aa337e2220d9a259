"""The rated answers that the weights are fitted on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tutor.assessment.assess import Answer
from tutor.errors import TutorError
from tutor.lab.dataset import read_answers, read_questions
from tutor.lab.ratings import read_ratings
from tutor.lab.scale import VERDICT_VALUES

FOLDS = 5
CORPORA = {
    "mohler": "data-structures",
    "scientsbank": "school-science",
    "beetle": "school-science",
    "saf": "computer-literacy",
}
"""For each public rating set, this names the folder of `corpora` that is on its subject."""
FOLDED_BY_TOPIC = ("mohler",)
"""These sets are held out a topic at a time, since their questions on one topic overlap so much."""


@dataclass(frozen=True)
class Example:
    answer: Answer
    mark: float
    label: str
    """This is a verdict, or empty where the raters gave a number."""
    fold: int


@dataclass(frozen=True)
class ExampleSet:
    name: str
    examples: list[Example]
    corpus: Path | None = None

    def documents(self) -> list[str]:
        questions = {each.answer.question.id: each.answer.question for each in self.examples}
        return [item for question in questions.values() for item in question.documents()]


def rating_sets(ratings: Path) -> list[ExampleSet]:
    """Read each folder that has questions.csv, and answers.csv with `label` or `rater_*` columns."""
    folders = sorted(path.parent for path in ratings.glob("*/answers.csv"))
    if not folders:
        raise TutorError(f"{ratings} has no folder with a questions.csv and an answers.csv in it.")
    return [_rating_set(folder) for folder in folders]


def _rating_set(folder: Path) -> ExampleSet:
    questions = read_questions(folder / "questions.csv")
    sheet = read_answers(folder / "answers.csv", questions)
    if "label" in sheet.table.columns:
        labels = sheet.table.texts("label")
        if unknown := set(labels) - set(VERDICT_VALUES):
            raise TutorError(
                f"{sheet.table.name}: the label {min(unknown)!r} is none of {', '.join(VERDICT_VALUES)}."
            )
        marks = [VERDICT_VALUES[label] for label in labels]
    else:
        values = read_ratings(sheet.table).values
        labels, marks = [""] * len(values), (np.nanmean(values, axis=1) / np.nanmax(values)).tolist()
    groups = questions.topics if folder.name in FOLDED_BY_TOPIC else {key: key for key in questions.questions}
    folds = assign_folds(list(groups.values()))
    examples = [
        Example(Answer(text, question), mark, label, folds[groups[question.id]])
        for text, question, mark, label in zip(sheet.texts, sheet.questions, marks, labels, strict=True)
        if not np.isnan(mark)
    ]
    corpus = folder.absolute().parent.parent / "corpora" / CORPORA.get(folder.name, folder.name)
    return ExampleSet(folder.name, examples, corpus if corpus.is_dir() else None)


def assign_folds(groups: Sequence[str]) -> dict[str, int]:
    shuffled = sorted(set(groups))
    random.Random(0).shuffle(shuffled)
    return {group: index % FOLDS for index, group in enumerate(shuffled)}
