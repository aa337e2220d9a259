"""Fit `lexical`'s weights on all the questions, and again without each fifth of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tutor.errors import TutorError
from tutor.lab.refit.examples import FOLDS, ExampleSet, rating_sets
from tutor.lab.refit.kernel import FEWEST_ANSWERS, QuestionResiduals, fit_kernel, marked_groups
from tutor.lab.refit.measuring import MeasuredExample, measure
from tutor.lab.refit.network import fit_network
from tutor.lab.refit.practice import practice_set
from tutor.matchers.lexical.estimates import estimate_from
from tutor.matchers.lexical.kernels import AnswerMatrix
from tutor.matchers.lexical.mark_regression import vectors_of
from tutor.matchers.lexical.weights import Folds, Weights, save
from tutor.matchers.mark_adapter import residuals
from tutor.matchers.marks import fingerprint
from tutor.progress import Progress, no_progress


def refit(ratings: Path, out: Path, progress: Progress = no_progress) -> list[ExampleSet]:
    """Write the weights to `out`, and return what they were fitted on."""
    sets = [*rating_sets(ratings), practice_set()]
    _check_groups(sets)
    measured = [each for examples in sets for each in measure(examples, progress)]
    save(out, *fit_with_folds(measured, progress))
    return sets


def _check_groups(sets: Sequence[ExampleSet]) -> None:
    """Raise unless the kernel still has a question to be fitted on, whichever fold is left out."""
    groups = marked_groups(
        ((rated.name, each.answer.question.id), each.answer.text, each.fold)
        for rated in sets
        for each in rated.examples
    )
    if len({folds[0] for folds in groups}) <= 1:
        raise TutorError(
            f"Refitting needs questions with at least {FEWEST_ANSWERS} different rated answers in two of its"
            f" {FOLDS} folds. Add more questions that have so many answers."
        )


def fit_with_folds(
    measured: Sequence[MeasuredExample], progress: Progress = no_progress
) -> tuple[Weights, Folds]:
    networks = []
    for fold in range(FOLDS + 1):
        progress("Fitting", fold / (FOLDS + 1))
        networks.append(fit_network([each for each in measured if each.example.fold != fold]))
    groups = [
        (answers[0].example.fold, _group(answers, networks[answers[0].example.fold]))
        for answers in marked_groups(
            ((each.set_name, each.example.answer.question.id), each.example.answer.text, each)
            for each in measured
        )
    ]
    fitted = [
        replace(weights, kernel=fit_kernel([each for own, each in groups if own != fold]))
        for fold, weights in enumerate(networks)
    ]
    questions: dict[str, dict[str, int]] = {}
    for example in (each.example for each in measured):
        question = example.answer.question
        wording = question.expectations[0].answers[0]
        questions.setdefault(fingerprint(question.text), {})[fingerprint(wording)] = example.fold
    return fitted[FOLDS], Folds(fitted[:FOLDS], questions)


def _group(answers: Sequence[MeasuredExample], held_out: Weights) -> QuestionResiduals:
    """Return a question's residuals under weights that did not see it, as marks serve new questions."""
    matrix = AnswerMatrix(
        [
            vectors_of(each.measurement, estimate_from(each.measurement, held_out), held_out)
            for each in answers
        ]
    )
    errors = residuals([each.example.mark for each in answers], matrix.estimates)
    return QuestionResiduals(not answers[0].example.label, matrix.kernels(matrix), errors)
