"""Everything that decides the result of a comparison. It is plain data, and is stored as JSON."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)

from tutor.errors import TutorError
from tutor.lab.ratings import MAX_LABELS
from tutor.lab.scale import label_key
from tutor.lsa.settings import DEFAULT_SETTINGS, MAX_DIMS, WEIGHTINGS, SpaceSettings, Weighting
from tutor.settings import default_matcher

PAPER_MATCHERS = ("lsa", "vectors", "keyword-weighted", "keyword")
BASELINES = LENGTH_BASELINE, MAJORITY_BASELINE = "answer length", "majority"
MAX_RESAMPLES = 20_000
MAX_SWEEP_VALUES = 30
USUAL_SWEEPS: dict[str, tuple[Any, ...]] = {
    "dimensions": (10, 25, 50, 100, 200, 300, 400),
    "corpus": (0, 0.03, 0.1, 0.3, 1),
    "weighting": WEIGHTINGS,
    "stemming": (False, True),
    "marks": (0, 1, 2, 5, 10),
}


def usual_matchers() -> tuple[str, ...]:
    return tuple(dict.fromkeys([default_matcher(), "lexical", *PAPER_MATCHERS]))


class Sweeps(BaseModel):
    """This holds the values to try, one setting at a time. `USUAL_SWEEPS` has a good range for each."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    dimensions: tuple[Annotated[int, Field(ge=1, le=MAX_DIMS)], ...] = ()
    corpus: tuple[Annotated[float, Field(ge=0, le=1)], ...] = ()
    """These are shares of the corpus's paragraphs. The questions and expectations always stay."""
    weighting: tuple[Weighting, ...] = ()
    stemming: tuple[bool, ...] = ()
    marks: tuple[Annotated[int, Field(ge=0)], ...] = ()
    """These are the numbers of rated answers to each question that the matcher learns from."""


class Study(BaseModel):
    """This holds the settings of a comparison of matchers with human ratings, which `evaluate` runs.

    Only the two tables are required. The fields are the options of `tutor evaluate`.

    Example:
        >>> study = Study(questions="questions.csv", answers="answers.csv", sweeps={"dimensions": [50, 100]})
        >>> study.sweeps.dimensions, study.resamples
        ((50, 100), 2000)
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    questions: Path
    answers: Path
    title: str = ""
    question_columns: dict[str, str] = Field(default_factory=dict)
    answer_columns: dict[str, str] = Field(default_factory=dict)
    """This maps a standard column, such as `answer`, to its name in the table."""
    raters: tuple[str, ...] = ()
    """These columns hold the ratings. The default is the members of `rater_groups`, or else `rater_*`."""
    rater_groups: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    scale: tuple[FiniteFloat, FiniteFloat] | None = None
    """These are the ends of a numeric scale. The default is the lowest and the highest rating given."""
    labels: tuple[str, ...] = ()
    """The raters' labels go from worst to best. Verdicts, yes and no, and the like need no list."""
    matchers: tuple[str, ...] = Field(default_factory=usual_matchers)
    outside: tuple[str, ...] = ()
    """These columns hold scores or labels made elsewhere, which compete with the matchers."""
    group_by: tuple[str, ...] = ()
    split: str | None = None
    """This column says whether each answer is for training or for testing."""
    corpus: tuple[Path, ...] = ()
    space: Path | None = None
    space_settings: SpaceSettings = DEFAULT_SETTINGS
    sweeps: Sweeps = Sweeps()
    resamples: int = Field(default=2000, ge=100, le=MAX_RESAMPLES)
    seed: int = Field(default=0, ge=0)

    @model_validator(mode="wrap")
    @classmethod
    def _name_bad_settings(cls, settings: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Raise `TutorError` for a bad setting, as the rest of the API does for bad input."""
        try:
            return validate(settings)
        except ValidationError as error:
            raise TutorError(describe_faults(error)) from error

    @model_validator(mode="after")
    def _check(self) -> Self:
        rebuilds = self.sweeps.corpus or self.sweeps.weighting or self.sweeps.stemming
        contenders = [*self.matchers, *self.outside, *BASELINES]
        faults = {
            "Name at least one matcher or one column of outside scores.": not (self.matchers or self.outside),
            "Each matcher and each outside column needs a name of its own, and is named once.": (
                len(set(contenders)) < len(contenders)
            ),
            "A scale goes from its lowest rating to a higher one.": self.scale
            and self.scale[0] >= self.scale[1],
            "Give the ends of a numeric scale or a list of labels, not both.": self.scale and self.labels,
            f"A scale has at most {MAX_LABELS} labels.": len(self.labels) > MAX_LABELS,
            "List at least two labels, each once.": (
                self.labels and len({label_key(label) for label in self.labels}) < max(2, len(self.labels))
            ),
            "A group of raters needs at least one rater.": not all(self.rater_groups.values()),
            "A saved space keeps its own settings. Give its corpus instead to change or sweep them.": (
                self.space and (rebuilds or self.space_settings != DEFAULT_SETTINGS)
            ),
            f"A sweep has at most {MAX_SWEEP_VALUES} values.": any(
                len(values) > MAX_SWEEP_VALUES for _, values in self.sweeps
            ),
        }
        if found := [message for message, present in faults.items() if present]:
            raise TutorError("\n".join(found))
        return self


def describe_faults(error: ValidationError) -> str:
    return "\n".join(
        f"{' '.join(part for part in each['loc'] if isinstance(part, str))}: {each['msg']}.".lstrip(": ")
        for each in error.errors()
    )
