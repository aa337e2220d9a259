"""The few numbers that are fitted after training, on questions that the adapter has not seen."""

from functools import cache

import numpy as np
from pydantic import BaseModel
from scipy.special import softmax

from tutor.matchers.protocol import Scores
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.manifest import CALIBRATION_FILE, PARTIAL, SAID

PARTIAL_WORTH = 0.5


class Calibration(BaseModel):
    weights: list[list[float]]
    """From the model's log-probabilities and a constant, to calibrated logits."""
    kernel: list[list[float]]
    """How marks on like answers count, for the score and for support."""
    questions: frozenset[str]
    """The fingerprints of all that training and calibration used."""

    def probabilities(self, logits: Array) -> Scores:
        """A row for each row of logits, and a column for each label."""
        inputs = np.column_stack([logits - logits.mean(axis=1, keepdims=True), np.ones(len(logits))])
        return np.asarray(softmax(np.einsum("ij,jk->ik", inputs, np.array(self.weights)), axis=1))


def estimates_of(probabilities: Scores) -> Scores:
    """For each row, the score and the support."""
    said = probabilities[:, SAID]
    return np.column_stack([said + PARTIAL_WORTH * probabilities[:, PARTIAL], said])


@cache
def shipped_calibration() -> Calibration:
    return Calibration.model_validate_json(CALIBRATION_FILE.read_bytes())
