"""Turning a launch into an account, a class and a place in it."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.accounts.access import taught_class_ids
from tutor.classroom.classes.leaving import unenrol
from tutor.classroom.grade_changes import refuse_archived
from tutor.errors import TutorError
from tutor.lti.claims import Claims
from tutor.storage.database import hold_named_lock, insert_if_absent
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment, SchoolClass
from tutor.storage.models.courses import CourseStaff
from tutor.storage.models.lti import Identity, LtiContext, Platform, Suspension
from tutor.storage.models.users import User

_NO_ROLE = "Only the instructors and students of this course can open the tutor."
_NOT_A_STUDENT = (
    "The link works. Student View is not a real student, so it does not join the class or get a grade. "
    "To try the questions, leave Student View, open the link as yourself and go to Courses."
)


def admit(session: Session, platform: Platform, claims: Claims) -> tuple[User, LtiContext]:
    """Make the user and class if they are new, and give the user the place that the platform says is theirs.

    Call it before any other write: it waits for other launches, as a whole class may arrive at once.
    """
    hold_named_lock(session.connection(), f"launch from {platform.issuer}")
    identity = session.get(Identity, (platform.issuer, claims.subject))
    key = {"platform_id": platform.id, "deployment_id": claims.deployment_id, "key": claims.context.id}
    context = session.scalar(select(LtiContext).filter_by(**key))
    if claims.is_test_user and not claims.teaches:
        raise TutorError(_NOT_A_STUDENT)
    if not (claims.teaches or claims.learns):
        if identity and context:
            _stop_teaching(session, identity.user, context)
            session.commit()
        raise TutorError(_NO_ROLE)

    identity = identity or Identity(issuer=platform.issuer, subject=claims.subject, user=User(role="student"))
    user = identity.user
    if user.role not in ("student", "instructor"):
        raise TutorError(
            f"This account has been given the role of {user.role}, which a learning platform cannot sign in."
            " Ask an admin to make it an instructor again."
        )
    user.name = claims.full_name or user.name
    name = claims.context.title or claims.context.label or f"A class from {platform.name}"
    context = context or LtiContext(**key, school_class=SchoolClass(name=name))
    session.add_all([identity, context])
    session.flush()
    if claims.teaches:
        _start_teaching(session, user, context)
    else:
        _stop_teaching(session, user, context)
        if not session.scalar(select(Enrolment.id).filter_by(class_id=context.class_id, user_id=user.id)):
            refuse_archived(session, context.class_id)
        insert_if_absent(session, Enrolment, class_id=context.class_id, user_id=user.id)
    return user, context


def _start_teaching(session: Session, user: User, context: LtiContext) -> None:
    user.role, user.name = "instructor", user.name or f"Instructor {user.id}"
    insert_if_absent(session, ClassStaff, class_id=context.class_id, user_id=user.id)
    if enrolment := session.scalar(select(Enrolment).filter_by(class_id=context.class_id, user_id=user.id)):
        unenrol(session, enrolment)
    suspended = delete(Suspension).filter_by(context_id=context.id, user_id=user.id)
    for course_id in session.scalars(suspended.returning(Suspension.course_id)).all():
        insert_if_absent(session, CourseStaff, course_id=course_id, user_id=user.id)


def _stop_teaching(session: Session, user: User, context: LtiContext) -> None:
    """Take the user off the class's staff, and off the courses that they had for this class alone.

    A course's staff can read its answers, which a student must not. The courses are only suspended, because
    some platforms send an instructor's own id from their "view as a student".
    """
    staff = delete(ClassStaff).filter_by(class_id=context.class_id, user_id=user.id)
    if not session.scalar(staff.returning(ClassStaff.user_id)):
        return
    assigned = select(Assignment.course_id)
    lost = delete(CourseStaff).where(
        CourseStaff.user_id == user.id,
        CourseStaff.course_id.in_(assigned.where(Assignment.class_id == context.class_id)),
        CourseStaff.course_id.not_in(assigned.where(Assignment.class_id.in_(taught_class_ids(user)))),
    )
    for course_id in session.scalars(lost.returning(CourseStaff.course_id)).all():
        insert_if_absent(session, Suspension, context_id=context.id, user_id=user.id, course_id=course_id)
