"""What a reader must know about the data before trusting the figures."""

from collections.abc import Iterator, Sequence

import numpy as np

from tutor.lab.comparison.contenders import ComparedMatcher
from tutor.lab.comparison.predictions import Prediction
from tutor.lab.comparison.results import ContenderResult, DataSummary, RaterAgreement
from tutor.lab.comparison.study import Study
from tutor.lab.comparison.study_data import StudyData
from tutor.lab.comparison.sweeps import WITHOUT_SVD
from tutor.lab.example import PROVENANCE
from tutor.lab.resampling import MIN_QUESTIONS
from tutor.lsa.space import Space

FEW_QUESTIONS = 20
"""With fewer questions, the report warns that its intervals are rough."""
MIN_KNOWN_WORDS = 0.85
"""The report warns if the space knows a smaller share of the answers' content words."""
WEAK_AGREEMENT = 0.3
"""The report warns if the whole interval of the raters' r with each other is under this."""


def data_summary(study: Study, data: StudyData) -> DataSummary:
    rated, scale = data.rated, data.rated.scale
    return DataSummary(
        answers=int(rated.tested.sum()),
        questions=rated.draws.where(rated.tested).questions,
        mean_words=data.words[rated.tested].mean(),
        raters=list(rated.ratings.raters),
        scale=(scale.low, scale.high),
        points=scale.points,
        classes=scale.classes,
        labelled=scale.categorical,
        chosen_on="the training answers" if study.split else "other questions",
    )


def notes(
    study: Study,
    data: StudyData,
    space: Space,
    matchers: Sequence[ComparedMatcher],
    outside: Sequence[Prediction],
) -> list[str]:
    found = [*_on_answers(study, data), *_on_ratings(data), *_on_space(study, data, space)]
    found += [
        f"The weights of {each.name} were fitted on {each.seen:,} of these questions, so "
        + (
            "its figures leave those out."
            if each.omitted
            else "each of those is scored here with weights fitted without it."
        )
        for each in matchers
        if each.seen
    ]
    for each in outside:
        if blank := int(np.isnan(each.judgement.signal[data.rated.tested]).sum()):
            found.append(
                f"{each.contender.name} is blank for {blank:,} of the answers. Its figures omit them."
            )
    return found


def _on_answers(study: Study, data: StudyData) -> Iterator[str]:
    tested, ids = data.rated.tested, np.array(data.question_ids)
    questions = len(set(ids[tested]))
    if data.is_example:
        yield PROVENANCE
    if data.unrated:
        yield f"No rater rated {data.unrated:,} of the answers. They are left out."
    if questions < MIN_QUESTIONS:
        yield f"Intervals and tests need at least {MIN_QUESTIONS} questions, so there are none here."
    elif questions < FEW_QUESTIONS:
        yield f"With only {questions} questions to resample, the intervals are rough and may be too narrow."
    if len(set(ids)) == 1 and not study.split:
        yield "With one question, no threshold or scale can be chosen elsewhere: each matcher keeps its own."
    if study.split:
        yield f"Every figure is of the test answers in {study.split}. The others chose thresholds and scales."
    if both := len(set(ids[tested]) & set(ids[~tested])):
        yield f"{both:,} of the test questions also have training answers: they are not unseen questions."


def _on_ratings(data: StudyData) -> Iterator[str]:
    ratings, scale = data.rated.ratings, data.rated.scale
    if scale.verdicts:
        yield "Where a figure needs a number, correct counts as 1, partial as 0.5 and any other label as 0."
    for rater, column in zip(ratings.raters, ratings.values.T, strict=True):
        given = np.unique(column[np.isfinite(column)])
        if len(given) == 0:
            yield f"{rater} rated nothing."
        elif len(given) == 1:
            yield f"{rater} gave only {given[0]:g}, so every correlation with {rater} is undefined."
        elif not scale.labels and given[-1] - scale.low <= (scale.high - scale.low) / 2:
            yield (
                f"{rater} never gave more than {given[-1]:g}, on a scale up to {scale.high:g}. "
                "The raters' mean makes sense only if all used one scale."
            )


def on_raters(humans: RaterAgreement) -> list[str]:
    """Point out raters who disagree with each other, since their ratings show nothing about a matcher."""
    opposed = [each for each in humans.pairs if each.pearson.is_clearly_negative]
    if opposed:
        return [
            f"Where {opposed[0].first} rates higher, {opposed[0].second} rates lower. "
            "Check that both used the scale the same way round."
        ]
    if humans.one_rater.high is not None and humans.one_rater.high < WEAK_AGREEMENT:
        return ["The raters hardly agree with each other, so these ratings say little about any matcher."]
    return []


def on_direction(results: Sequence[ContenderResult]) -> list[str]:
    """Point out scores that fall as the ratings rise, which nearly always means a reversed scale."""
    scores = [each for each in results if each.measure == "score" and each.kind != "baseline"]
    if not (falling := [each.name for each in scores if each.pearson.is_clearly_negative]):
        return []
    return [
        f"As the ratings rise, these scores fall: {', '.join(falling)}. Check that a higher number always "
        "means a better answer, and that any labels are listed from worst to best."
    ]


def _on_space(study: Study, data: StudyData, space: Space) -> Iterator[str]:
    if study.sweeps.dimensions and set(study.matchers) <= set(WITHOUT_SVD):
        yield "None of these matchers uses the SVD, so there is no sweep over dimensions."
    texts = " ".join(answer.text for answer in data.typed)
    words = space.settings.terms(texts)
    known = sum(word in space.index for word in words) / len(words) if words else 1
    if study.matchers and known < MIN_KNOWN_WORDS:
        yield (
            f"The space knows only {known:.0%} of the answers’ content words, and the 1999 paper’s matchers "
            "ignore the rest. A corpus on the subject would be fairer to them."
        )
