"""The version of a question that a student is asked, even if it has since left the course."""

from collections.abc import Collection

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from tutor.accounts.access import is_open, manages, own_assignments
from tutor.errors import NotFound
from tutor.storage.models.classes import Assignment, Enrolment, SchoolClass
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.users import User


def assigned_versions(session: Session, assignment: Assignment) -> dict[str, CourseVersion]:
    """Return, by question id, the version on which a student begins it.

    A waived question needs a published text.
    """
    course = assignment.course
    return {
        question_id: version
        for question_id, version in latest_versions(session, course, assignment.question_ids).items()
        if version is course.published or question_id not in assignment.waived_ids
    }


def latest_versions(
    session: Session, course: StoredCourse, question_ids: Collection[str]
) -> dict[str, CourseVersion]:
    """Return, by question id, the last version that held it.

    The order is the course's, with removed ones last.
    """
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


_COURSE_TO_STUDY = (
    select(StoredCourse, is_open())
    .where(StoredCourse.slug == bindparam("slug"))
    .options(joinedload(StoredCourse.published))
)


def question_to_study(
    session: Session, user: User | None, slug: str, question_id: str, class_id: int | None = None
) -> CourseVersion:
    """Return the version on which the user may be tutored on the question, in this class if one is named."""
    course, open_to_all = session.execute(_COURSE_TO_STUDY, {"slug": slug}).first() or (None, False)
    if course is None or course.published is None:
        raise NotFound("course")
    if not class_id and (open_to_all or (user and manages(session, user, course))):
        if all(each.id != question_id for each in course.published.script.questions):
            raise NotFound("question")
        return course.published
    if user is None:
        raise NotFound("course")
    for assignment in assignments_asking(session, user, course.id, question_id):
        if class_id in (None, assignment.class_id) and (
            version := assigned_versions(session, assignment).get(question_id)
        ):
            return version
    raise NotFound("question")


_ASSIGNMENTS_IN_COURSE = (
    own_assignments(bindparam("user"))
    .where(Assignment.course_id == bindparam("course"))
    .join(Assignment.school_class)
    .order_by(SchoolClass.archived, Enrolment.id.desc())
)


def assignments_asking(session: Session, user: User, course_id: int, question_id: str) -> list[Assignment]:
    """Return the user's assignments that hold the question. Those of the newest open class come first."""
    own = session.scalars(_ASSIGNMENTS_IN_COURSE, {"user": user.id, "course": course_id})
    return [each for each in own if question_id in each.question_ids]
