"""What a comparison finds. As JSON, this is metrics.json."""

from typing import Literal

import numpy as np
from pydantic import BaseModel

from tutor.lab.resampling import MIN_QUESTIONS, Draws, FloatArray
from tutor.llm.usage import Usage

Measure = Literal["score", "compatibility", "verdict"]
SweptSetting = Literal["dimensions", "corpus", "weighting", "stemming", "marks"]
ContenderKind = Literal["matcher", "outside", "baseline"]

METRICS_FILE = "metrics.json"
SIGNIFICANCE_LEVEL = 0.05
MIN_DEFINED = 0.9
"""A figure gets an interval only if it is defined in more than this share of the resamples."""


class Figure(BaseModel):
    """A figure is a number with its 95% interval. `reason` says why either of them is missing."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    reason: str | None = None

    @classmethod
    def of(cls, samples: FloatArray, draws: Draws, why_undefined: str) -> "Figure":
        """Make a figure from a metric's value on the data, followed by its values on the resamples."""
        value, resampled = samples[0], samples[1:]
        if np.isnan(value):
            return cls(reason=why_undefined)
        defined = resampled[~np.isnan(resampled)]
        if draws.questions < MIN_QUESTIONS:
            return cls(value=value, reason=f"an interval needs at least {MIN_QUESTIONS} questions")
        if len(defined) <= MIN_DEFINED * len(resampled):
            return cls(
                value=value, reason="too many resamples leave the figure undefined to give an interval"
            )
        low, high = np.percentile(defined, [2.5, 97.5])
        return cls(value=value, low=low, high=high)

    @property
    def rank(self) -> float:
        """This is the value for sorting, in which an undefined figure comes below all others."""
        return float("-inf") if self.value is None else self.value

    @property
    def includes_zero(self) -> bool:
        """Tell whether it has an interval, and 0 lies within that."""
        return self.low is not None and self.high is not None and self.low <= 0 <= self.high

    @property
    def is_clearly_negative(self) -> bool:
        """Tell whether it has an interval, and all of that is below 0."""
        return self.high is not None and self.high < 0


class Agreement(BaseModel):
    """This says how far two judges agree. The figures for labels are null when the ratings are numbers."""

    answers: int
    pearson: Figure
    spearman: Figure
    rmse: Figure
    kappa: Figure
    exact: Figure
    adjacent: Figure
    f1_weighted: Figure
    f1_macro: Figure
    f1_three_way: Figure
    f1_two_way: Figure
    auc: Figure


class Contender(BaseModel):
    """This is a matcher, an outside column or a baseline, with the measure on which it is compared."""

    name: str
    kind: ContenderKind
    measure: Measure


class ContenderResult(Agreement, Contender):
    """This says how well a contender agrees with the raters' mean."""

    confusion: list[list[int]]
    """This counts the answers, with a row for each human class and a column for each predicted one."""
    one_rater: Figure
    """This is the mean r with a single rater, to compare with `RaterAgreement.one_rater`."""
    gap_to_rater: Figure
    """This is `one_rater` minus the raters' own figure on the answers that the contender scored."""
    groups: dict[str, Figure]
    """This is the r with the mean of each group of raters."""

    @property
    def exact_label(self) -> float:
        """Return the share of answers on the confusion matrix's diagonal."""
        return float(np.trace(self.confusion) / max(np.sum(self.confusion), 1))


class RaterPair(Agreement):
    first: str
    second: str


class RaterAgreement(BaseModel):
    """This says how well the raters agree with each other."""

    one_rater: Figure
    """This is the mean r of the pairs of raters, each weighted by the answers that both rated."""
    alpha: Figure
    alpha_level: Literal["interval", "nominal"]
    pairs: list[RaterPair]
    within_groups: dict[str, Figure]
    between_groups: list[RaterPair]


class ThresholdPoint(BaseModel):
    threshold: float
    r: float | None
    reason: str | None = None


