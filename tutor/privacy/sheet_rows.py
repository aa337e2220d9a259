"""A student's rows in spreadsheets, which follow the student through export and erasure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from tutor.accounts.access import taught_class_ids
from tutor.accounts.names import id_key, name_key, share_a_word
from tutor.grading.sheets.columns import name_columns, role_by_name
from tutor.grading.sheets.plan import plan_of
from tutor.storage.models.classes import ClassStaff, Enrolment
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.sheets import Sheet, SheetRow
from tutor.storage.models.users import User

SHORTEST_TRUSTED_ID = 4
"""A shorter student id with no name beside it is not trusted, since it may be a row's number."""


@dataclass(frozen=True)
class LooseRows:
    """This holds rows of one sheet that are tied to no account, but bear a student's name or id."""

    sheet: Sheet
    bearing: str
    ids: list[int]
    sure: bool
    """This is false if the rows could just as well be someone else's."""


def is_own_row(owner: User) -> ColumnElement[bool]:
    return SheetRow.sheet_id.in_(select(Sheet.id).where(Sheet.owner_id == owner.id))


def own_cells(sheet: Sheet, rows: Sequence[Sequence[str]]) -> list[list[tuple[str, str]]]:
    """Return each cell of a student's rows with its header, leaving out the reference answers."""
    columns = enumerate(zip(sheet.columns, plan_of(sheet).roles, strict=True))
    shown = [(at, name) for at, (name, role) in columns if "reference" not in (role, role_by_name(name))]
    return [[(name, cells[at]) for at, name in shown] for cells in rows]


def has_rows_of_former_instructors(session: Session, student: User) -> bool:
    rows = (
        select(SheetRow.id)
        .join(Sheet)
        .where(SheetRow.user_id == student.id, ~_is_sheet_of_instructors(student))
    )
    return session.scalar(rows.limit(1)) is not None


def loose_rows(session: Session, actor: User, student: User) -> list[LooseRows]:
    """Find the student's loose rows in the actor's sheets, and for an admin in those of their instructors."""
    if student.role != "student":
        return []
    owned = Sheet.owner_id == actor.id
    if actor.role == "admin":
        owned |= _is_sheet_of_instructors(student)
        worked_in = select(Dialogue.class_id).filter_by(user_id=student.id)
        owned |= Sheet.owner_id.in_(select(ClassStaff.user_id).where(ClassStaff.class_id.in_(worked_in)))
    if not (sheets := session.scalars(select(Sheet).where(owned).order_by(Sheet.id)).all()):
        return []
    person = _Person(session, actor, student)
    return [rows for sheet in sheets for rows in _loose_in(session, sheet, person)]


def _is_sheet_of_instructors(student: User) -> ColumnElement[bool]:
    """Match the sheets of those who now teach the student."""
    classes = select(Enrolment.class_id).filter_by(user_id=student.id)
    return Sheet.owner_id.in_(select(ClassStaff.user_id).where(ClassStaff.class_id.in_(classes)))


def _loose_in(session: Session, sheet: Sheet, person: "_Person") -> Iterator[LooseRows]:
    plan = plan_of(sheet)
    groups = [plan.columns("student"), *name_columns(sheet.columns)]
    if not any(groups):
        return
    found: dict[tuple[str, ...], list[int]] = {}
    rows = select(SheetRow.id, SheetRow.cells).filter_by(sheet_id=sheet.id, user_id=None)
    for row_id, cells in session.execute(rows.order_by(SheetRow.id).execution_options(yield_per=1000)):
        found.setdefault(tuple(" ".join(cells[at] for at in group) for group in groups), []).append(row_id)
    for (number, name, address), ids in found.items():
        if (sure := person.is_meant_by(number, name, address)) is not None:
            bearing = ", ".join(filter(str.strip, (name, number, address)))
            yield LooseRows(sheet, bearing, ids, sure and plan.class_id in (None, *person.class_ids))


class _Person:
    """This holds the names and ids that a student goes by, and those of the actor's other students."""

    def __init__(self, session: Session, actor: User, student: User) -> None:
        places = select(
            Enrolment.user_id, Enrolment.class_id, Enrolment.student_number, Enrolment.roster_name
        )
        places = places.where(Enrolment.class_id.in_(taught_class_ids(actor)))
        self.names, self.numbers, self.class_ids = {name_key(student.name)}, set[str](), set[int]()
        self._others: set[str] = set()
        for user_id, class_id, number, on_roster, name in session.execute(
            places.join(User).add_columns(User.name)
        ):
            if user_id == student.id:
                self.names.add(name_key(on_roster))
                self.numbers.add(id_key(number))
                self.class_ids.add(class_id)
            else:
                self._others |= {name_key(on_roster or name), id_key(number)}
        self.names.discard("")
        self.numbers.discard("")

    def is_meant_by(self, number: str, name: str, address: str) -> bool | None:
        """Return True if a row with these cells is surely the student's, False if it may be, or else None."""
        mailbox = address.partition("@")[0]
        if numbers := self.numbers & {id_key(number), id_key(mailbox), id_key(address)}:
            if name.strip():
                return any(share_a_word(name, each) for each in self.names)
            return any(len(each) >= SHORTEST_TRUSTED_ID for each in numbers - self._others)
        if names := self.names & {name_key(name), name_key(mailbox)}:
            return not (self.numbers and id_key(number)) and bool(names - self._others)
        return None
