"""The queue of single answers: which wait, in what order, and which are marked together."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from rapidfuzz import fuzz, process
from sqlalchemy import ColumnElement, Select, delete, exists, func, insert, select, true

from tutor.assessment.findings import CONFIDENT_FROM
from tutor.assessment.grouping import like_answers, same_words_key
from tutor.assessment.result import Finding
from tutor.grading.answers import AnswerSource, Reviewable, is_disputed
from tutor.matchers.marks import answer_key
from tutor.script.model import Cue
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.marks import Postponement, Review

QueueLane = Literal["disputes", "unsure", "sample", "rest"]
LANES: tuple[QueueLane, ...] = get_args(QueueLane)

ONE_SAMPLED_IN = 10
MAX_GROUP = 300
MAX_WORDINGS = 12
"""A card shows no more wordings than can be read at a glance. The others come up on a later card."""
MAX_COMPARED = 100


@dataclass(frozen=True)
class QueueCard:
    """This holds the like answers that are marked together, by wording.

    The first is the one that the queue picked.
    """

    wordings: list[list[Reviewable]]

    @property
    def head(self) -> Reviewable:
        return self.wordings[0][0]

    @property
    def answers(self) -> list[Reviewable]:
        return [each for wording in self.wordings for each in wording]

    def idea_in_doubt(self, lane: QueueLane | None) -> str:
        """Return the expectation that the instructor is most likely to be deciding."""
        head = self.head
        findings, credited = head.assessment.expectations, head.credited
        if lane == "unsure" and not head.disputed:
            return min(findings, key=lambda each: (each.target in head.moot, each.confidence)).target
        cued = {each.id for each in head.question.expectations if _asks(each.hints + each.prompts, head)}

        def bearing(finding: Finding) -> tuple[bool, bool, bool, float]:
            # A dispute is about credit that was refused, and a spot check about credit that was given.
            at_stake = (finding.target in credited) != head.disputed
            can_change = finding.target not in head.moot
            return at_stake, can_change, finding.target in cued, finding.support + finding.contradiction

        return max(findings, key=bearing).target


class Queue:
    def __init__(self, source: AnswerSource) -> None:
        self.source = source
        self.session = source.session

    def counts(self) -> dict[QueueLane, int]:
        """Return how many answers wait in each lane."""
        counting = (func.count().filter(self._in_lane(lane)) for lane in LANES)
        totals = self.session.execute(self.source.select(*counting).where(self._waits())).one()
        return dict(zip(LANES, totals, strict=True))

    def disputes(self) -> int:
        """Count the unanswered disputes, including those left for later, whose students are waiting too."""
        waiting = self.source.select(func.count()).where(self._in_lane("disputes"))
        return int(self.session.scalars(waiting).one())

    def next_group(self, lane: QueueLane) -> QueueCard | None:
        source = self.source
        order = [StoredAnswer.confidence, StoredAnswer.id] if lane == "unsure" else [StoredAnswer.id]
        first = (
            source.select(StoredAnswer.id).where(self._in_lane(lane), self._waits()).order_by(*order).limit(1)
        )
        heads = source.load(self.session.scalars(first).all())
        return self.group_of(heads[0]) if heads else None

    def group_of(self, head: Reviewable) -> QueueCard:
        """Return the card for this answer and for the waiting answers that are like it."""
        others = [] if head.stands_alone else self.source.load(self._ids_like(head))
        wordings: dict[Hashable, list[Reviewable]] = defaultdict(list)
        for each in (head, *(one for one in others if one.context == head.context and not one.stands_alone)):
            wordings[_words_key(each.text)].append(each)
        return QueueCard(list(wordings.values()))

    def postpone(self, ids: Collection[int]) -> None:
        source = self.source
        mine = self.session.scalars(
            source.select(StoredAnswer.id).where(
                StoredAnswer.id.in_(ids), StoredAnswer.id.not_in(self.put_off())
            )
        ).all()
        if mine:
            self.session.execute(
                insert(Postponement), [{"turn_id": id, "user_id": source.user.id} for id in mine]
            )

    def put_off(self) -> Select[int]:
        return select(Postponement.turn_id).where(Postponement.user_id == self.source.user.id)

    def postponed(self) -> int:
        waiting = self.source.select(func.count()).where(StoredAnswer.id.in_(self.put_off()), self._is_open())
        return int(self.session.scalars(waiting).one())

    def resume(self) -> None:
        here = Postponement.turn_id.in_(self.source.select(StoredAnswer.id))
        self.session.execute(delete(Postponement).where(Postponement.user_id == self.source.user.id, here))

    def _in_lane(self, lane: QueueLane) -> ColumnElement[bool]:
        source = self.source
        if lane == "disputes":
            return is_disputed()
        sure = StoredAnswer.confidence >= CONFIDENT_FROM
        # The ids are scrambled, since every tenth id of a ten-column sheet would be the same question's.
        sampled = source.has_credit().is_(true()) & (
            StoredAnswer.id % 1009 * 389 % 1009 % ONE_SAMPLED_IN == 0
        )
        matters = source.bears_on_grade()
        lanes = {
            "unsure": ~sure & matters,
            "sample": sure & sampled & matters,
            "rest": sure & ~sampled | ~matters,
        }
        return ~is_disputed() & lanes[lane]

    def _is_open(self) -> ColumnElement[bool]:
        return ~exists().where(Review.turn_id == StoredAnswer.id) | is_disputed()

    def _waits(self) -> ColumnElement[bool]:
        return self._is_open() & StoredAnswer.id.not_in(self.put_off())

    def _ids_like(self, head: Reviewable) -> list[int]:
        source = self.source
        beside = source.select(StoredAnswer.id, StoredAnswer.text).where(
            source.is_beside(head), self._waits()
        )
        key_of = cache(_words_key)
        texts = {key_of(head.text): head.text}
        ids: dict[Hashable, list[int]] = defaultdict(list)
        rows = self.session.connection().execute(
            beside.where(StoredAnswer.id != head.id).order_by(StoredAnswer.id)
        )
        for answer_id, text in rows.all():
            texts.setdefault(key := key_of(text), text)
            ids[key].append(answer_id)
        # Reading a text is slow, so only those that look most like the first are read. It is its own nearest.
        nearest = process.extract(
            head.text, texts, scorer=fuzz.ratio, processor=answer_key, limit=MAX_COMPARED
        )
        keys = [key for _, _, key in nearest]
        alike = like_answers([texts[key] for key in keys])[0][:MAX_WORDINGS]
        return [each for at in alike for each in ids[keys[at]]][: MAX_GROUP - 1]


def _words_key(text: str) -> Hashable:
    return same_words_key(text, is_closed=True)


def _asks(cues: Sequence[Cue], answer: Reviewable) -> bool:
    return any(cue.text == answer.pending for cue in cues)
