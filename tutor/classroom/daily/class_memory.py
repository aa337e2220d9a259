"""What a class remembers. It rests only on the work done in that class, and on its refreshers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.classroom.classes.assignments import assignments_of
from tutor.classroom.daily.history import Sitting, SittingHistory
from tutor.classroom.daily.tally import StrengthCounts, tally
from tutor.script.model import Expectation, Question, Topic
from tutor.storage.models.base import now
from tutor.storage.models.classes import Enrolment, SchoolClass
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User

RECENT_REVIEW_PERIOD = timedelta(days=7)


@dataclass(frozen=True)
class ClassIdea:
    question: Question
    expectation: Expectation
    students: StrengthCounts


@dataclass
class ClassMemory:
    students: int
    recent_students: int
    """This many students have finished a refresher in the last week."""
    topics: dict[StoredCourse, dict[Topic, StrengthCounts]] = field(default_factory=lambda: defaultdict(dict))
    """In a topic's tally, each idea counts once for each student."""
    ideas: list[ClassIdea] = field(default_factory=list)

    @property
    def fading(self) -> list[ClassIdea]:
        """List the fading ideas, starting with the one that is fading for the most students."""
        ideas = (each for each in self.ideas if each.students["fading"])
        return sorted(ideas, key=lambda each: -each.students["fading"])


def class_memory(session: Session, school_class: SchoolClass) -> ClassMemory:
    joined = (
        select(Enrolment.user_id).join(User).where(Enrolment.class_id == school_class.id, ~User.placeholder)
    )
    students = session.scalars(joined).all()
    ours = (Dialogue.class_id == school_class.id) & Dialogue.user_id.in_(joined)
    past = SittingHistory(session, ours, ZoneInfo(school_class.time_zone))
    today, since = past.day_of(now()), now() - RECENT_REVIEW_PERIOD
    sittings: dict[tuple[int, str], list[Sitting]] = defaultdict(list)
    for sitting in past.sittings:
        sittings[sitting.course_id, sitting.question_id].append(sitting)

    recent = {each.user_id for each in past.sittings if each.is_refresher and each.ended_at > since}
    result = ClassMemory(len(students), len(recent))
    for course, topic, question in _assigned(session, school_class):
        memories = past.memories(question, sittings[course.id, question.id])
        of_topic = result.topics[course].setdefault(topic, Counter())
        for student in students:
            of_topic.update(tally(question, memories.get(student, {}), today))
        for idea in question.expectations:
            met = Counter[str](each[idea.id].strength(today) for each in memories.values() if idea.id in each)
            result.ideas.append(ClassIdea(question, idea, met))
    return result


def _assigned(session: Session, school_class: SchoolClass) -> list[tuple[StoredCourse, Topic, Question]]:
    assigned: dict[StoredCourse, set[str]] = defaultdict(set)
    for each in assignments_of(session, school_class.id):
        assigned[each.course].update(each.question_ids)
    return [
        (course, topic, question)
        for course, ids in assigned.items()
        if course.published
        for topic in course.published.script.topics
        for question in topic.questions
        if question.id in ids
    ]
