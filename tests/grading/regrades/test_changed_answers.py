"""A turn that is credited late, by a mark or a regrade, earns what it would have earned in the dialogue."""

import numpy as np
import pytest

from tutor.matchers.lexical.matcher import Lexical
from tutor.matchers.protocol import Evidence, Match

FASTER = "RAM is faster than the disk"
EARLIER_CLAIMS = pytest.mark.parametrize(
    ("first", "contradiction", "outcome"),
    [
        ("RAM is far slower than most old disks today", 0.4, "prompt"),
        ("RAM is much faster than any disk", 0.4, "unaided"),
        ("RAM is much faster than any disk", 0.9, "unaided"),
        ("RAM is slower than a disk", 0.9, "prompt"),
    ],
    ids=["faint denial", "faint misreading", "misreading", "denial"],
)


@pytest.fixture
def misjudged(monkeypatch):
    """Give a text a probability here, and the matcher finds only that it denies `speed` so surely."""
    contradictions, match = {}, Lexical.match

    def judged(case, found):
        ids = [each.id for each in case.targets]
        if case.text not in contradictions or "speed" not in ids:
            return found
        row = np.zeros((1, len(ids)))
        denied = contradictions[case.text] * np.array([[each == "speed" for each in ids]])
        return Match(Evidence(row + 0.5, row, denied, row + 1))

    monkeypatch.setattr(Lexical, "match", lambda self, cases: list(map(judged, cases, match(self, cases))))
    return contradictions


@EARLIER_CLAIMS
def test_a_mark_gives_what_the_dialogue_would_have(reviewer, misjudged, first, contradiction, outcome):
    misjudged[first] = contradiction
    heard = reviewer.student_says(first, FASTER)
    misjudged[FASTER] = 0.0
    missed = reviewer.student_says(first, FASTER)
    assert missed.grade == 0

    reviewer.mark(missed, 2, speed=1.0)
    assert missed.outcomes == heard.outcomes == {"speed": outcome}


@EARLIER_CLAIMS
def test_so_does_a_regrade(reviewer, misjudged, new_release, first, contradiction, outcome):
    misjudged |= {first: contradiction, FASTER: 0.0}
    missed = reviewer.student_says(first, FASTER)
    del misjudged[FASTER]
    new_release()
    heard = reviewer.student_says(first, FASTER)

    reviewer.apply(reviewer.preview())
    assert missed.outcomes == heard.outcomes == {"speed": outcome}
