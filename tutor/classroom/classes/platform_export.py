"""The gradebook in the forms that Canvas and Moodle import. Each assignment is out of 100."""

from sqlalchemy.orm import Session

from tutor.classroom.classes.assignments import assignments_of
from tutor.classroom.classes.export import GradeTable, distinct_titles, percent_cell
from tutor.classroom.classes.gradebook import class_grades
from tutor.classroom.classes.members import students_of
from tutor.errors import TutorError
from tutor.files.tables import Cell
from tutor.storage.models.classes import Enrolment, SchoolClass


class MissingIds(TutorError):
    def __init__(self, students: list[Enrolment]) -> None:
        super().__init__("Moodle finds students by their id, and some have none.")
        self.students = students


def canvas_sheet(session: Session, school_class: SchoolClass) -> GradeTable:
    """Write the table for Canvas, which wants five fixed columns and finds students by id or name."""
    titles, students = _grades(session, school_class)
    rows: list[list[Cell]] = [["Points Possible", None, None, None, None, *[100] * len(titles)]]
    rows += [[each.name, None, each.student_number, None, None, *grades] for each, grades in students]
    return ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles], rows


def moodle_sheet(session: Session, school_class: SchoolClass) -> GradeTable:
    """Write the table for Moodle, which refuses the whole file if it cannot find a student by their id."""
    titles, students = _grades(session, school_class)
    if unknown := [each for each, _ in students if not each.student_number]:
        raise MissingIds(unknown)
    return ["ID number", "Full name", *titles], [
        [each.student_number, each.name, *grades] for each, grades in students
    ]


def _grades(
    session: Session, school_class: SchoolClass
) -> tuple[list[str], list[tuple[Enrolment, list[Cell]]]]:
    """Return the assignments' titles and each student's grades, leaving out those who have begun nothing."""
    assignments = assignments_of(session, school_class.id)
    by_assignment = class_grades(session, assignments)
    rows = []
    for student in students_of(session, school_class.id):
        own = (by_assignment[each.id].get(student.user_id) for each in assignments)
        grades: list[Cell] = [percent_cell(each.grade) if each else None for each in own]
        if any(each is not None for each in grades):
            rows.append((student, grades))
    return list(distinct_titles(assignments)), rows
