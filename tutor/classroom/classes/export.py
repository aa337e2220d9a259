"""The gradebook as a table. Grades are percentages, and work that was not begun is blank."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from textwrap import shorten

from sqlalchemy.orm import Session

from tutor.classroom.classes.assignments import assigned_questions, assignments_of
from tutor.classroom.classes.gradebook import StudentGrade, assignment_grades, class_grades
from tutor.classroom.classes.members import students_of
from tutor.classroom.points import rounded
from tutor.files.tables import Cell
from tutor.storage.models.classes import Assignment, Enrolment, SchoolClass

GradeTable = tuple[list[str], list[list[Cell]]]

_STUDENT_COLUMNS = ["Student ID", "Name", "Username"]
QUESTION_CHARACTERS_IN_HEADER = 80
"""A column's name quotes at most this many characters of its question."""


def class_sheet(session: Session, school_class: SchoolClass) -> GradeTable:
    """Return a row for each student, and a grade for each assignment."""
    students, assignments = students_of(session, school_class.id), assignments_of(session, school_class.id)
    grades = class_grades(session, assignments)
    columns = list(_STUDENT_COLUMNS)
    rows = [_student_cells(student) for student in students]
    titled = list(zip(assignments, distinct_titles(assignments), strict=True))
    for assignment, title in titled:
        columns += _grade_columns(assignment, title)
        for row, student in zip(rows, students, strict=True):
            row += _grade_cells(assignment, grades[assignment.id].get(student.user_id))
    for row, student in zip(rows, students, strict=True):
        own = ((title, grades[each.id].get(student.user_id)) for each, title in titled)
        row.append(
            "; ".join(title for title, grade in own if grade and grade.questions and not grade.done) or None
        )
    return [*columns, "Unfinished"], rows


def assignment_sheet(session: Session, assignment: Assignment, plain: Callable[[str], str]) -> GradeTable:
    """Return a row for each student, with their grade and then each question's. `plain` takes out markup."""
    questions = {
        f"Q{at}": each.question for at, each in enumerate(assigned_questions(session, assignment), start=1)
    }
    question_ids = {label: each.id for label, each in questions.items()}
    columns = [*_STUDENT_COLUMNS, *_grade_columns(assignment, "Grade"), "Flagged"]
    students, grades = students_of(session, assignment.class_id), assignment_grades(session, assignment)
    rows = [
        [
            *_student_cells(student),
            *_grade_cells(assignment, grade),
            "gibberish or pasted" if grade.flagged else None,
            *(
                percent_cell(grade.questions[each].grade) if each in grade.questions else None
                for each in question_ids.values()
            ),
            "; ".join(
                label
                for label, each in question_ids.items()
                if each in grade.questions and not grade.questions[each].done
            )
            or None,
        ]
        for student in students
        if (grade := grades.get(student.user_id))
    ]
    columns += [
        f"{label}: {shorten(plain(each.text), QUESTION_CHARACTERS_IN_HEADER, placeholder='…')} (%)"
        for label, each in questions.items()
    ]
    return [*columns, "Unfinished"], rows


def _student_cells(student: Enrolment) -> list[Cell]:
    return [student.student_number, student.name, student.user.login]


def _grade_columns(assignment: Assignment, title: str) -> list[str]:
    return [f"{title} (%)", *([f"{title}: late", f"{title}: by due date (%)"] if assignment.due_at else [])]


def _grade_cells(assignment: Assignment, grade: StudentGrade | None) -> list[Cell]:
    cells: list[Cell] = [None, None, None]
    if grade:
        cells = [percent_cell(grade.grade), "late" if grade.late else None, percent_cell(grade.on_time)]
    return cells if assignment.due_at else cells[:1]


def percent_cell(share: float | None) -> float | None:
    return None if share is None else rounded(share * 100, 2)


def distinct_titles(assignments: Sequence[Assignment]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for assignment in assignments:
        seen[assignment.title] += 1
        yield assignment.title + (f" #{seen[assignment.title]}" if seen[assignment.title] > 1 else "")
