"""What competes in a comparison: matchers, columns of scores made elsewhere, and two baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np

from tutor.assessment.assess import Answer, assess
from tutor.assessment.result import Assessment
from tutor.errors import InputError
from tutor.lab.comparison.curves import Compatibility
from tutor.lab.comparison.material import Material
from tutor.lab.comparison.predictions import Prediction, majority, scaled
from tutor.lab.comparison.results import Contender, Measure
from tutor.lab.comparison.sample import Judgement, Sample
from tutor.lab.comparison.study import BASELINES
from tutor.lab.ratings import holds_labels, read_labels, read_numbers
from tutor.lab.resampling import Floats
from tutor.lsa.space import Space
from tutor.matchers.protocol import Matcher
from tutor.matchers.registry import create_matcher
from tutor.progress import Progress


@runtime_checkable
class Fitted(Protocol):
    """A matcher whose weights were fitted on rated questions, which it must not be tested on."""

    def fitted_on(self, question_text: str, /) -> bool: ...

    def held_out(self) -> Matcher: ...


@dataclass(frozen=True)
class Entrant:
    name: str
    matcher: Matcher
    seen: int
    """How many of the questions its shipped weights were fitted on. These get weights fitted without them."""

    @classmethod
    def of(cls, name: str, space: Space, answers: Sequence[Answer]) -> "Entrant":
        matcher = create_matcher(name, space)
        if isinstance(matcher, Fitted):
            seen = sum(
                map(matcher.fitted_on, {each.question.id: each.question.text for each in answers}.values())
            )
            return cls(name, matcher.held_out() if seen else matcher, seen)
        return cls(name, matcher, 0)

    def run(self, answers: Sequence[Answer], progress: Progress, stage: str = "") -> "Run":
        stage = stage or f"Scoring with {self.name}"
        assessments = assess(self.matcher, answers, progress=lambda _, share: progress(stage, share))
        return Run(self.name, self.matcher.threshold, assessments)


@dataclass(frozen=True)
class Run:
    """One matcher's assessments of all the answers."""

    name: str
    threshold: float
    assessments: list[Assessment]

    @cached_property
    def scores(self) -> Floats:
        return np.array([each.score for each in self.assessments])

    @cached_property
    def compatibility(self) -> Compatibility:
        return Compatibility.of(self.name, self.threshold, self.assessments)

    def predictions(self, sample: Sample) -> list[Prediction]:
        """Its score, its Compatibility and, if the raters' scale has classes for them, its verdicts."""
        judgements: dict[Measure, Judgement] = {
            "score": scaled(self.scores, sample),
            "compatibility": self.compatibility.held_out(sample),
        }
        if sample.scale.class_of_verdict("correct") is not None:
            classes = [sample.scale.class_of_verdict(each.verdict) for each in self.assessments]
            judgements["verdict"] = Judgement.of_classes(np.array(classes, float), sample.scale)
        return [
            Prediction(Contender(name=self.name, kind="matcher", measure=measure), judgement)
            for measure, judgement in judgements.items()
        ]


def outside_prediction(column: str, material: Material) -> Prediction:
    table, sample = material.table, material.sample
    if not holds_labels(table, column):
        judgement = scaled(read_numbers(table, column), sample)
    elif sample.scale.labels:
        judgement = Judgement.of_classes(read_labels(table, column, sample.scale), sample.scale)
    else:
        cause = f"{column} holds labels, but the ratings are numbers. Give both in the same form."
        raise InputError.at(table.name, table.line, cause)
    return Prediction(Contender(name=column, kind="outside", measure="score"), judgement)


def baselines(material: Material) -> list[Prediction]:
    judgements = scaled(np.log1p(material.words), material.sample), majority(material.sample)
    return [
        Prediction(Contender(name=name, kind="baseline", measure="score"), judgement)
        for name, judgement in zip(BASELINES, judgements, strict=True)
    ]
