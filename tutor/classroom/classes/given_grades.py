"""Grades that an instructor sets by hand for one question, and comments for the student."""

from sqlalchemy import Select, delete, select
from sqlalchemy.orm import Session

from tutor.classroom.classes.manage import hold_class
from tutor.classroom.grade_changes import grades_changed
from tutor.classroom.points import typed_share
from tutor.errors import NotFound, TutorError
from tutor.storage.models.classes import Assignment, GivenGrade

MAX_COMMENT_LENGTH = 2000


def given_grades(session: Session, assignment: Assignment, user_id: int) -> dict[str, GivenGrade]:
    """Return the student's hand-set grades and comments in the assignment's course, by question id."""
    given = select(GivenGrade).filter_by(
        class_id=assignment.class_id, course_id=assignment.course_id, user_id=user_id
    )
    return {each.question_id: each for each in session.scalars(given)}


def give_grade(
    session: Session, assignment: Assignment, user_id: int, question_id: str, typed_grade: str, comment: str
) -> None:
    """Set a question's grade, typed as a percentage. If it is blank, the student's attempts count again."""
    if question_id not in assignment.question_ids:
        raise NotFound("question")
    grade = typed_share(typed_grade) if typed_grade.strip() else None
    if len(comment := comment.replace("\r\n", "\n").strip()) > MAX_COMMENT_LENGTH:
        raise TutorError(f"Keep the comment within {MAX_COMMENT_LENGTH:,} characters.")
    hold_class(session, assignment.class_id)
    place = {
        "class_id": assignment.class_id,
        "course_id": assignment.course_id,
        "user_id": user_id,
        "question_id": question_id,
    }
    session.execute(delete(GivenGrade).filter_by(**place))
    if grade is not None or comment:
        session.add(GivenGrade(**place, grade=grade, comment=comment))
    grades_changed(session, assignment.course_id, user_id)


def move_given_grades(session: Session, which: Select[GivenGrade], **place: int) -> None:
    """Move grades to another `user_id` or `class_id`. A grade already there counts. Both comments stay."""
    for given in session.scalars(which).all():
        old = {name: getattr(given, name) for name in ("class_id", "user_id", "course_id", "question_id")}
        if other := session.scalar(select(GivenGrade).filter_by(**old | place)):
            other.grade = given.grade if other.grade is None else other.grade
            other.comment = "\n\n".join(filter(None, dict.fromkeys([other.comment, given.comment])))
            session.delete(given)
        else:
            for name, value in place.items():
                setattr(given, name, value)
