"""Who may see what. Each loader fetches a record and checks the user's right to it in one step."""

from sqlalchemy import BindParameter, ColumnElement, Select, exists, false, select, true
from sqlalchemy.orm import Session, joinedload

from tutor.errors import NotFound
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment, SchoolClass
from tutor.storage.models.courses import COURSE_ORDER, CourseStaff, StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.system import Upload
from tutor.storage.models.users import User


def is_open() -> ColumnElement[bool]:
    """Match the courses that anyone may take. An assigned one is never open, as a skip shows answers."""
    return (
        StoredCourse.open
        & (StoredCourse.version_number > 0)
        & ~exists().where(Assignment.course_id == StoredCourse.id)
    )


def managed_courses(user: User) -> Select[StoredCourse]:
    """Return the courses that the user may edit and mark."""
    if user.role == "admin":
        return select(StoredCourse)
    if user.role != "instructor":
        return select(StoredCourse).where(false())
    return select(StoredCourse).join(CourseStaff).where(CourseStaff.user_id == user.id)


def managed_course_ids(user: User) -> Select[int]:
    return managed_courses(user).with_only_columns(StoredCourse.id).correlate(None)


def manages(session: Session, user: User, course: StoredCourse) -> bool:
    return session.scalar(managed_course_ids(user).where(StoredCourse.id == course.id)) is not None


def taught_classes(user: User) -> Select[SchoolClass]:
    if user.role == "admin":
        return select(SchoolClass).where(~SchoolClass.deleted)
    if user.role != "instructor":
        return select(SchoolClass).where(false())
    return select(SchoolClass).join(ClassStaff).where(ClassStaff.user_id == user.id, ~SchoolClass.deleted)


def unarchived_classes(user: User) -> Select[SchoolClass]:
    """Select the classes that the user teaches and has not archived."""
    return taught_classes(user).where(~SchoolClass.archived)


def own_assignments(user_id: int | BindParameter[int]) -> Select[Assignment]:
    enrolled = Enrolment.class_id == Assignment.class_id
    return select(Assignment).join(Enrolment, enrolled).where(Enrolment.user_id == user_id)


def is_supervised_by(user: User) -> ColumnElement[bool]:
    """Match the dialogues that the user may read as staff: their classes', and the rest in their courses.

    Sharing a course shares no class, so a colleague's students and their grades stay the colleague's,
    even once the class or the assignment is deleted.
    """
    if user.role == "admin":
        return true()
    if user.role != "instructor":
        return false()
    in_own_class = Dialogue.class_id.in_(
        select(ClassStaff.class_id).filter_by(user_id=user.id).correlate(None)
    )
    in_own_course = Dialogue.course_id.in_(managed_course_ids(user))
    # The first test keeps the result from being null, which its negation would also be.
    return Dialogue.class_id.is_not(None) & in_own_class | Dialogue.class_id.is_(None) & in_own_course


def taught_class_ids(user: User) -> Select[int]:
    return taught_classes(user).with_only_columns(SchoolClass.id).correlate(None)


def managed_course(session: Session, user: User, slug: str) -> StoredCourse:
    if course := session.scalar(managed_courses(user).where(StoredCourse.slug == slug)):
        return course
    raise NotFound("course")


def taught_class(session: Session, user: User, class_id: int) -> SchoolClass:
    if school_class := session.scalar(taught_classes(user).where(SchoolClass.id == class_id)):
        return school_class
    raise NotFound("class")


def taught_assignment(session: Session, user: User, assignment_id: int) -> Assignment:
    taught = Assignment.class_id.in_(taught_class_ids(user))
    if assignment := session.scalar(select(Assignment).where(Assignment.id == assignment_id, taught)):
        return assignment
    raise NotFound("assignment")


def taught_student(session: Session, user: User, class_id: int, student_id: int) -> Enrolment:
    enrolments = select(Enrolment).filter_by(class_id=class_id, user_id=student_id)
    if enrolment := session.scalar(enrolments.where(Enrolment.class_id.in_(taught_class_ids(user)))):
        return enrolment
    raise NotFound("student")


def supervised_dialogue(session: Session, user: User, dialogue_id: int) -> Dialogue:
    if dialogue := session.scalar(select(Dialogue).where(Dialogue.id == dialogue_id, is_supervised_by(user))):
        return dialogue
    raise NotFound("dialogue")


def studiable_courses(user: User | None) -> Select[StoredCourse]:
    """Return the published courses of which the user may take every question."""
    available = is_open()
    if user:
        available |= StoredCourse.id.in_(managed_course_ids(user))
    courses = select(StoredCourse).where(available, StoredCourse.version_number > 0)
    return courses.order_by(COURSE_ORDER).options(joinedload(StoredCourse.published))


def own_dialogue(session: Session, user: User, dialogue_id: int) -> Dialogue:
    dialogue = session.get(Dialogue, dialogue_id)
    if dialogue is None or dialogue.user_id != user.id:
        raise NotFound("dialogue")
    return dialogue


def own_upload(session: Session, user: User, upload_id: str) -> Upload:
    upload = session.get(Upload, upload_id)
    if upload is None or upload.owner_id != user.id:
        raise NotFound("file")
    return upload
