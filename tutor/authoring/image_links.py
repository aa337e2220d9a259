"""Find the images that a script links to, and keep each on the site while any course shows it."""

import re

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.authoring.images import check_image_count
from tutor.script.model import Course
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.drafts import Image, SetAsideQuestion, StoredDraft

_LINK = re.compile(r"\]\((?:/[\w.-]+)*/images/([\w-]{32})[ )]", re.ASCII)


def linked_tokens(script: Course) -> set[str]:
    """Return the tokens of the uploaded images that the script shows."""
    return set(_LINK.findall(script.model_dump_json()))


def tokens_not_on_site(session: Session, script: Course) -> set[str]:
    tokens = linked_tokens(script)
    check_image_count(len(tokens))
    return tokens - set(session.scalars(select(Image.token).where(Image.token.in_(tokens))))


def hand_over_images(session: Session, course: StoredCourse) -> None:
    """Before a course is deleted, move each of its images to another course that shows it, if any does."""
    if not (own := set(session.scalars(select(Image.token).filter_by(course_id=course.id)))):
        return
    heirs: dict[str, int] = {}
    for table in (StoredDraft, CourseVersion, SetAsideQuestion):
        others = select(table.course_id, table.source).where(
            table.course_id != course.id, table.source.contains("/images/")
        )
        for course_id, source in session.execute(others.execution_options(yield_per=20)):
            heirs |= dict.fromkeys(own.intersection(_LINK.findall(source)), course_id)
    for token, heir in heirs.items():
        if not session.scalar(select(Image.token).filter_by(token=token, course_id=heir)):
            session.execute(update(Image).filter_by(token=token, course_id=course.id).values(course_id=heir))
