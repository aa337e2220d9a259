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
"""Other names for verdicts, as in SemEval-2013 Task 7."""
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
    low: float
    high: float
    points: int
    labels: dict[str, float] = field(default_factory=dict)
    """Each label's value, lowest first. Empty when the ratings are numbers."""

    @classmethod
    def of_numbers(cls, ratings: FloatArray, bounds: tuple[float, float] | None = None) -> "Scale":
        """The coarsest scale that holds every rating or, failing that, the one that holds most."""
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
        """The scale of labels whose order is plain without being told."""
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
        """A class is a label or, without labels, a point. Several verdicts share the lowest point."""
        if self.labels:
            return np.array(list(self.labels.values()))
        return np.linspace(self.low, self.high, self.points)

    @property
    def classes(self) -> list[str]:
        return list(self.labels) or [f"{value:.4g}" for value in self.class_values]

    def point(self, values: FloatArray) -> FloatArray:
        """The number of the nearest point, from 0. A half goes up, and NaN stays NaN."""
        return np.floor((values - self.low) / self.step + 0.5 + 1e-9).clip(0, self.points - 1)

    def value_of(self, classes: FloatArray) -> FloatArray:
        return np.where(np.isnan(classes), np.nan, self.class_values[np.nan_to_num(classes).astype(int)])

    def class_of_verdict(self, verdict: str) -> int | None:
        """The class that a matcher's verdict stands for, where the scale has such a class."""
        if self.verdicts:
            return self.classes.index(verdict)
        if self.points == 2:
            return int(verdict == "correct")
        if self.classes[1:] == ["partial", "correct"]:
            return round(2 * VERDICT_VALUES[verdict])
        return None
