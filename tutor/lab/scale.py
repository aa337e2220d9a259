"""The scale that raters used: evenly spaced points, which labels may name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from tutor.lab.resampling import FloatArray

VERDICT_VALUES = {"non_answer": 0.0, "irrelevant": 0.0, "contradictory": 0.0, "partial": 0.5, "correct": 1.0}
SPELLINGS = {
    "partially_correct_incomplete": "partial",
    "partially_correct": "partial",
    "non_domain": "non_answer",
}
"""Data sets such as SemEval-2013 Task 7 have these other names for verdicts."""
KNOWN_ORDERS = (
    ("incorrect", "correct"),
    ("incorrect", "partial", "correct"),
    ("wrong", "right"),
    ("wrong", "correct"),
    ("wrong", "partial", "correct"),
    ("no", "yes"),
    ("false", "true"),
    ("fail", "pass"),
)
MAX_POINTS = 21
"""A finer scale, such as 0 to 100, is rounded before two ratings are called the same."""


def label_key(text: str) -> str:
    key = "_".join(text.casefold().replace("-", " ").split())
    return SPELLINGS.get(key, key)


@dataclass(frozen=True)
class Scale:
    """This is a rating scale of evenly spaced points from `low` to `high`."""

    low: float
    high: float
    points: int
    labels: dict[str, float] = field(default_factory=dict)
    """This gives each label's value, lowest first. It is empty when the ratings are numbers."""

    @classmethod
    def of_numbers(cls, ratings: FloatArray, bounds: tuple[float, float] | None = None) -> "Scale":
        """Return the coarsest scale that holds every rating or, failing that, one that holds most."""
        low, high = bounds or (float(ratings.min()), float(ratings.max()))
        if high == low:
            return cls(low, high, 1)
        if high - low <= 10 and not np.any(np.append(ratings, [low, high]) % 1):
            return cls(low, high, round(high - low) + 1)
        shares = (ratings - low) / (high - low)

        def held(points: int) -> float:
            steps = shares * (points - 1)
            return float(np.mean(np.abs(steps - steps.round()) < 0.02))

        exact = next((points for points in range(2, MAX_POINTS + 1) if held(points) == 1), None)
        return cls(low, high, exact or next((points for points in (5, 6) if held(points) >= 0.9), 11))

    @classmethod
    def of_labels(cls, order: Sequence[str]) -> "Scale":
        labels = {label_key(label): float(place) for place, label in enumerate(order)}
        return cls(0, len(order) - 1, len(order), labels)

    @classmethod
    def recognise(cls, labels: Iterable[str]) -> "Scale | None":
        """Return the scale of well-known labels, such as yes and no, or None for others."""
        keys = set(map(label_key, labels))
        if keys <= VERDICT_VALUES.keys():
            return cls(0, 1, 3, VERDICT_VALUES)
        return next((cls.of_labels(order) for order in KNOWN_ORDERS if keys <= set(order)), None)

    @property
    def step(self) -> float:
        return (self.high - self.low) / (self.points - 1) if self.points > 1 else 1.0

    @property
    def categorical(self) -> bool:
        return bool(self.labels) or self.points == 2

    @property
    def verdicts(self) -> bool:
        return self.labels == VERDICT_VALUES

    @property
    def class_values(self) -> FloatArray:
        """This is the value of each label or, without labels, of each point. Some verdicts share one."""
        if self.labels:
            return np.array(list(self.labels.values()))
        return np.linspace(self.low, self.high, self.points)

    @property
    def classes(self) -> list[str]:
        return list(self.labels) or [f"{value:.4g}" for value in self.class_values]

    def point(self, values: FloatArray) -> FloatArray:
        """Round values to the number of the nearest point, from 0. A half goes up, and NaN stays NaN."""
        return np.floor((values - self.low) / self.step + 0.5 + 1e-9).clip(0, self.points - 1)

    def value_of(self, classes: FloatArray) -> FloatArray:
        return np.where(np.isnan(classes), np.nan, self.class_values[np.nan_to_num(classes).astype(int)])

    def class_of_verdict(self, verdict: str) -> int | None:
        """Return the class that a matcher's verdict stands for, or None if the scale has none."""
        if self.verdicts:
            return self.classes.index(verdict)
        if self.points == 2:
            return int(verdict == "correct")
        if self.classes[1:] == ["partial", "correct"]:
            return round(2 * VERDICT_VALUES[verdict])
        return None
