"""Fit the network that turns features into a verdict's probabilities and a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from tutor.lab.refit.measuring import MeasuredExample
from tutor.matchers.lexical.weights import OUTCOMES, Weights, standardised

Matrix = NDArray[np.float32]

ENSEMBLE_SIZE = 4
"""This many networks are fitted from different random starts, and their logits are averaged."""
HIDDEN_UNITS = 16
TRAINING_STEPS = 1200
BATCH_SIZE = 256
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.005
SET_WEIGHTS = {"practice": (1.5, 0.5), "saf": (0.25, 0.25), "mohler": (1.0, 2.0)}
"""A set has a weight for the verdict and one for the score. Practice answers say little of the score."""
GRADED_WEIGHT = 4.0
"""Marks on a scale are few, and teach the score more than verdicts turned into numbers do."""
LENIENCY_KEPT = 0.2
"""The score keeps this share of the graded sets' leniency. In the other sets a wrong answer gets 0."""
LOWEST_CORRECT_MARK = 0.9


@dataclass(frozen=True)
class _Data:
    inputs: Matrix
    outcomes: Matrix
    """Rows are answers and columns are outcomes. For a numeric mark, every outcome that it allows is 1."""
    marks: Matrix
    graded_set: Matrix
    """Rows are answers and columns are the sets with numeric marks, each of which has its own leniency."""
    weights: Matrix
    """This is each answer's weight for its outcome and for its mark."""


def fit_network(measured: Sequence[MeasuredExample]) -> Weights:
    names = tuple(measured[0].measurement.features)
    values = np.array([[each.measurement.features[name] for name in names] for each in measured])
    # A rare feature would otherwise be scaled up so far that a single case could outweigh all the rest.
    spread = np.maximum(values.std(axis=0), 0.2 * np.abs(values).max(axis=0).clip(1e-3, 1))
    centre = values.mean(axis=0)
    data = _data(measured, standardised(values, centre, spread))
    hidden, hidden_bias, from_units, direct, bias, leniency = zip(
        *(_fit_member(data, seed) for seed in range(ENSEMBLE_SIZE)), strict=True
    )
    output_bias = np.mean(bias, axis=0)
    output_bias[-1] += LENIENCY_KEPT * np.mean(leniency, axis=0)[:, -1].sum() / max(len(leniency[0]), 1)
    output = np.concatenate([np.concatenate(from_units) / ENSEMBLE_SIZE, np.mean(direct, axis=0)])
    hidden_weights, hidden_biases = np.hstack(hidden).astype(float), np.hstack(hidden_bias).astype(float)
    return Weights(
        names, centre, spread, hidden_weights, hidden_biases, output, output_bias, kernel=np.zeros(0)
    )


def _data(measured: Sequence[MeasuredExample], inputs: NDArray[np.floating]) -> _Data:
    graded = sorted({each.set_name for each in measured if not each.example.label})
    rows = [
        (
            _allowed(each.example.label, each.example.mark),
            each.example.mark,
            [each.set_name == name for name in graded],
            np.multiply(
                (1, 1) if each.example.label else (0.5, GRADED_WEIGHT), SET_WEIGHTS.get(each.set_name, 1)
            ),
        )
        for each in measured
    ]
    return _Data(*(np.asarray(each, np.float32) for each in (inputs, *zip(*rows, strict=True))))


def _allowed(label: str, mark: float) -> list[bool]:
    if label:
        return [outcome == label.replace("non_answer", "irrelevant") for outcome in OUTCOMES]
    return [(outcome == "correct") == (mark >= LOWEST_CORRECT_MARK) for outcome in OUTCOMES]


def _fit_member(data: _Data, seed: int) -> list[Matrix]:
    """Fit one network with Adam, on the cross-entropy of outcomes and marks."""
    rng = np.random.default_rng(seed)
    features, outputs = data.inputs.shape[1], len(OUTCOMES) + 1
    shapes = [(features, HIDDEN_UNITS), (HIDDEN_UNITS,), (HIDDEN_UNITS, outputs), (features, outputs)]
    shapes += [(outputs,), (data.graded_set.shape[1], outputs)]
    parameters = [np.zeros(shape, np.float32) for shape in shapes]
    for at in (0, 2):
        parameters[at] += rng.normal(0, shapes[at][0] ** -0.5, shapes[at]).astype(np.float32)
    decays = [WEIGHT_DECAY, 0, WEIGHT_DECAY, WEIGHT_DECAY * 5, 0, 0]
    means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    for step in range(TRAINING_STEPS):
        gradients = _gradients(parameters, data, rng.integers(len(data.marks), size=BATCH_SIZE))
        pace = min((step + 1) / 30, 1 - step / TRAINING_STEPS)
        for values, gradient, decay, mean, square in zip(
            parameters, gradients, decays, means, squares, strict=True
        ):
            gradient += decay * values
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            values -= LEARNING_RATE * pace * mean / (np.sqrt(square) + 1e-6)
    return parameters


def _gradients(parameters: Sequence[Matrix], data: _Data, rows: NDArray[np.int64]) -> list[Matrix]:
    hidden, hidden_bias, from_units, direct, bias, leniency = parameters
    inputs, sets, weights = data.inputs[rows], data.graded_set[rows], data.weights[rows]
    units = np.tanh(inputs @ hidden + hidden_bias)
    logits = units @ from_units + inputs @ direct + bias + sets @ leniency
    probabilities = softmax(logits[:, :-1], axis=1)
    allowed = probabilities * data.outcomes[rows] + 1e-12
    outcome_error = (probabilities - allowed / allowed.sum(axis=1, keepdims=True)) * weights[:, :1]
    mark_error = (expit(logits[:, -1]) - data.marks[rows]) * weights[:, 1]
    error = np.column_stack([outcome_error, mark_error]) / len(rows)
    inner = error @ from_units.T * (1 - units**2)
    return [
        inputs.T @ inner,
        inner.sum(axis=0),
        units.T @ error,
        inputs.T @ error,
        error.sum(axis=0),
        sets.T @ error,
    ]
