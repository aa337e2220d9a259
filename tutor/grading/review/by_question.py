"""Review by question: what is left to gain on one, and what its class gets wrong."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

from tutor.assessment.grouping import like_answers_key
from tutor.classroom.second_opinions.advice import credit_advised
from tutor.classroom.stakes import Stake
from tutor.grading.answers import WHOLE, AnswerSource, Asked, is_disputed, mark_on, marks_standing
from tutor.grading.missing_stakes import request_missing_stakes
from tutor.grading.review.groups import AnswerGroup, IdeaAnswer, Pool, by_frequency
from tutor.grading.review.queue import Queue
from tutor.matchers.marks import WORTHLESS_BELOW
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.marks import Review

ANSWERS_READ = 5000
"""Of a question's answers, the newest this many are reviewed in groups."""
STUDENTS_WHO_SHARE_AN_ERROR = 3
MAY_BE_RIGHT = 1 / 3
"""An unmarked answer with this probability of deserving credit is not offered as a misconception."""
WORDS_OF_A_CLAIM = 5
"""A reply to a hint or prompt with fewer words than this means little alone, so it is no common error."""
_WRONG_CLAIM, _WRONG_CLOSED_ANSWER = Stake("missing", 0.0, 0.0), Stake("missing", 0.0, 0.0, computed="")


@dataclass(frozen=True)
class CommonError:
    """This is a group of wrong answers that no misconception of the question matched."""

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
        """Tell whether one of its wordings has been made a misconception since."""
        known = {
            like_answers_key(text) for each in self.asked.question.misconceptions for text in each.answers
        }
        return any(like_answers_key(each.head.text) in known for each in self.group.wordings)


class QuestionReview:
    """This holds the state of one question's review.

    It reads stored stakes and opinions, and calls no matcher.
    """

    def __init__(self, source: AnswerSource, asked: Asked) -> None:
        self.source, self.asked = source.narrowed(asked), asked
        session, answer = source.session, StoredAnswer
        newest = self.source.placed(answer.id, answer.text, answer.pending, answer.stakes)
        rows = session.connection().execute(newest.order_by(answer.id.desc()).limit(ANSWERS_READ)).all()[::-1]
        ids = [each.id for each in rows]
        marks, advice = marks_standing(session, Review.turn_id.in_(ids)), credit_advised(session, ids)
        self._put_off = set(session.scalars(Queue(source).put_off()))
        set_aside = self._put_off.union(session.scalars(self.source.select(answer.id).where(is_disputed())))

        self.unread = 0
        """This says how many answers are left out until a job has worked out their stakes."""
        graded, meaning_of = set(), cache(self._meaning)
        entries: dict[tuple[str, tuple[str, ...]], list[IdeaAnswer]] = defaultdict(list)
        for answer_id, text, pending, stakes, student, work, version, counts in rows:
            self.unread += stakes is None
            if counts:
                graded.add(work)
            for idea, stored in (stakes or {}).items():
                stake = Stake(**(stored if counts else {**stored, "worth": 0.0}))
                mark, advised = mark_on(idea, marks.get(answer_id)), advice.get((answer_id, idea))
                entries[idea, meaning_of(version, idea)].append(
                    IdeaAnswer(
                        answer_id, text, stake, student, work, pending, mark, answer_id in set_aside, advised
                    )
                )
        self.grades = len(graded)
        self._pools = [(idea, Pool(own)) for (idea, _), own in entries.items()]
        if self.unread:
            request_missing_stakes(session)

    def _meaning(self, version: int, idea: str) -> tuple[str, ...]:
        """Return an idea's wording in one version.

        A rewritten idea may mean something else, so each gets a pool.
        """
        expectations = self.source.question_in(version).expectations
        return tuple(each.answers[0] for each in expectations if idea in (WHOLE, each.id))

    @cached_property
    def may_be_wrong(self) -> float:
        """Return the expected number of grades in which some credit is wrongly given or refused."""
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
        """Count the waiting answers of each idea. The idea with the most to gain comes first."""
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
        """Return the ids of the answers that wait on any idea."""
        return {each.id for _, pool in self._pools for each in pool.waiting()}

    def groups(self, idea: str, *, sure_too: bool = False) -> list[AnswerGroup]:
        found = [each for key, pool in self._pools if key == idea for each in pool.groups(sure_too=sure_too)]
        return sorted(found, key=lambda each: -each.gain)

    def common_errors(self) -> list[CommonError]:
        """Group the answers that have no part of any idea, with the most widely held error first."""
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
    return stake.status in ("contradicted", "missing") if entry.mark is None else entry.mark < WORTHLESS_BELOW


def _as_a_claim(entries: list[IdeaAnswer]) -> IdeaAnswer:
    """A wrong answer is the same error whichever hint it followed, and whatever the matcher made of it."""
    first, is_closed = entries[0], any(each.stake.computed is not None for each in entries)
    stake = _WRONG_CLOSED_ANSWER if is_closed else _WRONG_CLAIM
    return IdeaAnswer(first.id, first.text, stake, first.student, first.work, mark=first.mark)
