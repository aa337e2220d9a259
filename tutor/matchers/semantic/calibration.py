"""The few numbers that are fitted after training, on questions that the adapter has not seen."""

from functools import cache

import numpy as np
from pydantic import BaseModel
from scipy.special import logit, softmax

from tutor.matchers.protocol import Scores
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.comparisons import ComparisonParts
from tutor.matchers.semantic.manifest import CALIBRATION_FILE, CONTRADICTED, PARTIAL, SAID

DENIED_ABOVE = 0.5
"""Above this probability of contradiction, a wording supports nothing, however lenient the course."""
PARTIAL_WORTH = 0.5
_FADES_BELOW = 0.1
"""As the judge's own estimate falls from this to 0, so does the score, however alike the texts look."""


class Calibration(BaseModel):
    temperature: float
    bias: list[float]
    """The logits are divided by the temperature, and then each label's bias is added."""
    score_weights: list[float]
    """These weigh the judge's log-odds and the mean likeness. The last is the intercept."""
    kernel: list[list[float]]
    """These weigh each kind of likeness in the mark adapter, in rows for the score and for support."""
    questions: list[str]
    """These are the fingerprints of all the questions that training and calibration used."""

    def probabilities(self, logits: Array) -> Scores:
        """Return a row for each row of logits, and a column for each label."""
        return np.asarray(softmax(logits.astype(float) / self.temperature + self.bias, axis=1))

    def estimates(self, rows: Array) -> Scores:
        """Return, for each comparison, the score and the support."""
        columns = ComparisonParts.of(rows)
        probabilities = self.probabilities(columns.logits)
        support = probabilities[:, SAID] * (probabilities[:, CONTRADICTED] <= DENIED_ABOVE)
        return np.column_stack([scores_of(columns, np.array(self.score_weights)), support])


def scores_of(columns: ComparisonParts, weights: Scores) -> Scores:
    """Return estimates of a grader's mark.

    Graders also reward likeness to the wording, which earns no credit.
    """
    probabilities = softmax(columns.claim_logits.astype(float), axis=1)
    earned = probabilities[:, SAID] + PARTIAL_WORTH * probabilities[:, PARTIAL]
    features = np.column_stack([logit(earned), columns.likenesses.mean(axis=1), np.ones(len(earned))])
    return np.asarray((features * weights).sum(axis=1).clip(0, 1) * np.minimum(earned / _FADES_BELOW, 1))


def with_odds_times(probabilities: Scores, factor: float) -> Scores:
    return factor * probabilities / (factor * probabilities + 1 - probabilities)


@cache
def shipped_calibration() -> Calibration:
    return Calibration.model_validate_json(CALIBRATION_FILE.read_bytes())
