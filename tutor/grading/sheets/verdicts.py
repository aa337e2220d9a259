"""The verdict that is shown beside a spreadsheet's score."""

from typing import cast

from tutor.assessment.verdicts import score_within
from tutor.matchers.protocol import Verdict


def verdict_beside(score: float, stored: str | None) -> Verdict:
    """Return a verdict that agrees with the score. Release 0.2.0 could store one that did not."""
    verdict = cast(Verdict, stored)
    is_all_or_nothing = verdict in ("correct", "irrelevant", "non_answer")
    return "partial" if is_all_or_nothing and score_within(score, verdict, coverage=0) != score else verdict
