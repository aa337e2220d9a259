"""Assigning questions to a class, and giving a student more time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from tutor.accounts.access import is_open, managed_course_ids
from tutor.accounts.names import one_line
from tutor.classroom.assigned import latest_versions
from tutor.classroom.classes.due_dates import parse_due
from tutor.classroom.courses import copy_course
from tutor.classroom.grade_changes import grades_changed, refuse_archived
from tutor.errors import NotFound, TutorError
from tutor.script.model import Question
from tutor.storage.models.classes import Assignment, Extension, Retries, SchoolClass
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User


@dataclass(frozen=True)
class Terms:
    """This is an assignment as its instructor typed it."""

    title: str
    question_ids: Sequence[str]
    due: str = ""
    retries: str = "first"


@dataclass(frozen=True)
class CourseChoice:
    course: StoredCourse
    public: bool
    """If anyone can read the course's answers, assigning it makes a private copy."""


@dataclass(frozen=True)
class AssignedQuestion:
    """This is an assigned question, in its latest wording."""

    question: Question
    removed: bool
    waived: bool


def assignments_of(session: Session, class_id: int) -> Sequence[Assignment]:
    assignments = (
        select(Assignment).where(Assignment.class_id == class_id).options(joinedload(Assignment.course))
    )
    return session.scalars(assignments.order_by(Assignment.due_at.nulls_last(), Assignment.id)).all()


def course_choices(session: Session, user: User, school_class: SchoolClass) -> list[CourseChoice]:
    """Return published courses that the user may assign.

    The class's own copy of one stands in for the original.
    """
    assignments = assignments_of(session, school_class.id)
    public = is_open() | StoredCourse.bundled
    managed = StoredCourse.id.in_(managed_course_ids(user))
    courses = select(StoredCourse, public).where(
        StoredCourse.version_number > 0,
        (public | managed) & ~StoredCourse.archived
        | StoredCourse.id.in_({each.course_id for each in assignments}),
        ~(public & StoredCourse.id.in_({each.public_source_id for each in assignments} - {None})),
    )
    rows = session.execute(
        courses.options(joinedload(StoredCourse.published)).order_by(public, StoredCourse.title)
    )
    return [CourseChoice(*row) for row in rows]


def course_choice(session: Session, user: User, school_class: SchoolClass, slug: str) -> CourseChoice:
    for choice in course_choices(session, user, school_class):
        if choice.course.slug == slug:
            return choice
    raise NotFound("published course")


def assign(
    session: Session, user: User, school_class: SchoolClass, choice: CourseChoice, terms: Terms
) -> Assignment:
    refuse_archived(session, school_class.id)
    course = choice.course
    assignment = Assignment(class_id=school_class.id, question_ids=[], waived_ids=[])
    _set_terms(assignment, course, school_class, terms)
    if choice.public:
        assignment.public_source_id, course = course.id, copy_course(session, course, user)
    else:
        sources = select(Assignment.public_source_id).where(Assignment.course_id == course.id)
        assignment.public_source_id = session.scalar(sources.limit(1))
    assignment.course = course
    session.add(assignment)
    session.flush()
    return assignment


def change_assignment(session: Session, assignment: Assignment, terms: Terms) -> None:
    """Change the terms. An extension that the new due date overtakes applies again if the date moves back."""
    refuse_archived(session, assignment.class_id)
    _set_terms(assignment, assignment.course, assignment.school_class, terms)
    grades_changed(session, assignment.course_id)


def extend(session: Session, assignment: Assignment, user_id: int, typed_due: str) -> None:
    """Set a student's own due date. A blank one ends the extension."""
    refuse_archived(session, assignment.class_id)
    due = parse_due(typed_due, assignment.school_class.time_zone)
    if due and (assignment.due_at is None or due <= assignment.due_at):
        raise TutorError("An extension must end after the assignment's due date.")
    session.execute(delete(Extension).filter_by(assignment_id=assignment.id, user_id=user_id))
    if due:
        session.add(Extension(assignment_id=assignment.id, user_id=user_id, due_at=due))
    grades_changed(session, assignment.course_id)


def assigned_questions(session: Session, assignment: Assignment) -> list[AssignedQuestion]:
    """List the questions in the course's order. Any that were removed come last, as last published."""
    course = assignment.course
    return [
        AssignedQuestion(
            version.script.question(key), version is not course.published, key in assignment.waived_ids
        )
        for key, version in latest_versions(session, course, assignment.question_ids).items()
    ]


def questions_assigned(session: Session, class_id: int, course_id: int, besides: int = 0) -> set[str]:
    """Return the questions in the class's other assignments. Work on them would count in a new one too."""
    others = select(Assignment.question_ids).filter_by(class_id=class_id, course_id=course_id)
    return {each for ids in session.scalars(others.where(Assignment.id != besides)) for each in ids}


def attempts_by(session: Session, assignment: Assignment, user_id: int) -> dict[str, list[Dialogue]]:
    """Return, for each question, every attempt in which the student said something."""
    begun = select(Dialogue).filter_by(
        user_id=user_id, class_id=assignment.class_id, course_id=assignment.course_id
    )
    attempts: dict[str, list[Dialogue]] = {each: [] for each in assignment.question_ids}
    begun = begun.where(Dialogue.turn_count > 0, Dialogue.question_id.in_(attempts))
    for dialogue in session.scalars(begun.order_by(Dialogue.attempt)):
        attempts[dialogue.question_id].append(dialogue)
    return attempts


def _set_terms(assignment: Assignment, course: StoredCourse, school_class: SchoolClass, terms: Terms) -> None:
    title, due_at = one_line(terms.title, "a title"), parse_due(terms.due, school_class.time_zone)
    known = dict.fromkeys([*(each.id for each in course.published_questions), *assignment.question_ids])
    if not terms.question_ids:
        raise TutorError("Choose at least one question.")
    if not known.keys() >= set(terms.question_ids):
        raise TutorError(
            "A question that you chose has just left the course. Check the list, and save again."
        )
    rules: tuple[Retries, ...] = get_args(Retries)
    if not (retries := next((each for each in rules if each == terms.retries), None)):
        raise TutorError("Choose which attempt counts.")
    assignment.title, assignment.due_at, assignment.retries = title, due_at, retries
    assignment.question_ids = [each for each in known if each in terms.question_ids]
    assignment.waived_ids = [each for each in assignment.waived_ids if each in terms.question_ids]
