"""What competes in a comparison: matchers, columns of scores made elsewhere, and two baselines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np

from tutor.assessment.assess import Answer, assess
from tutor.assessment.result import Assessment
from tutor.errors import InputError
from tutor.lab.comparison.curves import Compatibility
from tutor.lab.comparison.predictions import Prediction, majority, scaled
from tutor.lab.comparison.rated_answers import RatedAnswers, ScaledScores
from tutor.lab.comparison.results import Contender, Measure
from tutor.lab.comparison.study import BASELINES
from tutor.lab.comparison.study_data import StudyData
from tutor.lab.ratings import holds_labels, read_labels, read_numbers
from tutor.lab.resampling import FloatArray, Mask
from tutor.lsa.space import Space
from tutor.matchers.protocol import Matcher
from tutor.matchers.registry import create_matcher
from tutor.progress import Progress


@runtime_checkable
class Fitted(Protocol):
    """This is a matcher whose weights were fitted on rated questions, which it must not be tested on."""

    def fitted_on(self, question_text: str, /) -> bool: ...


@runtime_checkable
class CrossFitted(Protocol):
    """This is a fitted matcher that has a twin whose weights never saw the question that it is judging."""

    def held_out(self) -> Matcher: ...


@dataclass(frozen=True)
class ComparedMatcher:
    """This is a matcher in a comparison, set up so that it is never tested on what it was fitted on."""

    name: str
    matcher: Matcher
    seen: int
    """This counts the questions that the matcher's shipped weights were fitted on."""
    omitted: frozenset[str] = frozenset()
    """The figures leave out the questions with these ids, as no weights were fitted without them."""

    @classmethod
    def of(cls, name: str, space: Space, answers: Sequence[Answer]) -> "ComparedMatcher":
        matcher = create_matcher(name, space)
        texts = {each.question.id: each.question.text for each in answers}
        seen = frozenset(
            key for key in texts if isinstance(matcher, Fitted) and matcher.fitted_on(texts[key])
        )
        if seen and isinstance(matcher, CrossFitted):
            return cls(name, matcher.held_out(), len(seen))
        return cls(name, matcher, len(seen), seen)

    def run(self, answers: Sequence[Answer], progress: Progress, stage: str = "") -> "MatcherRun":
        stage = stage or f"Scoring with {self.name}"
        omitted = np.array([each.question.id in self.omitted for each in answers], bool)
        # A blank in place of an omitted answer keeps the rows in step, and costs the matcher nothing.
        asked = [replace(each, text="") if out else each for each, out in zip(answers, omitted, strict=True)]
        assessments = assess(self.matcher, asked, progress=lambda _, share: progress(stage, share))
        return MatcherRun(self.name, self.matcher.threshold, assessments, omitted)


@dataclass(frozen=True)
class MatcherRun:
    """This holds one matcher's assessments of all the answers."""

    name: str
    threshold: float
    assessments: list[Assessment]
    omitted: Mask

    @cached_property
    def scores(self) -> FloatArray:
        return np.where(self.omitted, np.nan, [each.score for each in self.assessments])

    @cached_property
    def compatibility(self) -> Compatibility:
        found = Compatibility.of(self.name, self.threshold, self.assessments)
        return replace(found, values=np.where(self.omitted, np.nan, found.values))

    def predictions(self, rated: RatedAnswers) -> list[Prediction]:
        """Return the scores, the Compatibility and, if the raters' scale has such classes, the verdicts."""
        judgements: dict[Measure, ScaledScores] = {
            "score": scaled(self.scores, rated),
            "compatibility": self.compatibility.held_out(rated),
        }
        if rated.scale.class_of_verdict("correct") is not None:
            classes = [rated.scale.class_of_verdict(each.verdict) for each in self.assessments]
            judgements["verdict"] = ScaledScores.of_classes(
                np.where(self.omitted, np.nan, np.array(classes, float)), rated.scale
            )
        return [
            Prediction(Contender(name=self.name, kind="matcher", measure=measure), judgement)
            for measure, judgement in judgements.items()
        ]


def outside_prediction(column: str, data: StudyData) -> Prediction:
    table, rated = data.table, data.rated
    if not holds_labels(table, column):
        judgement = scaled(read_numbers(table, column), rated)
    elif rated.scale.labels:
        judgement = ScaledScores.of_classes(read_labels(table, column, rated.scale), rated.scale)
    else:
        cause = f"{column} holds labels, but the ratings are numbers. Give both in the same form."
        raise InputError.at(table.name, table.line, cause)
    return Prediction(Contender(name=column, kind="outside", measure="score"), judgement)


def baselines(data: StudyData) -> list[Prediction]:
    judgements = scaled(np.log1p(data.words), data.rated), majority(data.rated)
    return [
        Prediction(Contender(name=name, kind="baseline", measure="score"), judgement)
        for name, judgement in zip(BASELINES, judgements, strict=True)
    ]
