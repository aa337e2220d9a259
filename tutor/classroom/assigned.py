"""The wording in which an assignment asks its questions, including any that have since left the course."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.storage.models.classes import Assignment
from tutor.storage.models.courses import Course, CourseVersion


def assigned_versions(session: Session, assignment: Assignment) -> dict[str, CourseVersion]:
    """By question id, the version on which a student begins it. A waived question needs a published text."""
    course = assignment.course
    return {
        question_id: version
        for question_id, version in latest_versions(session, course, assignment.question_ids).items()
        if version is course.published or question_id not in assignment.waived_ids
    }


def latest_versions(
    session: Session, course: Course, question_ids: Collection[str]
) -> dict[str, CourseVersion]:
    """By question id, the last version that held it. The order is the course's, with removed ones last."""
    wanted, found = set(question_ids), dict[str, CourseVersion]()

    def look_in(version: CourseVersion) -> None:
        for each in version.script.questions:
            if each.id in wanted:
                found.setdefault(each.id, version)

    if course.published:
        look_in(course.published)
    if wanted - found.keys():
        versions = select(CourseVersion).filter_by(course_id=course.id).order_by(CourseVersion.number.desc())
        for version in session.scalars(versions).all():
            look_in(version)
            if wanted == found.keys():
                break
    return found
