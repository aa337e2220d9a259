"""The `semantic` matcher: judge the whole turn against every wording, then find the act behind each idea."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from typing import Self

import numpy as np

from tutor.lsa.space import Space
from tutor.matchers.keeping import ResultStore
from tutor.matchers.mark_adapter import Marked, Vector, mark_finder
from tutor.matchers.marks import WORTHLESS_BELOW, fingerprint
from tutor.matchers.protocol import Case, Evidence, Match, Scores, Target, Verdict
from tutor.matchers.semantic.calibration import DENIED_ABOVE, shipped_calibration, with_odds_times
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.comparisons import Comparer, ComparisonParts, as_unsaid
from tutor.matchers.semantic.embedder import shared_embedder
from tutor.matchers.semantic.judge import shared_judge
from tutor.matchers.semantic.learning import MarkLearner
from tutor.matchers.semantic.manifest import (
    CALIBRATION_FILE,
    CONTRADICTED,
    MANIFEST,
    PARTIAL,
    SAID,
    UNSAID,
)
from tutor.matchers.semantic.passage import JudgedText
from tutor.matchers.semantic.vetoes import veto
from tutor.matchers.versions import digest, rules_version
from tutor.text.terms import stem, stems, terms, tokens

THRESHOLD = 0.5
FURTHER_WORDING_ODDS = 0.2
"""Each wording after the first is one more chance for a wrong turn to pass, so it must be met more surely."""
ONE_CLAIM_WORDS = 12
"""A turn of up to this many words seldom has room for both a right claim and a wrong one."""
_SURELY_DENIED = 0.85
_DOUBTED_SUPPORT = 0.45
_HELPING_ACT_SHARE = 0.75
"""An act with this share of the main act's attention helps to state the idea, unless it states another."""


@dataclass(frozen=True)
class _TargetInference:
    """This is what a turn says of one target."""

    score: float
    support: float
    probabilities: Scores
    """This is the probability of each label, before any mark is taken into account."""
    act_shares: Scores
    first_denied: float
    """This is the probability that the first wording is contradicted, which no further wording can change."""
    is_vouched_for: bool
    """This says whether the target has marks, or the turn is a copy of one of its wordings."""

    @property
    def evidence(self) -> tuple[float, float, float, float]:
        contradiction = min(self.probabilities[CONTRADICTED], 1 - self.support)
        similarity = max(1 - self.probabilities[UNSAID], self.support)
        return similarity, self.support, contradiction, max(self.support, 1 - self.support)

    @property
    def is_denied(self) -> bool:
        return bool(self.probabilities[CONTRADICTED] > DENIED_ABOVE and self.support < THRESHOLD)

    def is_begun(self, target: Target) -> bool:
        """Tell whether the turn has a part of the target.

        A misconception has no score to take into account.
        """
        in_part = self.probabilities[SAID] + self.probabilities[PARTIAL]
        return bool(
            in_part > self.probabilities[UNSAID]
            and (target.kind == "misconception" or self.score >= WORTHLESS_BELOW)
        )


