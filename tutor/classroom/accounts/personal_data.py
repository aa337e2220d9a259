"""Exporting and erasing what is stored about one person.

Both follow the foreign keys that cascade from a user, so a new table is covered as soon as it has one.
"""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Select,
    Table,
    delete,
    exists,
    false,
    or_,
    select,
    text,
    update,
)
from sqlalchemy.orm import Session

from tutor.classroom.access import is_class_work, is_supervised_by
from tutor.classroom.accounts.authority import has_charge_of
from tutor.classroom.consent import drop_outdated_reports
from tutor.classroom.sheets.students import erase_rows, is_own_row, own_cells
from tutor.errors import TutorError
from tutor.storage.models.base import Base, now
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment, Extension
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.embedding import Learner
from tutor.storage.models.lab import Comparison, RatingSample
from tutor.storage.models.sheets import Sheet, SheetRow
from tutor.storage.models.users import User

FORMAT_VERSION = 1
TEACHING_TABLES = {
    "users",
    "enrolments",
    "extensions",
    "dialogues",
    "turns",
    "marks",
    "reviews",
    "sheet_rows",
    "sheet_answers",
}
"""All that an instructor's export holds. Any other table might show who opted in to research."""

# The file goes to the student, so it holds no secret, and no working that would give away an expected answer.
# A mark names every idea by its id, which is made from the idea's words.
_WITHHELD = re.compile(
    r".*(token|hash|secret).*|name_key|placeholder|observation|assessment|state|versions|expectation_id|given"
)

_Scope = Mapping[str, ColumnElement[bool]]
"""By table, which rows belong in the export."""


def export_student(session: Session, actor: User, enrolment: Enrolment) -> bytes:
    """An instructor's export: the whole account if it is in their charge, or else their part of it."""
    student = enrolment.user
    scope = {} if actor.role == "admin" else {"sheet_rows": is_own_row(actor)}
    if not has_charge_of(session, actor, student):
        scope |= {
            "dialogues": is_supervised_by(actor),
            "enrolments": Enrolment.id == enrolment.id,
            "extensions": _extension_in(enrolment.class_id),
        }
    return _export(session, student, scope, teaching_only=True)


def export_account(session: Session, admin: User, user: User) -> bytes:
    """An admin's export. An admin who teaches the student gets what an instructor would."""
    same_class = ClassStaff.class_id == Enrolment.class_id
    teaches = exists().where(same_class, ClassStaff.user_id == admin.id, Enrolment.user_id == user.id)
    # What a researcher holds of students' dialogues is not the researcher's data, and shows who opted in.
    scope = {
        "rating_samples": RatingSample.course_id.is_(None),
        "comparisons": Comparison.sample_id.is_(None),
        "rescorings": false(),
    }
    return _export(session, user, scope, teaching_only=bool(session.scalar(select(teaches))))


def erases_whole_account(session: Session, actor: User, student: User) -> bool:
    return student.role == "student" and has_charge_of(session, actor, student)


def erase_student(session: Session, actor: User, enrolment: Enrolment) -> None:
    """Erase and commit. An account with work for other instructors stays, with that work."""
    student = enrolment.user
    if erases_whole_account(session, actor, student):
        erase_account(session, actor, student)
        return
    others = select(Enrolment.class_id).where(Enrolment.user_id == student.id, Enrolment.id != enrolment.id)
    needed_elsewhere = is_class_work(list(session.scalars(others)))
    ours = is_supervised_by(actor) if student.role == "student" else is_class_work([enrolment.class_id])
    session.execute(delete(Dialogue).where(Dialogue.user_id == student.id, ours, ~needed_elsewhere))
    erase_rows(session, actor, student)
    unenrol(session, enrolment)
    commit_erasure(session)


def erase_account(session: Session, actor: User, user: User) -> None:
    """Erase and commit. Courses and classes that the user taught stay, for an admin to hand on."""
    if user.id == actor.id:
        raise TutorError("You cannot erase your own account. Ask another admin.")
    # Only this user's API tokens knew who these guests are, so nobody could ask for their erasure later.
    session.execute(delete(User).where(User.id.in_(select(Learner.user_id).filter_by(owner_id=user.id))))
    session.execute(delete(User).where(User.id == user.id))
    commit_erasure(session)


def unenrol(session: Session, enrolment: Enrolment) -> None:
    """The account and its work stay, unless it only held a row of the roster."""
    own = Extension.user_id == enrolment.user_id
    session.execute(delete(Extension).where(own, _extension_in(enrolment.class_id)))
    session.execute(delete(Enrolment).where(Enrolment.id == enrolment.id))
    drop_placeholders(session, [enrolment.user_id])
    drop_outdated_reports(session)


def drop_placeholders(session: Session, user_ids: Select[int] | list[int]) -> None:
    """Delete those of these users that only hold a roster row. Graded spreadsheets keep their rows."""
    placeholders = select(User.id).where(User.placeholder, User.id.in_(user_ids))
    session.execute(update(SheetRow).where(SheetRow.user_id.in_(placeholders)).values(user_id=None))
    session.execute(delete(User).where(User.placeholder, User.id.in_(user_ids)))


def _extension_in(class_id: int) -> ColumnElement[bool]:
    return Extension.assignment_id.in_(select(Assignment.id).where(Assignment.class_id == class_id))


def commit_erasure(session: Session) -> None:
    drop_outdated_reports(session)
    session.commit()
    if session.get_bind().dialect.name == "sqlite":  # Its log would keep the erased text until it is reused.
        session.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))


def _export(session: Session, user: User, scope: _Scope, *, teaching_only: bool) -> bytes:
    document: dict[str, Any] = {"format": FORMAT_VERSION, "exported_at": now()}
    for table, belongs in _rows_of(user, scope).items():
        if table.name in TEACHING_TABLES or not teaching_only:
            shown = [each for each in table.columns if not _WITHHELD.fullmatch(each.name)]
            rows = select(*(each for each in shown if not isinstance(each.type, LargeBinary))).where(belongs)
            document[table.name] = list(
                map(dict, session.execute(rows.order_by(*table.primary_key)).mappings())
            )
    for row in document["sheet_rows"]:
        row["cells"] = own_cells(session.get_one(Sheet, row["sheet_id"]), row["cells"])
    return json.dumps(document, indent=2, ensure_ascii=False, default=datetime.isoformat).encode()


def _rows_of(user: User, scope: _Scope) -> dict[Table, ColumnElement[bool]]:
    """For each table, the rows that erasing the user would delete."""
    rows = {Base.metadata.tables["users"]: User.id == user.id}
    for table in Base.metadata.sorted_tables:
        paths = [
            key.parent.in_(select(key.column).where(rows[key.column.table]))
            for key in table.foreign_keys
            if key.ondelete == "CASCADE" and key.column.table in rows
        ]
        if paths:
            rows[table] = or_(*paths) & scope[table.name] if table.name in scope else or_(*paths)
    return rows
