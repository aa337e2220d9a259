"""Fit the calibration on the development split, through the very graphs that judge students' answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from tutor.assessment.assess import targets_of
from tutor.lab.refit.kernel import Group, fit_kernel, marked_groups
from tutor.lab.training.turns import LabelledTurn
from tutor.matchers.mark_adapter import residuals
from tutor.matchers.semantic.calibration import Calibration
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.judge import Judge
from tutor.matchers.semantic.learning import Points, rows_of
from tutor.matchers.semantic.manifest import MANIFEST, SAID
from tutor.matchers.semantic.passage import turn_tokens
from tutor.progress import Progress

_LABELS = len(MANIFEST.labels)
_STEP = 100


@dataclass(frozen=True)
class JudgedPair:
    turn: LabelledTurn
    label: str | float
    row: Array
    """Of `rows_of`, for the wording that the turn comes nearest to."""


def judged_pairs(judge: Judge, turns: Sequence[LabelledTurn], progress: Progress) -> list[JudgedPair]:
    tokeniser = judge.tokeniser

    def pairs_of(turn: LabelledTurn) -> list[JudgedPair]:
        targets = targets_of(turn.question)
        context = tokeniser.context(turn.question.text, turn.pending, turn.previous)
        wordings = tuple(tokeniser.wording(text) for target in targets for text in target.wordings)
        rows = rows_of(judge.infer(context, turn_tokens(turn.text, tokeniser), wordings))
        by_target = np.split(rows, np.cumsum([len(target.wordings) for target in targets])[:-1])
        return [
            JudgedPair(turn, turn.labels[target.id], own[softmax(own[:, :_LABELS], axis=1)[:, SAID].argmax()])
            for target, own in zip(targets, by_target, strict=True)
        ]

    pairs: list[JudgedPair] = []
    for start in range(0, len(turns), _STEP):
        progress("Calibrating", start / len(turns))
        pairs += (each for found in judge.map(pairs_of, turns[start : start + _STEP]) for each in found)
    return pairs


def calibrate(pairs: Sequence[JudgedPair], questions: Collection[str]) -> Calibration:
    """`questions` are the fingerprints of all that training and calibration used."""
    temperature, *bias = _scaling([each for each in pairs if isinstance(each.label, str)]).round(4).tolist()
    scaled = Calibration(temperature=temperature, bias=bias, kernel=[], questions=sorted(questions))
    real = (
        ((each.turn.source, each.turn.question.id), each.turn.text, each)
        for each in pairs
        if each.turn.source != "written"
    )
    kernel = fit_kernel([_group(answers, scaled) for answers in marked_groups(real)])
    return scaled.model_copy(update={"kernel": kernel.round(4).tolist()})


def _scaling(pairs: Sequence[JudgedPair]) -> Array:
    """The temperature and biases under which the labels are likeliest (Guo et al. 2017)."""
    logits = np.array([each.row[:_LABELS] for each in pairs], float)
    labels = np.array([MANIFEST.labels.index(str(each.label)) for each in pairs])

    def surprise(values: Array) -> float:
        scaled = log_softmax(logits / values[0] + values[1:], axis=1)
        return float(-scaled[np.arange(len(labels)), labels].mean())

    return np.asarray(minimize(surprise, [1.0] + [0.0] * _LABELS).x)


def _group(answers: Sequence[JudgedPair], calibration: Calibration) -> Group:
    points = Points.of(
        [each.turn.text for each in answers], np.array([each.row for each in answers]), calibration
    )
    marks = [float(each.label == "said") if isinstance(each.label, str) else each.label for each in answers]
    is_graded = not isinstance(answers[0].label, str)
    return Group(is_graded, points.kernels(points), residuals(marks, points.estimates))
