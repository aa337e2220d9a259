"""Fit the calibration on the development split, through the very graphs that judge students' answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares, minimize
from scipy.special import log_softmax, softmax

from tutor.assessment.assess import targets_of
from tutor.errors import TutorError
from tutor.lab.refit.kernel import FEWEST_ANSWERS, QuestionResiduals, fit_kernel, marked_groups
from tutor.lab.training.turns import LabelledTurn
from tutor.matchers.mark_adapter import residuals
from tutor.matchers.semantic.calibration import PARTIAL_WORTH, Calibration, scores_of
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.comparisons import Comparer, ComparisonParts
from tutor.matchers.semantic.learning import AnswerViews
from tutor.matchers.semantic.manifest import MANIFEST, SAID
from tutor.matchers.semantic.passage import turn_tokens
from tutor.progress import Progress

_LABELS = len(MANIFEST.labels)
_TURNS_BETWEEN_REPORTS = 100
_SCORE_OF_LABEL = {"said": 1.0, "partial": PARTIAL_WORTH}


@dataclass(frozen=True)
class JudgedPair:
    turn: LabelledTurn
    label: str | float
    row: Array
    """This is the comparison with the wording that the turn comes nearest to."""


def check_development(turns: Sequence[LabelledTurn]) -> None:
    """Raise if these turns could not be calibrated on, so that no training is wasted on them."""
    if not any(isinstance(label, str) for each in turns for label in each.labels.values()):
        raise TutorError("Calibration needs labelled turns, and the data's `development` folder has none.")
    if not marked_groups(
        (_question_key(each), each.text, each) for each in turns if each.source != "written"
    ):
        raise TutorError(
            f"Calibration needs a development question with at least {FEWEST_ANSWERS} different rated"
            " answers, and the ratings have none. About one question in ten is kept for development, so add"
            " more questions that have so many answers."
        )


def _question_key(turn: LabelledTurn) -> tuple[str, str]:
    return turn.source, turn.question.id


def judged_pairs(comparer: Comparer, turns: Sequence[LabelledTurn], progress: Progress) -> list[JudgedPair]:
    judge, tokeniser = comparer.judge, comparer.judge.tokeniser

    def pairs_of(turn: LabelledTurn) -> list[JudgedPair]:
        targets = targets_of(turn.question)
        context = tokeniser.context(turn.question.text, turn.pending, turn.previous)
        wordings = [text for target in targets for text in target.wordings]
        rows, _ = comparer.compare(
            turn.question.text, context, turn.text, turn_tokens(turn.text, tokeniser), wordings
        )
        by_target = np.split(rows, np.cumsum([len(target.wordings) for target in targets])[:-1])
        return [
            JudgedPair(
                turn,
                turn.labels[target.id],
                own[softmax(ComparisonParts.of(own).logits, axis=1)[:, SAID].argmax()],
            )
            for target, own in zip(targets, by_target, strict=True)
        ]

    pairs: list[JudgedPair] = []
    for start in range(0, len(turns), _TURNS_BETWEEN_REPORTS):
        progress("Calibrating", start / len(turns))
        pairs += (
            each
            for found in judge.map(pairs_of, turns[start : start + _TURNS_BETWEEN_REPORTS])
            for each in found
        )
    return pairs


def calibrate(pairs: Sequence[JudgedPair], questions: Collection[str]) -> Calibration:
    """Fit the calibration. `questions` holds the fingerprint of each question that the judge has seen."""
    temperature, *bias = _scaling([each for each in pairs if isinstance(each.label, str)]).round(4).tolist()
    scaled = Calibration(
        temperature=temperature,
        bias=bias,
        score_weights=_score_weights(pairs),
        kernel=[],
        questions=sorted(questions),
    )
    real = (
        (_question_key(each.turn), each.turn.text, each) for each in pairs if each.turn.source != "written"
    )
    kernel = fit_kernel([_group(answers, scaled) for answers in marked_groups(real)])
    return scaled.model_copy(update={"kernel": kernel.round(4).tolist()})


def _scaling(pairs: Sequence[JudgedPair]) -> Array:
    """Return the temperature and biases under which the labels are likeliest (Guo et al. 2017)."""
    logits = np.array([ComparisonParts.of(each.row).logits for each in pairs], float)
    labels = np.array([MANIFEST.labels.index(str(each.label)) for each in pairs])

    def log_loss(values: Array) -> float:
        scaled = log_softmax(logits / values[0] + values[1:], axis=1)
        return float(-scaled[np.arange(len(labels)), labels].mean())

    return np.asarray(minimize(log_loss, [1.0] + [0.0] * _LABELS).x)


def _score_weights(pairs: Sequence[JudgedPair]) -> list[float]:
    """Fit by least squares. Each source counts alike and has its own intercept, and their mean is kept."""
    columns = ComparisonParts.of(np.array([each.row for each in pairs]))
    marks = np.array(
        [_SCORE_OF_LABEL.get(each.label, 0) if isinstance(each.label, str) else each.label for each in pairs]
    )
    sources = np.unique([each.turn.source for each in pairs], return_inverse=True)[1]
    shared, sizes = 2, np.bincount(sources)

    def errors(values: Array) -> Array:
        weights = np.column_stack([np.tile(values[:shared], (len(pairs), 1)), values[shared:][sources]])
        return np.asarray((scores_of(columns, weights) - marks) / sizes[sources] ** 0.5)

    fitted = least_squares(errors, [0.1] * shared + [0.4] * len(sizes)).x
    return [round(float(each), 4) for each in (*fitted[:shared], fitted[shared:].mean())]


def _group(answers: Sequence[JudgedPair], calibration: Calibration) -> QuestionResiduals:
    points = AnswerViews.of(
        [each.turn.text for each in answers], np.array([each.row for each in answers]), calibration
    )
    marks = [float(each.label == "said") if isinstance(each.label, str) else each.label for each in answers]
    is_graded = not isinstance(answers[0].label, str)
    return QuestionResiduals(is_graded, points.kernels(points), residuals(marks, points.estimates))
