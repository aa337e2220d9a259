"""Fit a matcher's weights on all the questions, and again without each fifth of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tutor.lab.refit.examples import FOLDS, ExampleSet, rating_sets
from tutor.lab.refit.kernel import fit_kernel, question_groups
from tutor.lab.refit.network import fit_network
from tutor.lab.refit.observations import Observed, observe
from tutor.lab.refit.practice import practice_set
from tutor.matchers.meaning.neural import shared_networks
from tutor.matchers.meaning.weights import Folds, Weights, fingerprint, save
from tutor.progress import Progress, no_progress


def refit(
    ratings: Path, matchers: Sequence[str], out: Path, progress: Progress = no_progress
) -> list[ExampleSet]:
    """Write each matcher's weights to `out`, and return what they were fitted on."""
    sets = [*rating_sets(ratings), practice_set()]
    for matcher in matchers:
        networks = shared_networks() if matcher == "semantic" else None
        observed = [each for examples in sets for each in observe(examples, networks, progress)]
        save(out, matcher, *fit_with_folds(observed, progress))
    return sets


def fit_with_folds(observed: Sequence[Observed], progress: Progress = no_progress) -> tuple[Weights, Folds]:
    networks = []
    for fold in range(FOLDS + 1):
        progress("Fitting", fold / (FOLDS + 1))
        networks.append(fit_network([each for each in observed if each.example.fold != fold]))
    groups = question_groups(observed, networks)
    fitted = [
        replace(weights, kernel=fit_kernel([each for each in groups if each.fold != fold]))
        for fold, weights in enumerate(networks)
    ]
    questions: dict[str, dict[str, int]] = {}
    for example in (each.example for each in observed):
        question = example.answer.question
        wording = question.expectations[0].answers[0]
        questions.setdefault(fingerprint(question.text), {})[fingerprint(wording)] = example.fold
    return fitted[FOLDS], Folds(fitted[:FOLDS], questions)
