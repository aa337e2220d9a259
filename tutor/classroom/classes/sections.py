"""Moving a student, with their work, to another section of the same course."""

from collections.abc import Sequence

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import unarchived_classes
from tutor.accounts.consent import end_consents
from tutor.accounts.names import id_key
from tutor.classroom.classes.given_grades import move_given_grades
from tutor.classroom.classes.leaving import unenrol
from tutor.classroom.classes.manage import hold_class
from tutor.classroom.classes.members import absorb, students_of
from tutor.classroom.grade_changes import grades_changed
from tutor.classroom.moving_work import hold_work, regroup_attempts
from tutor.errors import TutorError
from tutor.storage.models.classes import (
    Assignment,
    CarriedAttempt,
    Enrolment,
    Extension,
    GivenGrade,
    SchoolClass,
)
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.lti import LtiContext
from tutor.storage.models.users import User


def is_managed_by_platform(session: Session, class_id: int) -> bool:
    """Say whether a learning platform enrols this class, and so would enrol a moved student again."""
    return session.scalar(select(LtiContext.id).filter_by(class_id=class_id)) is not None


def other_sections(session: Session, actor: User, enrolment: Enrolment) -> Sequence[SchoolClass]:
    """Return the actor's open classes that are assigned a course of this one.

    A roster row has no work to move.
    """
    if enrolment.user.placeholder:
        return []
    sharing = select(Assignment.class_id).where(Assignment.course_id.in_(_courses_of(enrolment.class_id)))
    others = unarchived_classes(actor).where(
        SchoolClass.id.in_(sharing), SchoolClass.id != enrolment.class_id
    )
    return session.scalars(others.order_by(SchoolClass.name)).all()


def move_to_section(session: Session, actor: User, enrolment: Enrolment, class_id: int) -> SchoolClass:
    """Move the student with their work on the new section's courses. Any other work stays behind."""
    old_id, student = enrolment.class_id, enrolment.user
    if is_managed_by_platform(session, old_id):
        raise TutorError("A learning platform decides who is in this class. Change their section there.")
    section = next((each for each in other_sections(session, actor, enrolment) if each.id == class_id), None)
    if section is None:
        raise TutorError("Choose one of your classes that uses the same course.")
    for held in sorted([old_id, class_id]):
        hold_class(session, held)

    hold_work(session, student)
    _enrol(session, enrolment, class_id)
    # A choice about research in the new section was not made for the work that now arrives there.
    end_consents(session, (Enrolment.class_id == class_id) & (Enrolment.user_id == student.id))
    courses = _courses_of(class_id)
    in_either = Dialogue.class_id.in_([old_id, class_id]) & Dialogue.course_id.in_(courses)
    regroup_attempts(session, in_either & (Dialogue.user_id == student.id), class_id=class_id)
    theirs = {"class_id": old_id, "user_id": student.id}
    carried = update(CarriedAttempt).filter_by(**theirs).where(CarriedAttempt.course_id.in_(courses))
    session.execute(carried.values(class_id=class_id))
    given = select(GivenGrade).filter_by(**theirs).where(GivenGrade.course_id.in_(courses))
    move_given_grades(session, given, class_id=class_id)
    _move_extensions(session, enrolment, class_id)
    for course_id in sorted(set(session.scalars(courses))):  # A grade can arrive without a dialogue.
        grades_changed(session, course_id, student.id)
    unenrol(session, enrolment)
    return section


def _courses_of(class_id: int) -> Select[int]:
    return select(Assignment.course_id).filter_by(class_id=class_id).correlate(None)


def _move_extensions(session: Session, old: Enrolment, class_id: int) -> None:
    """Give the student their extensions on the new section's assignments that ask the same questions."""
    given = select(Assignment, Extension.due_at).join(Extension).where(Extension.user_id == old.user_id)
    for extended, due_at in session.execute(given.where(Assignment.class_id == old.class_id)).all():
        for twin in session.scalars(
            select(Assignment).filter_by(class_id=class_id, course_id=extended.course_id)
        ):
            if twin.due_at and set(twin.question_ids) == set(extended.question_ids):
                own = session.get(Extension, (twin.id, old.user_id))
                if due_at > max(twin.due_at, own.due_at if own else twin.due_at):
                    session.merge(Extension(assignment_id=twin.id, user_id=old.user_id, due_at=due_at))


def _enrol(session: Session, old: Enrolment, class_id: int) -> None:
    """Enrol the student in the section, where they may have joined already or be on the class list."""
    places = students_of(session, class_id)
    own = next((each for each in places if each.user_id == old.user_id), None)
    if own is None:
        own = Enrolment(class_id=class_id, user_id=old.user_id)
        session.add(own)
    own.student_number = own.student_number or old.student_number
    own.roster_name = own.roster_name or old.roster_name
    session.flush()
    for each in places:
        if (
            each is not own
            and own.student_number
            and id_key(each.student_number) == id_key(own.student_number)
        ):
            if not each.user.placeholder:
                raise TutorError(f"{each.name} has the same student id in that class. Correct one id first.")
            absorb(session, each.user, old.user)
