"""The rated answers that the weights are fitted on."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
import yaml

from tutor.assessment.assess import Answer, targets_of
from tutor.errors import TutorError
from tutor.lab.dataset import read_answers, read_questions
from tutor.lab.ratings import read_ratings
from tutor.script.bundled import bundled_course
from tutor.script.model import Expectation, Question

FOLDS = 5
CORPORA = {
    "mohler": "data-structures",
    "scientsbank": "school-science",
    "beetle": "school-science",
    "saf": "computer-literacy",
}
"""For each public rating set, the folder of `corpora`, beside the ratings, that is on its subject."""
FOLDED_BY_TOPIC = ("mohler",)
"""Its questions on one topic overlap so much that holding out a single one would flatter the weights."""
MARKS = {"correct": 1.0, "partial": 0.5, "contradictory": 0.0, "irrelevant": 0.0, "non_answer": 0.0}
_SIBLING_ANSWERS = 3


@dataclass(frozen=True)
class Example:
    answer: Answer
    mark: float
    label: str
    """A verdict, or empty where the raters gave a number."""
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
    """Each folder that has questions.csv and answers.csv, the latter with `label` or `rater_*` columns."""
    folders = sorted(path.parent for path in ratings.glob("*/answers.csv"))
    if not folders:
        raise TutorError(f"{ratings} has no folder with a questions.csv and an answers.csv in it.")
    return [_rating_set(folder) for folder in folders]


def _rating_set(folder: Path) -> ExampleSet:
    questions = read_questions(folder / "questions.csv")
    sheet = read_answers(folder / "answers.csv", questions)
    if "label" in sheet.table.columns:
        labels = sheet.table.texts("label")
        if unknown := set(labels) - set(MARKS):
            raise TutorError(f"{sheet.table.name}: the label {min(unknown)!r} is none of {', '.join(MARKS)}.")
        marks = [MARKS[label] for label in labels]
    else:
        values = read_ratings(sheet.table).values
        labels, marks = [""] * len(values), (np.nanmean(values, axis=1) / np.nanmax(values)).tolist()
    groups = questions.topics if folder.name in FOLDED_BY_TOPIC else {key: key for key in questions.questions}
    folds = _dealt(list(groups.values()))
    examples = [
        Example(Answer(text, question), mark, label, folds[groups[question.id]])
        for text, question, mark, label in zip(sheet.texts, sheet.questions, marks, labels, strict=True)
        if mark == mark
    ]
    corpus = folder.absolute().parent.parent / "corpora" / CORPORA.get(folder.name, folder.name)
    return ExampleSet(folder.name, examples, corpus if corpus.is_dir() else None)


def _dealt(groups: Sequence[str]) -> dict[str, int]:
    shuffled = sorted(set(groups))
    random.Random(0).shuffle(shuffled)
    return {group: index % FOLDS for index, group in enumerate(shuffled)}


def practice_set() -> ExampleSet:
    """Model-labelled answers to single claims, and what the bundled course's own wordings imply."""
    written = yaml.load(files(__package__).joinpath("practice.yaml").read_bytes(), yaml.BaseLoader)
    course = bundled_course().questions
    folds = _dealt([*written, *(question.text for question in course)])
    chance = random.Random(0)
    labelled = [each for text, claims in written.items() for each in _written(text, claims, chance)]
    labelled += [each for question in course for each in _implied(question, chance)]
    examples = [
        Example(answer, MARKS[label], label, folds[answer.question.text]) for answer, label in labelled
    ]
    return ExampleSet("practice", examples)


def _asking(text: str, expectation: Expectation) -> Question:
    return Question(id=f"{text} {expectation.answers}", text=text, expectations=(expectation,))


def _written(text: str, claims: list[dict[str, str]], chance: random.Random) -> Iterator[tuple[Answer, str]]:
    parted = [{key: value.split(" | ") for key, value in claim.items()} for claim in claims]
    for claim in parted:
        question = _asking(text, Expectation(id="claim", answers=tuple(claim["wordings"])))
        for label in MARKS:
            yield from ((Answer(each, question), label) for each in claim.get(label, ()))
        others = [each for other in parted if other is not claim for each in other["correct"]]
        for each in chance.sample(others, min(_SIBLING_ANSWERS, len(others))):
            yield Answer(each, question), "irrelevant"
        yield from _garbled(claim["wordings"][0], question, chance)


def _garbled(wording: str, question: Question, chance: random.Random) -> Iterator[tuple[Answer, str]]:
    words = wording.rstrip(".").lower().split()
    if len(words) > 5:
        yield Answer(" ".join(chance.sample(words, len(words))), question), "irrelevant"


def _implied(question: Question, chance: random.Random) -> Iterator[tuple[Answer, str]]:
    """Each wording answers the other wordings of its expectation, and no other expectation."""
    cues = {target.id: target.cues for target in targets_of(question)}
    for expectation in question.expectations:
        others = [each for each in question.expectations if each is not expectation]
        whole = _asking(question.text, expectation)
        for wording in expectation.answers if len(expectation.answers) > 1 else ():
            rest = tuple(each for each in expectation.answers if each != wording)
            yield (
                Answer(wording, _asking(question.text, expectation.model_copy(update={"answers": rest}))),
                "correct",
            )
        beside = [each for other in (*others, *question.misconceptions) for each in other.answers]
        pendings = ["", "", *(cue.text for cue in expectation.hints[:1])]
        for each, pending in zip(
            chance.sample(beside, min(len(pendings), len(beside))), pendings, strict=False
        ):
            yield Answer(each, whole, pending), "irrelevant"
        for cue, replies in cues[expectation.id]:
            if len(replies) > 1:
                prompts = tuple(
                    each.model_copy(update={"answer": "|".join(replies[:-1])}) for each in expectation.prompts
                )
                narrowed = _asking(question.text, expectation.model_copy(update={"prompts": prompts}))
                yield Answer(replies[-1], narrowed, cue), "correct"
                wrong = [reply for other in others for _, given in cues[other.id] for reply in given]
                yield from (
                    (Answer(each, whole, cue), "irrelevant")
                    for each in chance.sample(wrong, min(1, len(wrong)))
                )
