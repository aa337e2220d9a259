"""The instructors who share a course or a class. None has more rights in it than another."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from tutor.accounts.names import username_key
from tutor.errors import TutorError
from tutor.storage.database import insert_if_absent
from tutor.storage.models.classes import ClassStaff, SchoolClass
from tutor.storage.models.courses import CourseStaff, StoredCourse
from tutor.storage.models.users import User

CourseOrClass = StoredCourse | SchoolClass


def instructors(session: Session, shared: CourseOrClass) -> Sequence[User]:
    table, place = _staff_of(shared)
    return session.scalars(select(User).join(table).filter_by(**place).order_by(User.name)).all()


def add_instructor(session: Session, shared: CourseOrClass, username: str) -> User:
    named = select(User).where(User.login == username_key(username), User.role.in_(["instructor", "admin"]))
    if not (user := session.scalar(named)):
        raise TutorError("No instructor has that username. They can see theirs on their Account page.")
    table, place = _staff_of(shared)
    insert_if_absent(session, table, **place, user_id=user.id)
    return user


def remove_instructor(session: Session, shared: CourseOrClass, user_id: int) -> None:
    model, (table, place) = type(shared), _staff_of(shared)
    # The update takes a lock, so that the last two cannot leave at the same moment.
    session.execute(update(model).filter_by(id=shared.id).values(created_at=model.created_at))
    if all(each.id == user_id for each in instructors(session, shared)):
        kind = "course" if isinstance(shared, StoredCourse) else "class"
        raise TutorError(f"A {kind} needs an instructor. Add another one first.")
    session.execute(delete(table).filter_by(**place, user_id=user_id))


def _staff_of(shared: CourseOrClass) -> tuple[type[CourseStaff | ClassStaff], dict[str, int]]:
    if isinstance(shared, StoredCourse):
        return CourseStaff, {"course_id": shared.id}
    return ClassStaff, {"class_id": shared.id}
