"""The answers on one idea, in groups that say the same, with the largest effect on grades first.

It reads no database and calls no matcher, so the benchmark runs the very code that the pages do.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from tutor.assessment.grouping import like_answers_key, may_disagree, same_words_key
from tutor.classroom.stakes import Stake
from tutor.grading.review.estimates import credit_after_marks, likeness
from tutor.matchers.marks import CREDITED_ABOVE

LEAST_RISK_REVIEWED = 0.2
"""An answer waits for review while the probability that its credit is wrong is at least this."""
GROUPING_COSINE = 0.4
"""This is the likeness to a group's first wording from which another may join it."""
WORDINGS_IN_A_GROUP = 9
"""A group has no more wordings than can be read at a glance and chosen by a number key."""
WORDINGS_GROUPED = 400
"""To bound the cost, only this many wordings are grouped at a time: those that matter most."""
MARKS_LEARNT_FROM = 200


@dataclass(slots=True)  # A page makes tens of thousands, and a frozen one takes far longer to make.
class IdeaAnswer:
    """This is one answer, as it bears on one idea."""

    id: int
    text: str
    stake: Stake
    student: int
    work: int
    """This is the id of the dialogue or spreadsheet answer whose grade this answer is part of."""
    pending: str = ""
    mark: float | None = None
    set_aside: bool = False
    """An answer is set aside if it was left for later, or is disputed and so has a card of its own."""
    advised: bool | None = None
    """This says whether a second opinion that did not count would credit it."""

    @property
    def is_open(self) -> bool:
        """Tell whether it is unmarked, and a mark could change a grade."""
        return self.mark is None and self.stake.worth > 0

    @property
    def credited(self) -> bool:
        return self.stake.status == "matched"

    @property
    def is_contested(self) -> bool:
        return self.advised is not None and self.advised != self.credited

    @property
    def words_key(self) -> Hashable:
        words = same_words_key(self.text, is_closed=self.stake.computed is not None)
        return words, self.pending, self.stake.stands_alone and self.id


@dataclass(frozen=True)
class SameWords:
    """This holds answers in the same words."""

    entries: list[IdeaAnswer]
    gain: float
    """This says how much wrong grade a mark is expected to put right, in whole questions."""

    @property
    def head(self) -> IdeaAnswer:
        return self.entries[0]


@dataclass(frozen=True)
class AnswerGroup:
    wordings: list[SameWords]

    @property
    def entries(self) -> list[IdeaAnswer]:
        return [each for wording in self.wordings for each in wording.entries]

    @property
    def gain(self) -> float:
        return sum(each.gain for each in self.wordings)


class Pool:
    """This holds a class's answers on one idea, with the marks that they have."""

    def __init__(self, entries: Sequence[IdeaAnswer]) -> None:
        self.entries = entries

    @cached_property
    def risks(self) -> dict[int, float]:
        """Return, by the id of each open answer, the probability that it is wrongly credited or refused."""
        waiting = [each for each in self.entries if each.is_open]
        marked = _by_words(each for each in self.entries if each.mark is not None)
        right = {
            key: fmean(float((each.mark or 0) > CREDITED_ABOVE) for each in same)
            for key, same in marked.items()
        }
        examples = [
            _Judged(same[0].text, same[0].stake.chance, right[key])
            for key, same in marked.items()
            if _learns(same[0])
        ]
        learning = [each for each in waiting if _learns(each)]
        as_judged = tuple(_Judged(each.text, each.stake.chance, each.credited) for each in learning)
        estimates = _judged_again(as_judged, tuple(examples[-MARKS_LEARNT_FROM:]))
        credit = {each.id: estimate for each, estimate in zip(learning, estimates, strict=True)}
        # Where the judges disagree, only a mark on the same words settles it.
        credit |= {each.id: 0.5 for each in waiting if each.is_contested}
        if right:
            credit |= {each.id: right[key] for each in waiting if (key := each.words_key) in right}
        return {each.id: _risk(each.credited, credit.get(each.id, each.stake.chance)) for each in waiting}

    def waiting(self, *, sure_too: bool = False) -> list[IdeaAnswer]:
        least = 0 if sure_too else LEAST_RISK_REVIEWED
        return [
            each
            for each in self.entries
            if each.is_open and not each.set_aside and self.risks[each.id] >= least
        ]

    def groups(self, *, sure_too: bool = False) -> list[AnswerGroup]:
        """Group the answers that are in doubt, or with `sure_too` all that are open."""
        wordings = [
            SameWords(same, sum(self.risks[each.id] * each.stake.worth for each in same))
            for same in _by_words(self.waiting(sure_too=sure_too)).values()
        ]
        return grouped(wordings, WORDINGS_IN_A_GROUP)


