"""Review by question: what is left to gain on one, and what its class gets wrong."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from tutor.assessment.grouping import like_answers_key
from tutor.classroom.second_opinions.advice import credit_advised
from tutor.classroom.stakes import Stake
from tutor.grading.answers import WHOLE, AnswerSource, Asked, is_disputed, mark_on, marks_standing
from tutor.grading.review.groups import AnswerGroup, IdeaAnswer, Pool, by_frequency
from tutor.grading.review.missing_stakes import request_weighing
from tutor.grading.review.queue import Queue
from tutor.matchers.marks import WORTHLESS
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.marks import Review

ANSWERS_READ = 5000
"""Of a question's answers, the newest this many are reviewed in groups."""
STUDENTS_WHO_SHARE_AN_ERROR = 3
MAY_BE_RIGHT = 1 / 3
"""An unmarked answer with this chance of deserving credit is not offered as a misconception."""
WORDS_OF_A_CLAIM = 5
"""A shorter reply to a hint or prompt means little without it."""


@dataclass(frozen=True)
class CommonError:
    """A group of wrong answers that no misconception of the question matched."""

    asked: Asked
    group: AnswerGroup

    @property
    def students(self) -> int:
        return len({each.student for each in self.group.entries})

    @property
    def is_confirmed(self) -> bool:
        return any(each.mark is not None for each in self.group.entries)

    @property
    def is_scripted(self) -> bool:
        """Whether one of its wordings has been made a misconception since."""
        known = {
            like_answers_key(text) for each in self.asked.question.misconceptions for text in each.answers
        }
        return any(like_answers_key(each.head.text) in known for each in self.group.wordings)


class QuestionReview:
    """It reads the stakes that each answer has stored, and any late second opinion. It calls no matcher."""

    def __init__(self, source: AnswerSource, asked: Asked) -> None:
        self.source, self.asked = source.narrowed(asked), asked
        session, answer = source.session, StoredAnswer
        columns = answer.id, answer.text, answer.pending, answer.stakes, is_disputed().label("disputed")
        put_off = answer.id.in_(Queue(source).put_off()).label("put_off")
        newest = self.source.placed(*columns, put_off).order_by(answer.id.desc()).limit(ANSWERS_READ)
        rows = session.execute(newest).all()[::-1]
        ids = [each.id for each in rows]
        marks, advice = marks_standing(session, Review.turn_id.in_(ids)), credit_advised(session, ids)

        self.unread = sum(each.stakes is None for each in rows)
        """How many answers are left out until a job has worked out their stakes."""
        if self.unread:
            request_weighing(session)
        self.grades = len({each.work for each in rows if each.counts})
        self._put_off = {each.id for each in rows if each.put_off}
        questions = {version: self.source.question_in(version) for version in {each.version for each in rows}}
        # An idea that was rewritten may mean something else, so each of its wordings has its own pool.
        meanings = {
            (version, key): tuple(
                each.answers[0] for each in question.expectations if key in (WHOLE, each.id)
            )
            for version, question in questions.items()
            for key in (WHOLE, *(each.id for each in question.expectations))
        }
        entries: dict[tuple[str, tuple[str, ...]], list[IdeaAnswer]] = defaultdict(list)
        for row in rows:
            for idea, stored in (row.stakes or {}).items():
                stake = Stake(**stored) if row.counts else replace(Stake(**stored), worth=0.0)
                mark, set_aside = mark_on(idea, marks.get(row.id)), row.disputed or row.put_off
                advised = advice.get((row.id, idea))
                entries[idea, meanings[row.version, idea]].append(
                    IdeaAnswer(
                        row.id, row.text, stake, row.student, row.work, row.pending, mark, set_aside, advised
                    )
                )
        self._pools = [(idea, Pool(own)) for (idea, _), own in entries.items()]

    @cached_property
    def may_be_wrong(self) -> float:
        """The expected number of grades in which some credit is wrongly given or refused."""
        right: dict[int, float] = defaultdict(lambda: 1.0)
        for _, pool in self._pools:
            for each in pool.entries:
                right[each.work] *= 1 - pool.risks.get(each.id, 0.0)
        return sum(1 - each for each in right.values())

    @property
    def postponed(self) -> int:
        still_open = {each.id for _, pool in self._pools for each in pool.entries if each.is_open}
        return len(still_open & self._put_off)

    def waiting(self, *, sure_too: bool = False) -> dict[str, int]:
        """By idea, how many answers wait. The idea with the most to gain comes first."""
        gains: dict[str, list[float]] = defaultdict(list)
        for idea, pool in self._pools:
            gains[idea] += [
                pool.risks[each.id] * each.stake.worth for each in pool.waiting(sure_too=sure_too)
            ]
        return {
            idea: len(gains[idea])
            for idea in sorted(gains, key=lambda idea: -sum(gains[idea]))
            if gains[idea]
        }

    @cached_property
    def in_doubt(self) -> set[int]:
        """The ids of the answers that wait on any idea."""
        return {each.id for _, pool in self._pools for each in pool.waiting()}

    def groups(self, idea: str, *, sure_too: bool = False) -> list[AnswerGroup]:
        found = [each for key, pool in self._pools if key == idea for each in pool.groups(sure_too=sure_too)]
        return sorted(found, key=lambda each: -each.gain)

    def common_errors(self) -> list[CommonError]:
        """The most widely held first. An answer is wrong if it has no part of any idea."""
        by_answer: dict[int, list[IdeaAnswer]] = defaultdict(list)
        for _, pool in self._pools:
            for each in pool.entries:
                by_answer[each.id].append(each)
        doubted = {key for _, pool in self._pools for key, risk in pool.risks.items() if risk >= MAY_BE_RIGHT}
        sure = (own for answer_id, own in by_answer.items() if answer_id not in doubted)
        wrong = (_as_a_claim(own) for own in sure if all(map(_is_wrong, own)))
        errors = (CommonError(self.asked, each) for each in by_frequency(wrong))
        shared = (each for each in errors if each.students >= STUDENTS_WHO_SHARE_AN_ERROR)
        return sorted(shared, key=lambda each: -each.students)


def _is_wrong(entry: IdeaAnswer) -> bool:
    stake = entry.stake
    if (
        stake.stands_alone
        or stake.is_scripted
        or (entry.pending and len(entry.text.split()) < WORDS_OF_A_CLAIM)
    ):
        return False
    return stake.status in ("contradicted", "missing") if entry.mark is None else entry.mark < WORTHLESS


def _as_a_claim(entries: list[IdeaAnswer]) -> IdeaAnswer:
    """A wrong answer is the same error whichever hint it followed, and whatever the matcher made of it."""
    first, is_closed = entries[0], any(each.stake.computed is not None for each in entries)
    return replace(first, pending="", stake=Stake("missing", 0.0, 0.0, computed="" if is_closed else None))
