"""What a label or a grader's mark asks of the judge's probabilities."""

import numpy as np

from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.manifest import CONTRADICTED, MANIFEST, PARTIAL, SAID, UNSAID

_EACH_LABEL = np.eye(len(MANIFEST.labels), dtype=np.float32)
OUTCOMES = np.vstack([_EACH_LABEL, _EACH_LABEL[CONTRADICTED] + _EACH_LABEL[UNSAID]])
"""Each row gives the labels that an outcome allows. The last is a low mark, which allows two."""
_MARKS_OF_OUTCOMES = (0.2, 0.6, 1.0)
"""These are the marks that stand for wrong, partial and said. Those between them are mixtures."""


def outcome_shares(label: str | float) -> Array:
    shares = np.zeros(len(OUTCOMES), np.float32)
    if isinstance(label, str):
        shares[MANIFEST.labels.index(label)] = 1
    else:
        shares[[-1, PARTIAL, SAID]] = [np.interp(label, _MARKS_OF_OUTCOMES, corner) for corner in np.eye(3)]
    return shares
