"""Joining a class by its code, and claiming a row of its roster."""

from typing import NamedTuple

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from tutor.accounts.credentials import student_with
from tutor.accounts.names import id_key, name_key, one_line, share_a_word, student_username
from tutor.accounts.passwords import hash_password
from tutor.classroom.classes.manage import hold_class
from tutor.classroom.classes.members import MAX_STUDENTS, absorb
from tutor.errors import TutorError
from tutor.storage.models.classes import Enrolment, GivenGrade, SchoolClass
from tutor.storage.models.sheets import SheetRow
from tutor.storage.models.users import User


class _Place(NamedTuple):
    user_id: int
    name: str
    student_number: str
    free: bool


def class_with_code(session: Session, typed: str) -> SchoolClass:
    code = "".join(filter(str.isalnum, typed)).upper()
    if school_class := session.scalar(
        select(SchoolClass).where(SchoolClass.join_code == code, ~SchoolClass.archived)
    ):
        return school_class
    raise TutorError("No class has that code. Check it, or ask your instructor whether joining is closed.")


def asks_for_id(session: Session, school_class: SchoolClass) -> bool:
    free = exists().where(
        Enrolment.class_id == school_class.id, Enrolment.user_id == User.id, User.placeholder
    )
    return bool(session.scalar(select(free.where(Enrolment.student_number != ""))))


def join_by_name(
    session: Session, school_class: SchoolClass, name: str, password: str, student_number: str = ""
) -> tuple[User, bool]:
    """Join, and return the account and whether it is new. A known name and password reuse their account."""
    name = one_line(name, "your name")
    if not any(each.isalnum() for each in name):
        raise TutorError("Enter your name, as your instructor knows it.")
    if known := student_with(session, name, password):
        join_class(session, school_class, known, student_number)
        return known, False
    student = User(
        role="student", name=name, name_key=name_key(name), password_hash=hash_password(password, name)
    )
    join_class(session, school_class, student, student_number)
    return student, True


def join_class(session: Session, school_class: SchoolClass, student: User, student_number: str = "") -> None:
    """Enrol a student, who may be new. Joining twice changes nothing."""
    if student.role != "student":
        raise TutorError("Staff cannot join a class as students. Sign out first, or use a private window.")
    hold_class(session, school_class.id)
    name = func.coalesce(func.nullif(Enrolment.roster_name, ""), User.name)
    rows = select(User.id, name, Enrolment.student_number, User.placeholder).join(Enrolment)
    places = [_Place(*row) for row in session.execute(rows.where(Enrolment.class_id == school_class.id))]
    own = next((each for each in places if each.user_id == student.id), None)
    if own and id_key(student_number) in ("", id_key(own.student_number)):
        return
    if own and own.student_number:
        raise TutorError("This account has another student id. If it is not yours, choose another password.")
    is_new = student not in session
    if id_key(student_number):
        place: _Place | None = _place_by_id(places, student.name, student_number)
    else:
        place = _place_by_name(places, student.name, is_new=is_new)
        # Any classmate knows the name, so the name alone must not open the grades that the row holds.
        if place and _holds_grades(session, place.user_id):
            if place.student_number:
                raise TutorError("The class list holds grades under your name. Enter your student id too.")
            place = None
    if place is None and len(places) >= MAX_STUDENTS:
        raise TutorError(f"This class is full: it has {MAX_STUDENTS:,} students.")

    if is_new:
        student.login = student_username(session, student.name)
        session.add(student)
        session.flush()
    if place:
        absorb(session, session.get_one(User, place.user_id), student)
    else:
        session.add(Enrolment(class_id=school_class.id, user_id=student.id))


def _holds_grades(session: Session, user_id: int) -> bool:
    given, in_sheets = (exists().where(model.user_id == user_id) for model in (GivenGrade, SheetRow))
    return bool(session.scalar(select(given | in_sheets)))


def _place_by_id(places: list[_Place], name: str, student_number: str) -> _Place:
    """Find the roster row with this id. The name must agree too, since a mistyped id may be a classmate's."""
    for place in places:
        if id_key(place.student_number) == id_key(student_number) and share_a_word(name, place.name):
            if place.free:
                return place
            raise TutorError("You have joined already. Sign in, or ask your instructor for a reset link.")
    raise TutorError(
        "The class list has nobody with that name and student id. Check both, or leave the id blank."
    )


def _place_by_name(places: list[_Place], name: str, *, is_new: bool) -> _Place | None:
    key = name_key(name)
    namesakes = [each for each in places if name_key(each.name) == key]
    if any(each.free for each in namesakes):
        if len(namesakes) > 1:
            raise TutorError("The class list has several students with your name. Enter your student id too.")
        return namesakes[0]
    if namesakes and is_new:
        raise TutorError(
            "Someone with that name has joined already. If it is you, sign in, or ask your instructor for a"
            " reset link. If not, add your middle name or an initial."
        )
    return None
