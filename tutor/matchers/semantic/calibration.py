"""The few numbers that are fitted after training, on questions that the adapter has not seen."""

from functools import cache

import numpy as np
from pydantic import BaseModel
from scipy.special import softmax

from tutor.matchers.protocol import Scores
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.manifest import CALIBRATION_FILE, CONTRADICTED, PARTIAL, SAID

DENIED = 0.5
"""Above this probability of contradiction, a wording supports nothing, however lenient the course."""
PARTIAL_WORTH = 0.5
LENIENCY = 2.0
"""Graders are kinder than the probabilities, so the odds of a mark are this many times theirs."""


class Calibration(BaseModel):
    temperature: float
    bias: list[float]
    """The logits are divided by the temperature, and then each label's bias is added."""
    kernel: list[list[float]]
    """How marks on like answers count, for the score and for support."""
    questions: list[str]
    """The fingerprints of all that training and calibration used."""

    def probabilities(self, logits: Array) -> Scores:
        """A row for each row of logits, and a column for each label."""
        return np.asarray(softmax(logits.astype(float) / self.temperature + self.bias, axis=1))


def estimates_of(probabilities: Scores) -> Scores:
    """For each row, the score and the support."""
    said = probabilities[:, SAID]
    earned = said + PARTIAL_WORTH * probabilities[:, PARTIAL]
    return np.column_stack(
        [with_odds_times(earned, LENIENCY), said * (probabilities[:, CONTRADICTED] <= DENIED)]
    )


def with_odds_times(probabilities: Scores, factor: float) -> Scores:
    return factor * probabilities / (factor * probabilities + 1 - probabilities)


@cache
def shipped_calibration() -> Calibration:
    return Calibration.model_validate_json(CALIBRATION_FILE.read_bytes())
