import csv
import json

import numpy as np
from click.testing import CliRunner

from tutor.cli.refit import command
from tutor.errors import TutorError
from tutor.lab.refit import fit, network
from tutor.lab.refit.examples import ExampleSet, rating_sets
from tutor.lab.refit.measuring import measure
from tutor.lab.refit.practice import practice_set
from tutor.matchers.lexical.estimates import estimate_from
from tutor.matchers.lexical.weights import Weights, shipped
from tutor.matchers.marks import fingerprint
from tutor.progress import no_progress

ANIMALS = {
    "cats": "mice",
    "owls": "voles",
    "seals": "fish",
    "bees": "nectar",
    "cows": "grass",
    "pandas": "bamboo",
}


def write_set(folder, counts=range(2, 6)):
    folder.mkdir(parents=True)
    questions = [(name, f"What do {name} do?", f"They feed on {food}.") for name, food in ANIMALS.items()]
    answers = [
        (name, f"Some {count} of them feed on {food}", 5 * (food == right))
        for name, right in ANIMALS.items()
        for food in [*ANIMALS.values(), right, right]
        for count in counts
    ]
    tables = {
        "questions": [("question_id", "question", "reference"), *questions],
        "answers": [("question_id", "answer", "rater_1"), *answers],
    }
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)


def test_refitting_writes_weights_that_fit_the_ratings_and_spreads_the_questions_over_every_fold(
    tmp_path, monkeypatch
):
    write_set(tmp_path / "ratings" / "zoo")
    monkeypatch.setattr(network, "TRAINING_STEPS", 100)
    monkeypatch.setattr(fit, "practice_set", lambda: ExampleSet("practice", practice_set().examples[:60]))
    arguments = [str(tmp_path / "ratings"), "--out", str(tmp_path / "out")]
    assert CliRunner().invoke(command, arguments, catch_exceptions=False).exit_code == 0

    weights = Weights.from_json(json.loads((tmp_path / "out" / "lexical.json").read_text()))
    assert weights.features == shipped()[0].features
    measured = measure(rating_sets(tmp_path / "ratings")[0], no_progress)
    scores = [estimate_from(each.measurement, weights).score for each in measured]
    assert np.corrcoef(scores, [each.example.mark for each in measured])[0, 1] > 0.9
    folds = json.loads((tmp_path / "out" / "lexical-folds.json").read_text())
    left_out = [
        fold for name in ANIMALS for fold in folds["questions"][fingerprint(f"What do {name} do?")].values()
    ]
    assert set(left_out) == set(range(len(folds["weights"])))


def test_a_folder_with_no_ratings_is_refused(tmp_path):
    error = CliRunner().invoke(command, [str(tmp_path), "--out", str(tmp_path)]).exception
    assert isinstance(error, TutorError) and "answers.csv" in str(error)


def test_ratings_with_too_few_different_answers_are_refused_before_any_fitting(tmp_path, monkeypatch):
    write_set(tmp_path / "zoo", counts=range(3))
    monkeypatch.delattr(fit, "measure")
    error = CliRunner().invoke(command, [str(tmp_path), "--out", str(tmp_path / "out")]).exception
    assert isinstance(error, TutorError) and "22 different rated answers" in str(error)
