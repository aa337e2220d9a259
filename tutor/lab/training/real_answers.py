"""Real students' answers with human ratings, split by question for training, development and the test."""

from pathlib import Path
from typing import Literal

from tutor.lab.refit.examples import ExampleSet, rating_sets
from tutor.lab.training.turns import LabelledTurn

Split = Literal["training", "development", "test"]

_TEST_FOLD, _DEVELOPMENT_FOLD = 0, 1
_LABEL_OF_VERDICT = {
    "correct": "said",
    "partial": "partial",
    "contradictory": "contradicted",
    "irrelevant": "unsaid",
    "non_answer": "unsaid",
}


def real_turns(ratings: Path, split: Split) -> list[LabelledTurn]:
    turns = []
    for rated in rating_sets(ratings):
        splits = splits_of(rated)
        for example in rated.examples:
            question = example.answer.question
            if splits[question.id] == split:
                labels = {question.expectations[0].id: _LABEL_OF_VERDICT.get(example.label, example.mark)}
                turns.append(LabelledTurn(question, example.answer.text, labels, source=rated.name))
    return turns


def splits_of(rated: ExampleSet) -> dict[str, Split]:
    """Return each question's split.

    The test is one of `lexical`'s five folds, and development half of the next.
    """
    folds = {each.answer.question.id: each.fold for each in rated.examples}
    development = sorted(key for key, fold in folds.items() if fold == _DEVELOPMENT_FOLD)[::2]
    return {
        key: "test" if fold == _TEST_FOLD else "development" if key in development else "training"
        for key, fold in folds.items()
    }