class Curve(BaseModel):
    """This holds Compatibility's r at each threshold. Everything here is in-sample."""

    matcher: str
    points: list[ThresholdPoint]
    default_threshold: float
    shape: Literal["plateau", "lone peak", "undefined"] = "undefined"
    peak: ThresholdPoint | None = None
    plateau: tuple[float, float] | None = None
    dependable_r: float | None = None
    """This is the highest r that three neighbouring thresholds all reach."""
    recommended_threshold: float | None = None
    no_threshold_reason: str | None = None
    """This says why no threshold is recommended, in a clause that can follow "because"."""


class Difference(BaseModel):
    """This is the r of `first` minus that of `second`, on the answers that both scored."""

    measure: Measure
    first: str
    second: str
    difference: Figure
    p: float | None
    p_holm: float | None


class Slice(BaseModel):
    """This holds the answers that share a question, a band of length or a value of some column."""

    value: str
    answers: int
    mean_rating: float
    r: dict[Measure, dict[str, Figure]]
    differences: list[Difference] = []
    """Paired differences are computed only for the bands of length."""


class Breakdown(BaseModel):
    """A breakdown gives the agreement in each part of the data, divided `by` length, question or column."""

    by: str
    slices: list[Slice]


class TargetExplanation(BaseModel):
    """This is what a matcher found about one expectation or misconception."""

    target: str
    """Of the target's wordings, this is the one that the missing words come from."""
    wordings: int
    misconception: bool
    status: str
    similarity: float
    confidence: float
    evidence: str
    missing: list[str]


class Disagreement(BaseModel):
    """This is an answer that a matcher grades far from its rating."""

    matcher: str
    direction: Literal["too generous", "too harsh"]
    line: int
    question_id: str
    question: str
    answer: str
    ratings: dict[str, str]
    score: float
    verdict: str
    grade: str
    reasons: list[TargetExplanation]


class SweepPoint(BaseModel):
    setting: str
    matcher: str
    score: Figure
    compatibility: Figure


class Sweep(BaseModel):
    over: SweptSetting
    answers: int
    points: list[SweepPoint]


class DataSummary(BaseModel):
    """This holds the size and the scale of the rated data."""

    answers: int
    """This counts the rated answers or, if there is a split, the rated test answers."""
    questions: int
    mean_words: float
    raters: list[str]
    scale: tuple[float, float]
    points: int
    classes: list[str]
    labelled: bool
    chosen_on: str
    """This says in words which answers chose each answer's threshold and scale."""


class Findings(BaseModel):
    """This holds every figure of a comparison."""

    format: int = 1
    data: DataSummary
    notes: list[str]
    results: list[ContenderResult]
    humans: RaterAgreement
    curves: list[Curve]
    differences: list[Difference]
    breakdowns: list[Breakdown]
    sweeps: list[Sweep]
    disagreements: list[Disagreement]
    usage: Usage | None = None
    """This is what the `llm` matcher used, not counting the sweeps."""

    def result(self, name: str, measure: Measure = "score") -> ContenderResult:
        """Return how well a matcher, outside column or baseline agreed with the raters on one measure."""
        return next(each for each in self.results if (each.name, each.measure) == (name, measure))

    @property
    def untested(self) -> list[str]:
        """Return the matchers that have no figures, because they were trained on all of the questions."""
        return [each.matcher for each in self.curves if not self.result(each.matcher).answers]

    def without_untested(self) -> "Findings":
        """Return the findings without the rows of the untested matchers, which hold no number."""
        hidden = set(self.untested)
        sweeps = [
            sweep.model_copy(update={"points": points})
            for sweep in self.sweeps
            if (points := [each for each in sweep.points if each.matcher not in hidden])
        ]
        kept = {
            "results": [each for each in self.results if each.name not in hidden],
            "curves": [each for each in self.curves if each.matcher not in hidden],
            "differences": [each for each in self.differences if not hidden & {each.first, each.second}],
            "sweeps": sweeps,
        }
        return self.model_copy(update=kept)
