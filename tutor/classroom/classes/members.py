"""The students of a class: listing them, correcting their details and merging their accounts."""

from rapidfuzz.fuzz import ratio
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, joinedload

from tutor.accounts.access import own_assignments
from tutor.accounts.authority import has_charge_of
from tutor.accounts.consent import end_consents
from tutor.accounts.names import family_name_first, id_key, name_key, name_words, one_line
from tutor.classroom.classes.given_grades import move_given_grades
from tutor.classroom.classes.manage import hold_class
from tutor.classroom.grade_changes import grades_changed, refuse_any_archived
from tutor.classroom.moving_work import hold_work, move_sheet_rows, move_work
from tutor.errors import TutorError
from tutor.storage.models.classes import (
    Assignment,
    CarriedAttempt,
    Enrolment,
    Extension,
    GivenGrade,
    SchoolClass,
)
from tutor.storage.models.users import ErasureRequest, User

MAX_STUDENTS = 10_000


def students_of(session: Session, class_id: int, search: str = "") -> list[Enrolment]:
    """List the students by family name. Each word of a search must be in the name, username or id."""
    enrolled = select(Enrolment).where(Enrolment.class_id == class_id).options(joinedload(Enrolment.user))
    students = sorted(session.scalars(enrolled), key=lambda each: (family_name_first(each.name), each.id))
    if not (wanted := name_words(search)):
        return students

    def is_wanted(each: Enrolment) -> bool:
        known = " ".join(name_words(f"{each.name} {each.user.login or ''} {each.student_number}"))
        return all(word in known for word in wanted)

    return list(filter(is_wanted, students))


def correct_details(session: Session, enrolment: Enrolment, name: str, student_number: str) -> None:
    """Correct the student's name and id on the class list. What they sign in with does not change."""
    name = one_line(name, "the student's name")
    number = one_line(student_number, "the student id", required=False)
    for other in students_of(session, enrolment.class_id):
        if number and other.id != enrolment.id and id_key(other.student_number) == id_key(number):
            raise TutorError(f"{other.name} has that student id. If they are one person, merge the two.")
    enrolment.roster_name, enrolment.student_number = name, number


def merge_candidates(session: Session, enrolment: Enrolment, search: str = "") -> list[Enrolment]:
    """Return the other students of the class, those with the most similar names first."""
    key = name_key(enrolment.name)
    others = [each for each in students_of(session, enrolment.class_id, search) if each.id != enrolment.id]
    return sorted(others, key=lambda each: -ratio(key, name_key(each.name)))


def plan_merge(
    session: Session, actor: User, dropped: Enrolment, kept: Enrolment
) -> tuple[Enrolment, Enrolment]:
    """Return the enrolment that goes and the one that stays. A roster row always yields to a real account."""
    if dropped.id == kept.id:
        raise TutorError("Choose two different students.")
    if len({id_key(each.student_number) for each in (dropped, kept)} - {""}) > 1:
        raise TutorError("These two have different student ids. If they are one person, correct an id first.")
    if kept.user.placeholder and not dropped.user.placeholder:
        dropped, kept = kept, dropped
    if dropped.user.placeholder:
        return dropped, kept
    if {dropped.user.role, kept.user.role} != {"student"}:
        raise TutorError("Only students' accounts can be merged.")
    if dropped.user.login is None:
        raise TutorError(f"{dropped.name} signs in through the learning platform, so that account must stay.")
    if not all(has_charge_of(session, actor, each.user) for each in (dropped, kept)):
        raise TutorError(
            "One of these accounts has work or classes that are not yours. An admin can merge them."
        )
    # The request may be meant for the spare account alone, so it is not passed on to the other's work.
    if _has_asked_for_erasure(session, dropped) and not _has_asked_for_erasure(session, kept):
        raise TutorError(
            f"{dropped.name} has asked for erasure, and this merge would delete the request but keep the"
            " work. Erase that account, ask the student to withdraw the request, or merge the other account"
            " into it."
        )
    return dropped, kept


def _has_asked_for_erasure(session: Session, student: Enrolment) -> bool:
    return session.scalar(select(ErasureRequest.user_id).filter_by(user_id=student.user_id)) is not None


def merge_students(session: Session, actor: User, dropped: Enrolment, kept: Enrolment) -> User:
    """Make one account of two in the same class, and return it."""
    hold_class(session, kept.class_id)
    hold_work(session, dropped.user, kept.user)  # No request for erasure can now arrive unseen.
    dropped, kept = plan_merge(session, actor, dropped, kept)
    of_dropped, of_kept = (
        select(Enrolment.class_id).filter_by(user_id=each.user_id) for each in (dropped, kept)
    )
    refuse_any_archived(session, SchoolClass.id.in_(of_dropped) & SchoolClass.id.in_(of_kept))
    absorb(session, dropped.user, kept.user)
    return kept.user


def absorb(session: Session, dropped: User, kept: User) -> None:
    """Give one account the other's work, classes and extensions, and delete the other."""
    hold_work(session, dropped, kept)
    if not dropped.placeholder:  # Neither account's choice about research was made for the other's work.
        end_consents(session, Enrolment.user_id.in_([dropped.id, kept.id]))
    move_work(session, dropped, kept)
    move_sheet_rows(session, dropped.id, kept.id)
    session.execute(update(CarriedAttempt).filter_by(user_id=dropped.id).values(user_id=kept.id))
    move_given_grades(session, select(GivenGrade).filter_by(user_id=dropped.id), user_id=kept.id)
    places = {each.class_id: each for each in session.scalars(select(Enrolment).filter_by(user_id=kept.id))}
    for enrolment in session.scalars(select(Enrolment).filter_by(user_id=dropped.id)).all():
        if place := places.get(enrolment.class_id):
            place.student_number = place.student_number or enrolment.student_number
            place.roster_name = place.roster_name or enrolment.roster_name
        else:
            enrolment.user = kept
    for extension in session.scalars(select(Extension).filter_by(user_id=dropped.id)).all():
        if other := session.get(Extension, (extension.assignment_id, kept.id)):
            other.due_at = max(other.due_at, extension.due_at)
        else:
            extension.user_id = kept.id
    session.flush()
    session.execute(delete(User).where(User.id == dropped.id))
    assigned = own_assignments(kept.id).with_only_columns(Assignment.course_id)
    for course_id in sorted(set(session.scalars(assigned))):  # A grade can arrive without a dialogue.
        grades_changed(session, course_id, kept.id)
