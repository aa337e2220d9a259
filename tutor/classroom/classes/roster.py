"""Importing a class list. Each new row waits for its student to join and claim it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import insert
from sqlalchemy.orm import Session

from tutor.accounts.names import id_key, name_key, one_line, share_a_word, without_decimals
from tutor.classroom.classes.manage import hold_class
from tutor.classroom.classes.members import MAX_STUDENTS, students_of
from tutor.errors import InputError, Problem, TutorError
from tutor.files.source import MEGABYTE, check_size
from tutor.files.tables import Row, Table, raise_any, read_table
from tutor.storage.models.classes import Enrolment, SchoolClass
from tutor.storage.models.users import User, new_token

MAX_ROSTER_BYTES = 10 * MEGABYTE

# In order of preference: Canvas exports its own number as "ID", beside the school's "SIS User ID".
_ID_COLUMNS = (
    "student id", "student number", "student no", "student no.", "student #", "sis user id", "sis id",
    "id number", "org defined id", "matriculation number", "sid", "id", "user id",
)  # fmt: skip
_NAME_COLUMNS = ("name", "student name", "full name", "student")
_FIRST_NAME_COLUMNS = ("first name", "given name", "forename", "first")
_LAST_NAME_COLUMNS = ("last name", "surname", "family name", "last")
_CANVAS_POINTS_ROW = name_key("Points Possible")
_NOT_STUDENTS = {_CANVAS_POINTS_ROW, name_key("Student, Test")}  # Canvas adds these rows to its gradebook.


class RosterRow(NamedTuple):
    name: str
    student_number: str


@dataclass(frozen=True)
class RosterResult:
    added: int
    matched: int
    unlisted: int
    """This is the number of the class's students whom the file does not name. They stay in the class."""
    without_id: int


def read_roster(file: str, data: bytes) -> list[RosterRow]:
    check_size(file, data, MAX_ROSTER_BYTES)
    table = read_table(file, data)
    if len(table.rows) > MAX_STUDENTS:
        raise InputError.at(file, None, f"A class may have {MAX_STUDENTS:,} students.")
    name_columns, id_column = _name_columns(table), _id_column(table)
    students: dict[str, tuple[int, RosterRow]] = {}
    problems: list[Problem] = []
    for row in _below_canvas_heading(table.rows, name_columns[0]):
        try:
            name = one_line(" ".join(row[each] for each in name_columns), "the student's name")
            number = one_line(row[id_column] if id_column else "", "the student id", required=False)
        except TutorError as error:
            problems.append(row.problem(str(error)))
            continue
        if name_key(name) in _NOT_STUDENTS:
            continue
        line, first = students.setdefault(
            id_key(number) or name_key(name), (row.line, RosterRow(name, without_decimals(number)))
        )
        if name_key(first.name) != name_key(name):
            problems.append(row.problem(f"{name} has the same student id as {first.name} on line {line}."))
        elif line != row.line and not number:
            problems.append(row.problem(f"{name} is also on line {line}. Give each a student id."))
    raise_any(problems)
    if not students:
        raise InputError.at(file, None, "The file lists no students.")
    return [student for _, student in students.values()]


def import_roster(session: Session, school_class: SchoolClass, rows: Sequence[RosterRow]) -> RosterResult:
    """Match rows to the class's students, and add the rest. Importing a file again adds nobody."""
    hold_class(session, school_class.id)
    students = students_of(session, school_class.id)
    matches = _matches(rows, students)
    new = [row for row in rows if row not in matches]
    if len(students) + len(new) > MAX_STUDENTS:
        raise TutorError(f"A class may have {MAX_STUDENTS:,} students.")
    for row, student in matches.items():
        if not share_a_word(row.name, student.name):  # Ids that are really row numbers would swap grades.
            raise TutorError(
                f"The file gives the id {row.student_number} to {row.name}, but in this class it belongs to"
                f" {student.name}. Correct the file, or that student's details, and import again."
            )
        student.roster_name, student.student_number = row.name, row.student_number or student.student_number
    if new:
        _add_placeholders(session, school_class, new)
    without_id = sum(not row.student_number for row in rows)
    return RosterResult(len(new), len(matches), len(students) - len(matches), without_id)


def _below_canvas_heading(rows: list[Row], name_column: str) -> list[Row]:
    """Above its row of points, Canvas's gradebook may have a nameless row that says "Manual Posting"."""
    names = [name_key(row[name_column]) for row in rows[:2]]
    return rows[2:] if names == ["", _CANVAS_POINTS_ROW] else rows


def _name_columns(table: Table) -> list[str]:
    first, last = table.find(*_FIRST_NAME_COLUMNS), table.find(*_LAST_NAME_COLUMNS)
    whole = table.find(*_NAME_COLUMNS)
    if first and last:
        return [first, last]
    if whole == table.find("name") and whole and (first or last):  # "Name" beside "Surname" is only a part.
        return [first or whole, last or whole]
    if whole:
        return [whole]
    found = ", ".join(column[:40] for column in table.columns[:30])
    cause = f"There is no column 'name', nor 'first name' and 'last name'. The columns are: {found}."
    raise InputError.at(table.name, table.line, cause)


def _id_column(table: Table) -> str | None:
    present = (table.find(name) for name in _ID_COLUMNS)
    return next((column for column in present if column and any(table.texts(column))), None)


def _matches(rows: Sequence[RosterRow], students: Sequence[Enrolment]) -> dict[RosterRow, Enrolment]:
    """Match rows to students by id, and then by name where only one row and one student have it."""
    by_id = {id_key(each.student_number): each for each in students if id_key(each.student_number)}
    matches = {row: by_id[key] for row in rows if (key := id_key(row.student_number)) in by_id}
    by_name: dict[str, list[Enrolment]] = defaultdict(list)
    for student in set(students).difference(matches.values()):
        by_name[name_key(student.name)].append(student)
    unmatched = [row for row in rows if row not in matches]
    counts = Counter(name_key(row.name) for row in unmatched)
    for row in unmatched:
        key = name_key(row.name)
        namesakes = [each for each in by_name[key] if not (each.student_number and row.student_number)]
        if len(namesakes) == counts[key] == 1:
            matches[row] = namesakes[0]
    return matches


def _add_placeholders(session: Session, school_class: SchoolClass, rows: Sequence[RosterRow]) -> None:
    by_token = {new_token(): row for row in rows}
    users = [
        {"role": "student", "name": row.name, "placeholder": True, "session_token": token}
        for token, row in by_token.items()
    ]
    enrolments = [
        {
            "class_id": school_class.id,
            "user_id": user_id,
            "roster_name": by_token[token].name,
            "student_number": by_token[token].student_number,
        }
        for user_id, token in session.execute(insert(User).returning(User.id, User.session_token), users)
    ]
    session.execute(insert(Enrolment), enrolments)
