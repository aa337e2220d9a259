"""Agreement as one setting varies: dimensions, corpus size, weighting, stemming or the number of marks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tutor.assessment.assess import Answer
from tutor.lab.comparison.agreement import correlation
from tutor.lab.comparison.contenders import ComparedMatcher, MatcherRun
from tutor.lab.comparison.predictions import MEAN_RATING
from tutor.lab.comparison.rated_answers import RatedAnswers
from tutor.lab.comparison.results import Sweep, SweepPoint, SweptSetting
from tutor.lab.comparison.study import Study
from tutor.lab.comparison.study_data import StudyData
from tutor.lab.resampling import Mask
from tutor.lsa.build import build_space
from tutor.lsa.settings import SpaceSettings
from tutor.lsa.space import Space
from tutor.matchers.protocol import Mark
from tutor.progress import Progress

WITHOUT_SVD = ("vectors", "keyword-weighted", "keyword")


@dataclass(frozen=True)
class Sweeper:
    """This runs a study's matchers again for each value of each setting that it sweeps."""

    study: Study
    data: StudyData
    paragraphs: list[str]
    space: Space
    progress: Progress

    def sweeps(self) -> list[Sweep]:
        asked, usual, matchers = self.study.sweeps, self.study.space_settings, self.study.matchers
        weightings = ((each, self._space(replace(usual, weighting=each))) for each in asked.weighting)
        stemmings = (
            ("stems" if each else "whole words", self._space(replace(usual, stem=each)))
            for each in asked.stemming
        )
        found = [
            self._over("dimensions", self._truncations(), [m for m in matchers if m not in WITHOUT_SVD]),
            self._over("corpus", self._shares(), matchers),
            self._over("weighting", weightings, matchers),
            self._over("stemming", stemmings, matchers),
            self._over_marks(),
        ]
        return [sweep for sweep in found if sweep.points]

    def _over(
        self, over: SweptSetting, spaces: Iterable[tuple[str, Space]], matchers: Sequence[str]
    ) -> Sweep:
        rated, answers = self.data.rated, self.data.answers
        points = [
            _point(setting, self._run(name, space, answers, f"{over} {setting}"), rated)
            for setting, space in (spaces if matchers else ())
            for name in matchers
        ]
        return Sweep(over=over, answers=int(rated.tested.sum()), points=points)

    def _run(self, name: str, space: Space, answers: Sequence[Answer], setting: str) -> MatcherRun:
        matcher = ComparedMatcher.of(name, space, answers)
        return matcher.run(answers, self.progress, f"Scoring with {name}, {setting}")

    def _space(self, settings: SpaceSettings, paragraphs: list[str] | None = None) -> Space:
        if paragraphs is None and settings == self.space.settings:
            return self.space
        corpus = self.paragraphs if paragraphs is None else paragraphs
        return build_space(corpus + self.data.questions.documents(), settings, self.progress)

    def _truncations(self) -> Iterator[tuple[str, Space]]:
        """Yield a space for each number of dimensions, all cut from one SVD."""
        asked, largest = self.study.sweeps.dimensions, self.space
        if max(asked, default=0) > largest.settings.dims and not self.study.space:
            largest = self._space(replace(largest.settings, dims=max(asked)))
        for dims in sorted({min(each, largest.dims) for each in asked}):
            yield str(dims), largest.truncated(dims)

    def _shares(self) -> Iterator[tuple[str, Space]]:
        """Yield a space for each share of the corpus. Each random sample holds the smaller ones."""
        order = np.random.default_rng(self.study.seed).permutation(len(self.paragraphs))
        for share in sorted(set(self.study.sweeps.corpus)):
            drawn = [self.paragraphs[at] for at in np.sort(order[: round(share * len(order))])]
            words = sum(len(paragraph.split()) for paragraph in drawn)
            space = self._space(self.space.settings, None if share == 1 else drawn)
            yield f"{share * 100:g}% ({words:,} words)", space

    def _over_marks(self) -> Sweep:
        """Sweep the number of marks, testing each on the answers that the largest leaves unmarked."""
        counts, rated = sorted(set(self.study.sweeps.marks)), self.data.rated
        pools = self._pools(max(counts, default=0))
        unmarked = np.ones(len(rated.tested), bool)
        unmarked[[row for pool in pools.values() for row in pool]] = False
        rest = rated.where(unmarked)
        points = []
        for count in counts:
            answers = self._with_marks({key: pool[:count] for key, pool in pools.items()}, unmarked)
            given = np.mean([min(count, len(pool)) for pool in pools.values()])
            setting = str(count) if given == count else f"{count} ({given:.1f} on average)"
            for name in self.study.matchers:
                points.append(_point(setting, self._run(name, self.space, answers, f"{count} marks"), rest))
        return Sweep(over="marks", answers=int(rest.tested.sum()), points=points)

    def _pools(self, size: int) -> dict[str, list[int]]:
        """Return the rows to take each question's marks from, in a seeded order."""
        ids, tested = self.data.question_ids, self.data.rated.tested
        rows: dict[str, list[int]] = {key: [] for key in ids}
        for row in np.random.default_rng(self.study.seed).permutation(len(ids)).tolist():
            if not (self.study.split and tested[row]):
                rows[ids[row]].append(row)
        spare = 0 if self.study.split else 1
        return {key: own[: min(size, len(own) - spare)] for key, own in rows.items()}

    def _with_marks(self, marked: dict[str, list[int]], unmarked: Mask) -> list[Answer]:
        answers, rated = self.data.answers, self.data.rated
        shares = (rated.human.value - rated.scale.low) / ((rated.scale.high - rated.scale.low) or 1)
        marks = {
            key: tuple(Mark(answers[row].text, float(shares[row])) for row in rows)
            for key, rows in marked.items()
        }
        return [
            replace(answers[row], marks=marks[answers[row].question.id]) for row in np.flatnonzero(unmarked)
        ]


def _point(setting: str, run: MatcherRun, rated: RatedAnswers) -> SweepPoint:
    compatibility, human = run.compatibility.held_out(rated).signal, rated.human.value
    return SweepPoint(
        setting=setting,
        matcher=run.name,
        score=correlation(run.scores, human, ("the score", MEAN_RATING), rated),
        compatibility=correlation(compatibility, human, ("Compatibility", MEAN_RATING), rated),
    )
