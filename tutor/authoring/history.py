"""Go back to an earlier version of a course, or to a question that was set aside."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from tutor.authoring.drafts import (
    by_id,
    editing,
    published_script,
    version_script,
)
from tutor.authoring.merging import merged
from tutor.authoring.publishing import DraftStatus
from tutor.errors import NotFound
from tutor.script.model import Course, Question
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.drafts import SetAsideQuestion
from tutor.storage.models.users import User


def restored_draft(draft: Course, published: Course, version: Course, *, keep: bool = True) -> Course:
    """Return the draft that restoring a version would make, which is open to guests only if the draft was.

    With `keep`, unpublished changes to the settings and the glossary stay.
    """
    restored = merged(published, draft, version) if keep else version
    return restored.model_copy(update={"topics": version.topics, "open": version.open and draft.open})


def restore_version(session: Session, course: StoredCourse, number: int, *, keep: bool = True) -> None:
    """Make the draft what that version was. Unpublished questions are set aside."""
    with editing(session, course) as edit:
        version, published = version_script(session, course, number), published_script(course)
        questions = by_id(version)
        edited = DraftStatus(edit.script, published).edited.values()
        edit.set_aside(
            (each for each in edited if each != questions.get(each.id)), f"Replaced by version {number}"
        )
        edit.script = restored_draft(edit.script, published, version, keep=keep)


def versions(
    session: Session, course: StoredCourse, newest: int, count: int
) -> list[tuple[int, datetime, str]]:
    """List the number, time and author's name of `count` versions, from `newest` back."""
    rows = select(CourseVersion.number, CourseVersion.created_at, User.name).outerjoin(User)
    rows = rows.where(CourseVersion.course_id == course.id, CourseVersion.number <= newest)
    return [(*row,) for row in session.execute(rows.order_by(CourseVersion.number.desc()).limit(count))]


def count_set_aside(session: Session, course: StoredCourse) -> int:
    return session.scalars(select(func.count()).where(SetAsideQuestion.course_id == course.id)).one()


def set_aside_questions(
    session: Session, course: StoredCourse, offset: int, limit: int
) -> Sequence[SetAsideQuestion]:
    """List the questions that were set aside, the latest first."""
    rows = select(SetAsideQuestion).filter_by(course_id=course.id).order_by(SetAsideQuestion.id.desc())
    return session.scalars(rows.offset(offset).limit(limit)).all()


def put_back(session: Session, course: StoredCourse, set_aside_id: int) -> Question:
    """Return a question that was set aside to the draft. Any text that it replaces is set aside in turn."""
    with editing(session, course) as edit:
        row = session.scalar(select(SetAsideQuestion).filter_by(id=set_aside_id, course_id=course.id))
        if row is None:
            raise NotFound("question")
        question = Question.model_validate_json(row.source)
        current = by_id(edit.script).get(question.id)
        if current and current != question:
            edit.set_aside([current], "Replaced by an earlier text")
        edit.put([question], row.topic_id)
        session.execute(delete(SetAsideQuestion).filter_by(id=row.id))
    return question
