"""Courses, assignments and their grades."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from tutor.accounts.access import studiable_courses, taught_assignment, unarchived_classes
from tutor.classroom.classes.gradebook import assignment_grades
from tutor.storage.models.classes import Assignment, Enrolment, SchoolClass
from tutor.web.api.operations import operation
from tutor.web.api.shapes import Output
from tutor.web.context import db, user


class QuestionEntry(Output):
    id: str
    text: str


class CourseEntry(Output):
    course: str
    title: str
    questions: list[QuestionEntry]


class AssignmentEntry(Output):
    id: int
    title: str
    class_id: int
    question_ids: list[str]
    due_at: datetime | None


class GradeEntry(Output):
    user_id: int
    name: str
    student_id: str
    grade: float | None
    """The grade is from 0 to 1, and null until the student has answered something."""
    done: bool
    late: bool


@operation("GET", "/courses")
def list_courses() -> list[CourseEntry]:
    """List your published courses and the open ones."""
    versions = (course.published for course in db().scalars(studiable_courses(user())))
    return [CourseEntry.model_validate(version.script) for version in versions if version]


@operation("GET", "/assignments")
def list_assignments() -> list[AssignmentEntry]:
    """List the assignments of your classes, leaving out those that are archived."""
    class_ids = unarchived_classes(user()).with_only_columns(SchoolClass.id).correlate(None)
    taught = select(Assignment).where(Assignment.class_id.in_(class_ids))
    return [AssignmentEntry.model_validate(each) for each in db().scalars(taught.order_by(Assignment.id))]


@operation("GET", "/assignments/<int:assignment_id>/grades")
def read_grades(assignment_id: int) -> list[GradeEntry]:
    """Read each student's grade for an assignment."""
    assignment = taught_assignment(db(), user(), assignment_id)
    grades = assignment_grades(db(), assignment)
    roster = select(Enrolment).filter_by(class_id=assignment.class_id).options(joinedload(Enrolment.user))
    return [
        GradeEntry(
            user_id=each.user_id,
            name=each.name,
            student_id=each.student_number,
            grade=earned.grade,
            done=earned.done,
            late=earned.late,
        )
        for each in db().scalars(roster.order_by(Enrolment.id))
        if (earned := grades.get(each.user_id))
    ]
