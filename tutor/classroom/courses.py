"""Making and copying courses, and publishing a script as a new version of one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sqlalchemy import ColumnExpressionArgument, delete, insert, literal, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import manages
from tutor.classroom.installation import Installation
from tutor.classroom.spaces import reading_paragraphs, store_space
from tutor.errors import TutorError
from tutor.matchers.registry import refuse_remote
from tutor.script.bundled import BUNDLED_COURSES, bundled_course
from tutor.script.ids import new_id
from tutor.script.model import Course
from tutor.script.reading import read_reading
from tutor.script.yaml_io import read_script
from tutor.storage.database import insert_if_absent
from tutor.storage.models.base import Base, now
from tutor.storage.models.courses import CourseStaff, CourseVersion, Reading, StoredCourse
from tutor.storage.models.drafts import Image
from tutor.storage.models.users import User


def add_course(session: Session, title: str, owner: User, space_id: str | None) -> StoredCourse:
    """Return an unpublished course under a slug that no other course has."""
    taken = {*BUNDLED_COURSES, *session.scalars(select(StoredCourse.slug))}
    while True:
        slug, made_at = new_id(title, taken, "course"), now()
        insert_if_absent(session, StoredCourse, slug=slug, title=title, space_id=space_id, created_at=made_at)
        if course := session.scalar(select(StoredCourse).filter_by(slug=slug, created_at=made_at)):
            session.add(CourseStaff(course_id=course.id, user_id=owner.id))
            session.flush()
            return course
        taken.add(slug)


def copy_course(session: Session, course: StoredCourse, owner: User) -> StoredCourse:
    """Return the owner's own copy of the published script, never open, with the images, reading and space."""
    copy = copy_material(session, course, owner, course.title)
    if course.published:
        script = course.published.script.model_copy(update={"course": copy.slug, "open": False})
        publish(session, copy, script, owner.id)
    return copy


def copy_material(session: Session, course: StoredCourse, owner: User, title: str) -> StoredCourse:
    """Make a course that has this one's material, but no script.

    Reading hidden from students is copied only for the course's own staff.
    """
    copy = add_course(session, title, owner, course.space_id)
    shown = [] if manages(session, owner, course) else [Reading.visible]
    copy_course_rows(session, Reading, ["name", "visible", "words", "paragraphs"], course, copy, *shown)
    copy_course_rows(session, Image, ["token", "media_type", "data"], course, copy)
    return copy


def copy_course_rows(
    session: Session,
    model: type[Base],
    columns: list[str],
    source: StoredCourse,
    copy: StoredCourse,
    *conditions: ColumnExpressionArgument[bool],
) -> None:
    """Copy these columns of the rows that one course has in a table to new rows of another course."""
    table = model.__table__.c
    rows = select(literal(copy.id), *(table[name] for name in columns))
    rows = rows.where(table.course_id == source.id, *conditions)
    session.execute(insert(model).from_select(["course_id", *columns], rows))


def publish(
    session: Session, course: StoredCourse, script: Course, author_id: int | None = None
) -> CourseVersion:
    """Store a checked script as the course's next version. An earlier space serves until it is rebuilt."""
    refuse_remote(script.settings.matcher)
    if course.space_id is None:
        course.space_id = store_space(session, script, reading_paragraphs(session, course.id))
    # Counting in the database keeps two people who publish at once from taking the same number.
    numbering = (
        update(StoredCourse)
        .where(StoredCourse.id == course.id)
        .values(version_number=StoredCourse.version_number + 1)
    )
    number = session.execute(numbering.returning(StoredCourse.version_number)).scalar_one()
    course.title = script.title or script.course
    course.open = script.open and not course.archived
    version = CourseVersion(
        course_id=course.id, number=number, source=script.model_dump_json(), author_id=author_id
    )
    session.add(version)
    session.flush()
    session.refresh(course)
    return version


def put_reading(
    session: Session, course: StoredCourse, name: str, paragraphs: Sequence[str], *, visible: bool
) -> Reading:
    """Add a document to the course, in place of any of the same name."""
    session.execute(delete(Reading).where(Reading.course_id == course.id, Reading.name == name))
    words = sum(len(paragraph.split()) for paragraph in paragraphs)
    reading = Reading(
        course_id=course.id, name=name, paragraphs=list(paragraphs), words=words, visible=visible
    )
    session.add(reading)
    return reading


def store_script(session: Session, script: Course, reading: Mapping[str, Sequence[str]]) -> CourseVersion:
    """Publish a script with its reading and a fresh space, making the course if it is new."""
    by_slug = select(StoredCourse).where(StoredCourse.slug == script.course)
    stored = (
        select(Reading.name, Reading.paragraphs).join(StoredCourse).where(StoredCourse.slug == script.course)
    )
    documents = {**dict(session.execute(stored).all()), **reading}
    space_id = store_space(session, script, [text for name in sorted(documents) for text in documents[name]])

    insert_if_absent(session, StoredCourse, slug=script.course, title=script.title)
    course = session.scalars(by_slug).one()
    course.space_id = space_id
    for name, paragraphs in reading.items():
        put_reading(session, course, name, paragraphs, visible=True)
    return publish(session, course, script)


def load_script(installation: Installation, path: Path) -> CourseVersion:
    script = read_script(path)
    reading = read_reading(script, path.parent)
    with installation.database.writing() as session:
        return store_script(session, script, reading)


def load_bundled_courses(installation: Installation) -> None:
    """Load the bundled courses, at the first start only, so that an upgrade opens no new course to guests."""
    with installation.database.writing() as session:
        if session.scalar(select(StoredCourse.id).where(StoredCourse.bundled)):
            return
        for script in map(bundled_course, BUNDLED_COURSES):
            if not session.scalar(select(StoredCourse.id).where(StoredCourse.slug == script.course)):
                store_script(session, script, read_reading(script, None)).course.bundled = True


def export_script(installation: Installation, slug: str) -> Course:
    """Return the course's latest version."""
    load_bundled_courses(installation)
    with installation.database.reading() as session:
        course = session.scalar(select(StoredCourse).where(StoredCourse.slug == slug))
        if course and course.published:
            return course.published.script
        known = session.scalars(
            select(StoredCourse.slug).where(StoredCourse.version_number > 0).order_by(StoredCourse.slug)
        )
        raise TutorError(f"No published course is named {slug!r}. The courses are: {', '.join(known)}.")
