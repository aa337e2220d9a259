"""Moving a student's work from one account or class to another."""

from collections import defaultdict

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import is_open
from tutor.classroom.grade_changes import grades_changed
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.sheets import SheetRow
from tutor.storage.models.users import User


def hold_work(session: Session, *students: User) -> None:
    """Wait for any turn that these students are storing, and hold up their next until this transaction ends.

    Otherwise a dialogue whose first turn is on its way would be dropped as one that was only opened.
    """
    # Only PostgreSQL locks the rows that it selects. The update changes nothing, but takes SQLite's lock.
    held = User.id.in_([each.id for each in students])
    session.execute(select(User.id).where(held).order_by(User.id).with_for_update())
    session.execute(update(User).where(held).values(name=User.name))


def move_work(session: Session, source: User, target: User, which: ColumnElement[bool] | None = None) -> None:
    either = Dialogue.user_id.in_([source.id, target.id])
    regroup_attempts(session, either if which is None else either & which, user_id=target.id)


def regroup_attempts(session: Session, which: ColumnElement[bool], **place: int) -> None:
    """Give these dialogues the `user_id` or `class_id` named.

    Attempts at a question are renumbered by date, so a second account or class buys no second first attempt.
    """
    by_question: dict[tuple[int | None, int, str], list[Dialogue]] = defaultdict(list)
    for dialogue in session.scalars(select(Dialogue).where(which).order_by(Dialogue.id)):
        class_id = place.get("class_id", dialogue.class_id)
        by_question[class_id, dialogue.course_id, dialogue.question_id].append(dialogue)

    numbers: dict[Dialogue, int] = {}
    for attempts in by_question.values():
        if any(getattr(each, name) != value for each in attempts for name, value in place.items()):
            begun = [each for each in attempts if each.turn_count] or attempts[-1:]
            numbers |= {each: number for number, each in enumerate(begun, start=1)}
            for only_opened in set(attempts).difference(begun):
                session.delete(only_opened)
    for dialogue in numbers:  # Out of each other's way first, as an attempt's number is unique.
        for name, value in {**place, "attempt": -dialogue.id}.items():
            setattr(dialogue, name, value)
    session.flush()
    for dialogue, number in numbers.items():
        dialogue.attempt = number
    session.flush()
    for course_id in sorted({each.course_id for each in numbers}):
        grades_changed(session, course_id)


def guest_has_work(session: Session, guest: User) -> bool:
    return bool(session.scalar(select(exists().where(Dialogue.user_id == guest.id, Dialogue.turn_count > 0))))


def adopt_guest(session: Session, guest: User, account: User) -> None:
    """Move a guest's work to their account. Only open courses move, so a guest's work changes no grade."""
    hold_work(session, guest, account)
    move_work(session, guest, account, Dialogue.course_id.in_(select(StoredCourse.id).where(is_open())))
    session.execute(delete(User).where(User.id == guest.id, ~exists().where(Dialogue.user_id == guest.id)))


def move_sheet_rows(session: Session, dropped_id: int, kept_id: int) -> None:
    """Move a merged account's rows in spreadsheets, which would otherwise be deleted with it."""
    session.execute(update(SheetRow).where(SheetRow.user_id == dropped_id).values(user_id=kept_id))