class Semantic:
    """This judges with an entailment model that was trained to tell whether a student said an idea."""

    name = "semantic"
    threshold = THRESHOLD
    leans_towards_cue = True
    """The model favours the idea that a hint or prompt is about, so a dialogue checks its short replies."""

    def __init__(self, space: Space) -> None:
        self._judge, self._calibration = shared_judge(), shipped_calibration()
        self._comparer = Comparer(self._judge, shared_embedder())

    def versions(self) -> dict[str, str]:
        return {
            "entailment": MANIFEST.base.version,
            "embedding": MANIFEST.embedding.version,
            "adapter": self._judge.version,
            "rules": rules_version(),
            "calibration": _calibration_version(),
        }

    def fitted_on(self, question: str) -> bool:
        return fingerprint(question) in self._calibration.questions

    def keeping_in(self, store: ResultStore) -> Self:
        twin = copy(self)
        twin._comparer = replace(self._comparer, store=store)
        return twin

    def embed(self, texts: Sequence[str]) -> Vector:
        vectors = self._judge.map(self._comparer.embedder.embed, texts)
        return np.array(vectors, np.float32).reshape(len(texts), MANIFEST.embedding.width)

    def match(self, cases: Sequence[Case]) -> list[Match]:
        return self._judge.map_turns(self._match, cases)

    def _match(self, case: Case) -> Match:
        if not case.acts or not case.targets:
            return Match(Evidence(*np.zeros((4, len(case.acts), len(case.targets)))), score=0.0)
        tokeniser = self._judge.tokeniser
        passage = JudgedText.of(case, tokeniser)
        wordings = [_wordings(each, case.pending) for each in case.targets]
        context = tokeniser.context(case.question, case.pending, case.previous)
        expected = [at for at, target in enumerate(case.targets) if target.kind == "expectation"]
        judged = sum(wordings, ())
        unscored = set(judged).difference(*(wordings[at] for at in expected))
        compared = self._comparer.compare(
            case.question, context, passage.text, passage.tokens, judged, unscored
        )
        rows, attention = (np.split(each, np.cumsum(list(map(len, wordings)))[:-1]) for each in compared)
        vetoes = {each.id: reason for each in case.targets if (reason := veto(case, each, passage.text))}
        rows = [
            as_unsaid(own) if each.id in vetoes else own for each, own in zip(case.targets, rows, strict=True)
        ]
        learner = MarkLearner(self._comparer, self._calibration, case.question, passage.text)
        marks_on = mark_finder(case)
        by_target = {
            target.id: self._estimate(
                case, target, passage, learner, marks_on(target.id), rows[at], attention[at]
            )
            for at, target in enumerate(case.targets)
        }
        if len(passage.text.split()) <= ONE_CLAIM_WORDS:
            by_target |= _doubted({case.targets[at].id: by_target[case.targets[at].id] for at in expected})
        score, verdict = fmean([by_target[case.targets[at].id].score for at in expected] or [0]), None
        if expected and (marked := marks_on(None)):
            score, support = learner.as_a_whole(
                [(wordings[at], rows[at]) for at in expected], marked
            ).tolist()
            verdict = _verdict_of_whole(case, score, support, by_target)
        turn = np.array([each.evidence for each in by_target.values()]).T
        shares = np.array([each.act_shares for each in by_target.values()]).T
        return Match(
            acts=_by_act(Evidence(*turn), shares),
            turn=Evidence(*turn),
            score=score,
            verdict=verdict,
            missing={target.id: _missing(target, passage.text) for target in case.targets},
            reasons=vetoes
            | {key: "It contradicts what is expected." for key, each in by_target.items() if each.is_denied},
            begun=frozenset(each.id for each in case.targets if by_target[each.id].is_begun(each)),
        )

    def _estimate(
        self,
        case: Case,
        target: Target,
        passage: JudgedText,
        learner: MarkLearner,
        marked: Sequence[Marked],
        rows: Array,
        attention: Array,
    ) -> _TargetInference:
        probabilities = self._calibration.probabilities(ComparisonParts.of(rows).logits)
        wordings = _wordings(target, case.pending)
        if marked:
            estimates = learner.by_wording(wordings, rows, marked)
        else:
            estimates = self._calibration.estimates(rows)
        further = slice(1, len(target.wordings))
        estimates[further] = with_odds_times(estimates[further], FURTHER_WORDING_ODDS)
        score, support = estimates.max(axis=0).tolist()
        # Short of credit, one wording in several is easily misread as denied, so they all have a say.
        overall = (
            probabilities[estimates[:, 1].argmax()] if support > THRESHOLD else probabilities.mean(axis=0)
        )
        clearest = estimates[:, 1].argmax() if support > THRESHOLD else probabilities[:, UNSAID].argmin()
        return _TargetInference(
            score,
            support,
            overall,
            passage.act_shares(attention[clearest]),
            probabilities[0, CONTRADICTED],
            bool(marked) or tokens(passage.text) in map(tokens, wordings),
        )


@cache
def _calibration_version() -> str:
    return digest([CALIBRATION_FILE])


def _wordings(target: Target, pending: str) -> tuple[str, ...]:
    return (*target.wordings, *(target.replies_to(pending) or ())) or ("",)


def _doubted(ideas: Mapping[str, _TargetInference]) -> dict[str, _TargetInference]:
    """If one idea is surely denied, lower the others to unsure, since a denial often has their words."""
    if not any(each.first_denied > _SURELY_DENIED and each.support < THRESHOLD for each in ideas.values()):
        return {}
    return {
        key: replace(each, support=min(each.support, _DOUBTED_SUPPORT))
        for key, each in ideas.items()
        if not each.is_vouched_for
    }


def _by_act(turn: Evidence, shares: Scores) -> Evidence:
    """Spread each target's evidence over the speech acts, by their shares of the model's attention."""
    is_main = shares >= shares.max(axis=0)
    is_taken = (is_main & (turn.support > THRESHOLD)).any(axis=1, keepdims=True)
    helps = is_main | ((shares >= _HELPING_ACT_SHARE) & ~is_taken)
    # The main act keeps a small lead, by which assessment finds it.
    weights = np.where(helps, 0.96 + 0.04 * shares, shares / 2)
    confidence = np.tile(turn.confidence, (len(shares), 1))
    return Evidence(
        turn.similarity * weights, turn.support * weights, turn.contradiction * weights, confidence
    )


def _verdict_of_whole(
    case: Case, score: float, support: float, by_target: Mapping[str, _TargetInference]
) -> Verdict | None:
    """Return the verdict that marks on whole answers imply, or None to leave that to assessment."""
    if support > THRESHOLD:
        return "correct"
    met = {target.kind for target in case.targets if by_target[target.id].support > THRESHOLD}
    if "misconception" in met or any(each.is_denied for each in by_target.values()):
        return None
    return "partial" if met or score > 2 * WORTHLESS_BELOW else None


def _missing(target: Target, text: str) -> tuple[str, ...]:
    said = stems(text)
    lacking = [[word for word in terms(each) if stem(word) not in said] for each in target.wordings]
    fewest: list[str] = min(lacking, key=len, default=[])
    return tuple(dict.fromkeys(fewest))
