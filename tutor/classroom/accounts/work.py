"""Moving dialogues from one account to another."""

from collections import defaultdict

from sqlalchemy import ColumnElement, delete, exists, select, true
from sqlalchemy.orm import Session

from tutor.classroom.access import is_open
from tutor.classroom.lti.changes import grades_changed
from tutor.storage.models.courses import Course
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User


def move_work(session: Session, source: User, target: User, which: ColumnElement[bool] | None = None) -> None:
    """Attempts at a question are renumbered by date, so a second account buys no second first attempt."""
    either = select(Dialogue).where(Dialogue.user_id.in_([source.id, target.id]))
    by_question: dict[tuple[int | None, int, str], list[Dialogue]] = defaultdict(list)
    for dialogue in session.scalars(either.where(true() if which is None else which).order_by(Dialogue.id)):
        by_question[dialogue.class_id, dialogue.course_id, dialogue.question_id].append(dialogue)

    numbers: dict[Dialogue, int] = {}
    for attempts in by_question.values():
        if any(each.user_id == source.id for each in attempts):
            begun = [each for each in attempts if each.turn_count] or attempts[-1:]
            numbers |= {each: number for number, each in enumerate(begun, start=1)}
            for only_opened in set(attempts).difference(begun):
                session.delete(only_opened)
    for dialogue in numbers:  # Out of each other's way first, as an attempt's number is unique.
        dialogue.user_id, dialogue.attempt = target.id, -dialogue.id
    session.flush()
    for dialogue, number in numbers.items():
        dialogue.attempt = number
    session.flush()
    for course_id in sorted({each.course_id for each in numbers}):
        grades_changed(session, course_id)


def guest_has_work(session: Session, guest: User) -> bool:
    return bool(session.scalar(select(exists().where(Dialogue.user_id == guest.id, Dialogue.turn_count > 0))))


def adopt_guest(session: Session, guest: User, account: User) -> None:
    """Only work on open courses moves, so nothing done as a guest can change a grade."""
    move_work(session, guest, account, Dialogue.course_id.in_(select(Course.id).where(is_open())))
    session.execute(delete(User).where(User.id == guest.id, ~exists().where(Dialogue.user_id == guest.id)))
