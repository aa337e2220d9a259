"""Read a course's draft, and change it one person at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.authoring.identity import fresh_id
from tutor.authoring.merging import merged, topic_ids
from tutor.errors import NotFound, TutorError
from tutor.script.checks import MAX_QUESTIONS
from tutor.script.model import Course, Question, Topic
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.drafts import SetAsideQuestion, StoredDraft

FIRST_TOPIC = "Questions"

_parsed = lru_cache(maxsize=8)(Course.model_validate_json)


class Conflict(TutorError):
    """Someone else changed the same thing since the form was opened."""


def draft_of(session: Session, course: StoredCourse) -> Course:
    """Return the script that the editor shows, merged with any version published from outside the editor."""
    stored = _stored(session, course)
    if stored is None:
        return published_script(course)
    base_number, draft = stored
    if base_number >= course.version_number:
        return draft
    return merged(version_script(session, course, base_number), draft, published_script(course))


def clashes(session: Session, course: StoredCourse) -> list[Question]:
    """List the draft's questions that a version published from outside the editor changed in another way."""
    stored = _stored(session, course)
    if stored is None or stored[0] >= course.version_number:
        return []
    base, published = by_id(version_script(session, course, stored[0])), by_id(published_script(course))
    return [
        each
        for each in stored[1].questions
        if each != base.get(each.id) and published.get(each.id) not in (each, base.get(each.id))
    ]


def published_script(course: StoredCourse) -> Course:
    return course.published.script if course.published else Course(course=course.slug, title=course.title)


def version_script(session: Session, course: StoredCourse, number: int) -> Course:
    """Return the script of a published version. Version 0 is the empty course."""
    if number == 0:
        return Course(course=course.slug)
    if version := session.scalar(select(CourseVersion).filter_by(course_id=course.id, number=number)):
        return version.script
    raise NotFound("version")


def by_id(script: Course) -> dict[str, Question]:
    return {question.id: question for question in script.questions}


def find_question(script: Course, question_id: str) -> Question:
    if question := by_id(script).get(question_id):
        return question
    raise NotFound("question")


@dataclass
class Edit:
    """This is a change to a draft that is under way. Whatever `script` holds at the end becomes the draft."""

    session: Session
    course: StoredCourse
    script: Course

    def change(self, **values: object) -> None:
        self.script = self.script.model_copy(update=values)

    def put(self, questions: Iterable[Question], topic_id: str = "") -> None:
        """Put each question in place of the one with its id, or else at the end of the topic."""
        waiting = {question.id: question for question in questions}
        topics = [
            with_questions(topic, [waiting.pop(each.id, each) for each in topic.questions])
            for topic in self.script.topics
        ]
        if waiting:
            topics = topics or [Topic(id=fresh_id(FIRST_TOPIC, "topic"), title=FIRST_TOPIC)]
            place = next((n for n, topic in enumerate(topics) if topic.id == topic_id), -1)
            topics[place] = with_questions(topics[place], [*topics[place].questions, *waiting.values()])
        self.change(topics=tuple(topics))

    def drop(self, question_id: str) -> None:
        self.change(
            topics=tuple(
                with_questions(topic, [each for each in topic.questions if each.id != question_id])
                for topic in self.script.topics
            )
        )

    def set_aside(self, questions: Iterable[Question], reason: str) -> None:
        """Keep the text of questions that are about to leave the draft."""
        places = topic_ids(self.script)
        self.session.add_all(
            SetAsideQuestion(
                course_id=self.course.id,
                topic_id=places[each.id],
                reason=reason,
                source=each.model_dump_json(),
            )
            for each in questions
        )


def hold_course(session: Session, course: StoredCourse) -> None:
    """Lock the course. Other editors wait until the session commits, so do nothing slow after this."""
    locking = update(StoredCourse).filter_by(id=course.id).values(version_number=StoredCourse.version_number)
    if not session.scalar(locking.returning(StoredCourse.id)):
        raise NotFound("course")
    session.refresh(course)


@contextmanager
def editing(session: Session, course: StoredCourse) -> Iterator[Edit]:
    hold_course(session, course)
    edit = Edit(session, course, draft_of(session, course))
    yield edit
    if len(edit.script.questions) > MAX_QUESTIONS:
        raise TutorError(f"A course can hold {MAX_QUESTIONS:,} questions. Put the rest in another course.")
    if not course.version_number:
        course.title = edit.script.title or course.title
    values = {"base_number": course.version_number, "source": edit.script.model_dump_json()}
    storing = update(StoredDraft).filter_by(course_id=course.id).values(values)
    if not session.scalar(storing.returning(StoredDraft.course_id)):
        session.add(StoredDraft(course_id=course.id, **values))
    session.flush()


def with_questions(topic: Topic, questions: Iterable[Question]) -> Topic:
    return topic.model_copy(update={"questions": tuple(questions)})


def _stored(session: Session, course: StoredCourse) -> tuple[int, Course] | None:
    columns = select(StoredDraft.base_number, StoredDraft.source).filter_by(course_id=course.id)
    row = session.execute(columns).first()
    return (row.base_number, _parsed(row.source)) if row else None
