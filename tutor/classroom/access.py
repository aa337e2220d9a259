"""Who may see what. Each loader fetches a record and checks the user's right to it in one step."""

from sqlalchemy import ColumnElement, Select, bindparam, exists, false, select, true
from sqlalchemy.orm import Session, joinedload

from tutor.errors import TutorError
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment, PastTeaching, SchoolClass
from tutor.storage.models.courses import COURSE_ORDER, Course, CourseStaff, CourseVersion
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.system import Upload
from tutor.storage.models.users import User


class NotFound(TutorError):
    """Also raised for a record that the user may not see, so that nobody learns whether it exists."""

    def __init__(self, thing: str) -> None:
        super().__init__(f"There is no such {thing}, or you do not have access to it.")


def is_open() -> ColumnElement[bool]:
    """Anyone could read an open course's answers by skipping, so an assigned course is never open."""
    return Course.open & (Course.version_number > 0) & ~exists().where(Assignment.course_id == Course.id)


def managed_courses(user: User) -> Select[Course]:
    """The courses that the user may edit and mark."""
    if user.role == "admin":
        return select(Course)
    if user.role != "instructor":
        return select(Course).where(false())
    return select(Course).join(CourseStaff).where(CourseStaff.user_id == user.id)


def taught_classes(user: User) -> Select[SchoolClass]:
    if user.role == "admin":
        return select(SchoolClass)
    if user.role != "instructor":
        return select(SchoolClass).where(false())
    return select(SchoolClass).join(ClassStaff).where(ClassStaff.user_id == user.id)


def own_assignments(user: User) -> Select[Assignment]:
    enrolled = Enrolment.class_id == Assignment.class_id
    return select(Assignment).join(Enrolment, enrolled).where(Enrolment.user_id == user.id)


def is_class_work(class_ids: Select[int] | list[int]) -> ColumnElement[bool]:
    """Dialogues that a student of one of these classes had in a course assigned to that class."""
    return (
        exists()
        .where(
            Enrolment.class_id.in_(class_ids),
            Enrolment.user_id == Dialogue.user_id,
            Assignment.class_id == Enrolment.class_id,
            Assignment.course_id == Dialogue.course_id,
        )
        .correlate(Dialogue)
    )


def is_supervised_by(user: User) -> ColumnElement[bool]:
    """Dialogues that the user may read as staff: those of their classes, and the rest in their courses.

    Sharing a course shares no class, so a colleague's students and their grades stay the colleague's,
    even once the class or the assignment is deleted.
    """
    if user.role == "admin":
        return true()
    in_own_course = Dialogue.course_id.in_(managed_courses(user).with_only_columns(Course.id).correlate(None))
    in_any_class = is_class_work(select(SchoolClass.id).correlate(None))
    same = PastTeaching.user_id == Dialogue.user_id, PastTeaching.course_id == Dialogue.course_id
    was_taught = exists().where(*same).correlate(Dialogue)
    was_not_anothers = ~was_taught | was_taught.where(PastTeaching.instructor_id == user.id)
    # Naming the courses lets the database pass over other instructors' dialogues.
    assigned = select(Assignment.course_id).where(Assignment.class_id.in_(taught_class_ids(user)))
    in_own_class = Dialogue.course_id.in_(assigned.correlate(None)) & is_class_work(taught_class_ids(user))
    return in_own_class | in_own_course & ~in_any_class & was_not_anothers


def taught_class_ids(user: User) -> Select[int]:
    return taught_classes(user).with_only_columns(SchoolClass.id).correlate(None)


def managed_course(session: Session, user: User, slug: str) -> Course:
    if course := session.scalar(managed_courses(user).where(Course.slug == slug)):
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


_COURSE_TO_STUDY = (
    select(Course, is_open()).where(Course.slug == bindparam("slug")).options(joinedload(Course.published))
)


def course_to_study(session: Session, user: User | None, slug: str) -> tuple[Course, list[str]]:
    """A published course, and the ids of its questions that the user may be tutored on."""
    course, open_to_all = session.execute(_COURSE_TO_STUDY, {"slug": slug}).first() or (None, False)
    if course is None or course.published is None:
        raise NotFound("course")
    question_ids = [question.id for question in course.published.script.questions]
    if open_to_all:
        return course, question_ids
    if user is None:
        raise NotFound("course")
    if session.scalar(managed_courses(user).where(Course.id == course.id)):
        return course, question_ids
    assignments = session.scalars(own_assignments(user).where(Assignment.course_id == course.id))
    if assigned := {each for assignment in assignments for each in assignment.question_ids}:
        return course, [each for each in question_ids if each in assigned]
    raise NotFound("course")


def question_to_study(session: Session, user: User | None, slug: str, question_id: str) -> CourseVersion:
    """The published version that holds the question."""
    course, question_ids = course_to_study(session, user, slug)
    if question_id not in question_ids or course.published is None:
        raise NotFound("question")
    return course.published


def studiable_courses(user: User | None) -> Select[Course]:
    """The published courses of which the user may take every question."""
    available = is_open()
    if user:
        available |= Course.id.in_(managed_courses(user).with_only_columns(Course.id).correlate(None))
    courses = select(Course).where(available, Course.version_number > 0)
    return courses.order_by(COURSE_ORDER).options(joinedload(Course.published))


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