def by_frequency(entries: Iterable[IdeaAnswer]) -> list[AnswerGroup]:
    """Group these answers, whether or not a mark could change a grade. The largest group comes first."""
    wordings = [SameWords(same, len(same)) for same in _by_words(entries).values()]
    return grouped(wordings, WORDINGS_GROUPED)


def grouped(wordings: Iterable[SameWords], most: int) -> list[AnswerGroup]:
    """Group greedily: the wording with the most to gain takes those most like it, and so on with the rest."""
    weightiest = sorted(wordings, key=lambda each: (-each.gain, -len(each.entries), each.head.id))
    by_kind: dict[Hashable, list[SameWords]] = defaultdict(list)
    for each in weightiest[:WORDINGS_GROUPED]:
        by_kind[_kind(each.head)].append(each)
    groups = []
    for kind in by_kind.values():
        if kind[0].head.stake.computed is None:
            found = _paraphrases(tuple(each.head.text for each in kind), most)
            groups += [AnswerGroup([kind[at] for at in members]) for members in found]
        else:
            groups += [AnswerGroup(kind[at : at + most]) for at in range(0, len(kind), most)]
    return sorted(groups, key=lambda each: (-each.gain, -len(each.entries)))


def _kind(entry: IdeaAnswer) -> Hashable:
    """Return a key that is equal for answers that reply to the same words and were judged alike."""
    stake = entry.stake
    computed = like_answers_key(entry.text) if stake.computed == "" else stake.computed
    return (
        entry.pending,
        entry.credited,
        stake.status == "contradicted",
        computed,
        stake.stands_alone and entry.id,
    )


@lru_cache(maxsize=64)
def _paraphrases(texts: tuple[str, ...], most: int) -> tuple[tuple[int, ...], ...]:
    """Return the positions of the texts in each group. Comparing them is slow, and pages often ask again."""
    cosines, free, groups = likeness(texts, texts), np.ones(len(texts), bool), []
    for first in range(len(texts)):
        if not free[first]:
            continue
        members, free[first] = [first], False
        alike = np.flatnonzero(free & (cosines[first] >= GROUPING_COSINE))
        for at in alike[np.argsort(-cosines[first, alike], kind="stable")].tolist():
            if len(members) < most and not any(may_disagree(texts[at], texts[each]) for each in members):
                members.append(at)
                free[at] = False
        groups.append(tuple(members))
    return tuple(groups)


class _Judged(NamedTuple):
    """This holds all of an answer that judging it again depends on."""

    text: str
    estimate: float
    """This is the matcher's probability that it deserves credit."""
    credit: float
    """For a waiting answer, this is 1 if it has the credit.

    Otherwise it is the share of marks that give it.
    """


@lru_cache(maxsize=32)
def _judged_again(waiting: tuple[_Judged, ...], marked: tuple[_Judged, ...]) -> list[float]:
    """Return the probability that each waiting answer deserves credit.

    A mark leaves other ideas' results valid.
    """
    texts, marked_texts = [each.text for each in waiting], [each.text for each in marked]
    beside, before = likeness(texts, marked_texts), np.array([each.estimate for each in waiting])
    predicted, right = np.array([(each.estimate, each.credit) for each in marked]).reshape(-1, 2).T
    unmarked = credit_after_marks(before, beside[:, :0], np.zeros((0, 0)), predicted[:0], right[:0]).tolist()
    among = likeness(marked_texts, marked_texts)
    after: list[float] = credit_after_marks(before, beside, among, predicted, right).tolist()
    for at, each in enumerate(waiting):
        # A mark on "X" must not make "not X" look settled, however alike the two are.
        if _risk(each.credit, after[at]) < LEAST_RISK_REVIEWED <= _risk(each.credit, unmarked[at]):
            nearest = int(beside[at].argmax())
            if beside[at, nearest] >= GROUPING_COSINE and may_disagree(each.text, marked_texts[nearest]):
                after[at] = unmarked[at]
    return after


def _learns(entry: IdeaAnswer) -> bool:
    """Say whether marks carry to and from like answers, which they do not for closed or dependent ones."""
    return entry.stake.computed is None and not entry.stake.stands_alone


def _risk(has_credit: float, deserves_credit: float) -> float:
    return 1 - deserves_credit if has_credit else deserves_credit


def _by_words(entries: Iterable[IdeaAnswer]) -> dict[Hashable, list[IdeaAnswer]]:
    same: dict[Hashable, list[IdeaAnswer]] = defaultdict(list)
    for each in entries:
        same[each.words_key].append(each)
    return same
