"""Start, copy, order, archive and delete whole courses."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from tutor.accounts.access import is_open, managed_course_ids, managed_courses
from tutor.authoring.drafts import draft_of, editing, hold_course, published_script
from tutor.authoring.image_links import hand_over_images
from tutor.classroom.courses import add_course, copy_course_rows, copy_material
from tutor.classroom.spaces import store_space
from tutor.errors import NotFound, TutorError
from tutor.script.checks import MAX_TITLE_LENGTH
from tutor.script.model import Course
from tutor.storage.models.api import Learner
from tutor.storage.models.classes import Assignment
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.drafts import KeptAnswer, StoredCheck
from tutor.storage.models.sheets import Sheet
from tutor.storage.models.users import User

# An embedding product's learners have guest accounts, but they are somebody's students.
_STUDENTS = select(User.id).where((User.role == "student") | User.id.in_(select(Learner.user_id)))


def title_from(typed: str, kind: str) -> str:
    title = "".join(filter(str.isprintable, " ".join(typed.split())))
    if not title:
        raise TutorError(f"Give the {kind} a title.")
    if len(title) > MAX_TITLE_LENGTH:
        raise TutorError(f"Keep the title within {MAX_TITLE_LENGTH} characters.")
    return title


def create_course(session: Session, owner: User, title: str) -> StoredCourse:
    """Make an empty course. It starts with the space of the bundled reading, which all new courses share."""
    title = title_from(title, "course")
    return add_course(session, title, owner, store_space(session, Course(course="new"), []))


def duplicate_course(session: Session, owner: User, slug: str) -> StoredCourse:
    """Make an unpublished copy of the draft of one's own course, or of what an open course has published."""
    own = session.scalar(managed_courses(owner).where(StoredCourse.slug == slug))
    source = own or session.scalar(select(StoredCourse).where(StoredCourse.slug == slug, is_open()))
    if source is None:
        raise NotFound("course")
    script = draft_of(session, source) if own else published_script(source)
    title = f"{(script.title or source.title)[: MAX_TITLE_LENGTH - len(' (copy)')]} (copy)"
    copy = copy_material(session, source, owner, title)
    with editing(session, copy) as edit:
        edit.script = script.model_copy(update={"course": copy.slug, "title": title, "open": False})
    if own:
        kept = ["question_id", "text", "should_match", "judged", "created_at"]
        copy_course_rows(session, KeptAnswer, kept, own, copy)
        copy_course_rows(session, StoredCheck, ["question_id", "fingerprint", "result"], own, copy)
    return copy


def open_courses_of_others(session: Session, user: User) -> Sequence[StoredCourse]:
    own = managed_course_ids(user)
    return session.scalars(
        select(StoredCourse).where(is_open(), StoredCourse.id.not_in(own)).order_by(COURSE_ORDER)
    ).all()


def move_course(session: Session, user: User, course: StoredCourse, direction: str) -> None:
    """Swap places with the neighbour in this user's list."""
    place = course.position or course.id
    listed = managed_courses(user).where(StoredCourse.archived == course.archived)
    before = listed.where(place > COURSE_ORDER).order_by(COURSE_ORDER.desc())
    after = listed.where(place < COURSE_ORDER).order_by(COURSE_ORDER)
    if other := session.scalar((before if direction == "up" else after).limit(1)):
        course.position, other.position = other.position or other.id, place


def archive_course(course: StoredCourse, *, archived: bool) -> None:
    course.archived = archived
    course.open = not archived and published_script(course).open


def why_not_deletable(session: Session, course: StoredCourse) -> str:
    if course.bundled:
        return "This course comes with Latent Tutor."
    if is_assigned(session, course):
        return "It is assigned to a class."
    if session.scalar(select(Sheet.id).filter_by(course_id=course.id).limit(1)):
        return "Answer sheets were graded against it."
    work = select(func.count(Dialogue.user_id.distinct())).where(Dialogue.course_id == course.id)
    if students := session.scalar(work.where(Dialogue.user_id.in_(_STUDENTS))):
        return f"It holds the work of {students:,} student{'s' if students > 1 else ''}."
    return ""


def is_assigned(session: Session, course: StoredCourse) -> bool:
    return session.scalar(select(Assignment.id).filter_by(course_id=course.id).limit(1)) is not None


def delete_course(session: Session, course: StoredCourse) -> None:
    """Delete a course with the dialogues of guests and staff. One that holds a student's work is refused."""
    hold_course(session, course)
    if reason := why_not_deletable(session, course):
        raise TutorError(f"This course cannot be deleted. {reason} Archive it instead.")
    session.execute(
        delete(Dialogue).where(Dialogue.course_id == course.id, Dialogue.user_id.not_in(_STUDENTS))
    )
    hand_over_images(session, course)
    session.execute(delete(StoredCourse).filter_by(id=course.id))
