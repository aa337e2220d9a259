"""One student's ideas: how well each is remembered, and which come back today."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from tutor.classroom.daily.embargo import Embargo
from tutor.classroom.daily.history import Sitting, SittingHistory
from tutor.classroom.daily.memory import Memory
from tutor.classroom.daily.tally import StrengthCounts, tally
from tutor.classroom.student.coursework import Coursework, QuestionStanding
from tutor.script.model import Question, Topic
from tutor.storage.models.base import now
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User

IDEAS_A_DAY = 10
"""Further ideas are offered only on request, so that a week away does not end in an hour of review."""
MINUTES_AN_IDEA = 0.75


@dataclass(frozen=True)
class ScheduledQuestion:
    """This is a published question, and what the student remembers of it."""

    version: CourseVersion
    topic: Topic
    question: Question
    attempt: Dialogue | None
    """This is the student's last finished attempt at the question."""
    memories: Mapping[str, Memory]
    embargoed: bool
    today: date

    @property
    def tally(self) -> StrengthCounts:
        return tally(self.question, self.memories, self.today)

    @property
    def next_day(self) -> date | None:
        return None if self.embargoed else min((each.due for each in self.memories.values()), default=None)

    @cached_property
    def due_ids(self) -> list[str]:
        fading = {key for key, each in self.memories.items() if each.due <= self.today and not self.embargoed}
        return [each.id for each in self.question.expectations if each.id in fading]

    @property
    def lowest_recall_probability(self) -> float:
        return min(self.memories[key].recall_probability(self.today) for key in self.due_ids)


@dataclass(frozen=True)
class RefresherRound:
    """This holds the questions that are offered in one go."""

    subjects: Sequence[ScheduledQuestion]

    @property
    def ideas(self) -> int:
        return sum(len(each.due_ids) for each in self.subjects)

    @property
    def minutes(self) -> int:
        return math.ceil(self.ideas * MINUTES_AN_IDEA)


class Schedule:
    """A student's daily review covers their open courses and the assignments of unarchived classes."""

    def __init__(self, session: Session, user: User, coursework: Coursework) -> None:
        self._coursework, self._embargo = coursework, Embargo(coursework)
        classes = (work.assignment.school_class for work in coursework.assignments if work.assignment)
        newest = max(classes, key=lambda each: each.id, default=None)
        self._user_id = user.id
        self._past = SittingHistory(
            session, Dialogue.user_id == user.id, ZoneInfo(newest.time_zone if newest else "UTC")
        )
        self.today = self._past.day_of(now())

    @cached_property
    def subjects(self) -> list[ScheduledQuestion]:
        """List each question once, even if it is in several assignments and in their open original."""
        sittings: dict[tuple[int, str], list[Sitting]] = defaultdict(list)
        for each in self._past.sittings:
            sittings[self._embargo.original_of(each.course_id), each.question_id].append(each)
        return [
            self._subject(version, topic, standings, sittings[key])
            for key, (version, topic, standings) in self._places().items()
        ]

    @property
    def by_course(self) -> dict[StoredCourse, dict[Topic, list[ScheduledQuestion]]]:
        """Return the courses in which the student has met an idea."""
        begun = {each.version for each in self.subjects if each.memories}
        courses: dict[StoredCourse, dict[Topic, list[ScheduledQuestion]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for each in self.subjects:
            if each.version in begun:
                courses[each.version.course][each.topic].append(each)
        return courses

    @cached_property
    def due(self) -> list[ScheduledQuestion]:
        """List the questions that have ideas due, starting with the one most likely to be forgotten."""
        return sorted(
            (each for each in self.subjects if each.due_ids), key=lambda each: each.lowest_recall_probability
        )

    @property
    def ideas_done_today(self) -> int:
        return sum(
            len(each.outcomes)
            for each in self._past.sittings
            if each.is_refresher and self._past.day_of(each.ended_at) == self.today
        )

    @property
    def round(self) -> RefresherRound:
        """Return what is left of today's review. A question's due ideas are never split."""
        chosen, room = [], IDEAS_A_DAY - self.ideas_done_today
        for each in self.due:
            if room > 0:
                chosen.append(each)
                room -= len(each.due_ids)
        return RefresherRound(chosen)

    @property
    def next_day(self) -> date | None:
        return min(filter(None, (each.next_day for each in self.subjects)), default=None)

    def _places(self) -> dict[tuple[int, str], tuple[CourseVersion, Topic, list[QuestionStanding]]]:
        """Return where each question stands. An assignment's wording of it goes before an open course's."""
        places: dict[tuple[int, str], tuple[CourseVersion, Topic, list[QuestionStanding]]] = {}
        for version, topic, standing in self._published():
            key = self._embargo.original_of(standing.course.id), standing.question.id
            places.setdefault(key, (version, topic, []))[2].append(standing)
        return places

    def _published(self) -> Iterator[tuple[CourseVersion, Topic, QuestionStanding]]:
        for work in self._coursework.assignments + self._coursework.courses:
            standings = {each.question.id: each for each in work.standings}
            if version := work.course.published:
                for topic in version.script.topics:
                    for question in topic.questions:
                        if question.id in standings:
                            yield version, topic, standings[question.id]

    def _subject(
        self, version: CourseVersion, topic: Topic, standings: list[QuestionStanding], sittings: list[Sitting]
    ) -> ScheduledQuestion:
        question = standings[0].question
        attempt = next((each.finished for each in standings if each.finished), None)
        memories = self._past.memories(question, sittings).get(self._user_id, {}) if attempt else {}
        embargoed = bool(memories) and self._embargo.covers(version.course_id, question)
        return ScheduledQuestion(version, topic, question, attempt, memories, embargoed, self.today)
