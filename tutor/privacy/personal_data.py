"""Exporting what is stored about one person.

It follows the foreign keys that cascade from a user, so a new table is covered as soon as it has one.
"""

import json
import re
from collections.abc import Container, Mapping
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, LargeBinary, Table, false, or_, select
from sqlalchemy.orm import Session

from tutor.accounts.access import is_supervised_by, taught_class_ids
from tutor.accounts.authority import has_charge_of
from tutor.classroom.classes.leaving import is_extension_in
from tutor.privacy.sheet_rows import is_own_row, loose_rows, own_cells
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.base import Base, Json, now
from tutor.storage.models.classes import CarriedAttempt, Enrolment, GivenGrade
from tutor.storage.models.dialogues import Turn
from tutor.storage.models.lab import Comparison, RatingItem, RatingSample
from tutor.storage.models.sheets import Sheet, SheetAnswer, SheetRow
from tutor.storage.models.users import User

FORMAT_VERSION = 1
TEACHING_TABLES = {
    "users",
    "enrolments",
    "extensions",
    "carried_attempts",
    "given_grades",
    "dialogues",
    "turns",
    "refreshers",
    "refresher_turns",
    "erasure_requests",
    "second_opinions",
    "marks",
    "reviews",
    "sheet_rows",
}
"""An instructor's export holds only these tables. Any other might show who opted in to research."""

# The file goes to the student, so it holds no secret, and no working that would give away an expected answer.
# A mark names every idea by its id, which is made from the idea's words.
_WITHHELD = re.compile(
    r".*(token|hash|secret).*|name_key|placeholder|pseudonym|observation|assessment|state|stakes|versions|expectation_id|given"
)

_Scope = Mapping[str, ColumnElement[bool]]
"""A scope maps a table's name to the condition that its exported rows must meet."""


def export_student(session: Session, actor: User, enrolment: Enrolment) -> bytes:
    """Return an instructor's export: the whole account if it is in their charge, or else their part of it."""
    student = enrolment.user
    # A student who also teaches may own spreadsheets, and those hold other people's answers.
    scope = {} if actor.role == "admin" else {"sheets": false(), "sheet_rows": is_own_row(actor)}
    if not has_charge_of(session, actor, student):
        scope |= {
            "dialogues": is_supervised_by(actor),
            "carried_attempts": CarriedAttempt.class_id.in_(taught_class_ids(actor)),
            "given_grades": GivenGrade.class_id.in_(taught_class_ids(actor)),
            "enrolments": Enrolment.id == enrolment.id,
            "extensions": is_extension_in(enrolment.class_id),
        }
    return _export(session, actor, student, scope, TEACHING_TABLES)


def export_own(session: Session, user: User) -> bytes:
    """Return a learner's own export.

    It has no spreadsheet, whose grades its instructor may not have released.
    """
    scope = {"sheets": false(), "sheet_rows": false()}
    return _export(session, user, user, scope, {*TEACHING_TABLES, "consents", "lti_identities"})


def export_account(session: Session, admin: User, user: User) -> bytes:
    """Return an admin's export. Any admin can teach any class, so it never shows who opted in to research."""
    # What a researcher holds of students' dialogues would show it too, and is not the researcher's data.
    scope = {
        "consents": false(),
        "llm_replies": false(),  # A model's reasoning may quote the rubric, or another student.
        "rescorings": false(),
        "rescored_turns": false(),
        "rating_samples": RatingSample.course_id.is_(None),
        "rating_items": RatingItem.turn_id.is_(None),
        "comparisons": Comparison.sample_id.is_(None),
    }
    return _export(session, admin, user, scope, Base.metadata.tables)


def _export(session: Session, actor: User, user: User, scope: _Scope, tables: Container[str]) -> bytes:
    document: dict[str, Any] = {"format": FORMAT_VERSION, "exported_at": now()}
    loose = [row_id for each in loose_rows(session, actor, user) if each.sure for row_id in each.ids]
    for table, belongs in _rows_of(user, scope, loose).items():
        if table.name in tables:
            shown = [each for each in table.columns if not _WITHHELD.fullmatch(each.name)]
            rows = select(*(each for each in shown if not isinstance(each.type, LargeBinary))).where(belongs)
            document[table.name] = list(
                map(dict, session.execute(rows.order_by(*table.primary_key)).mappings())
            )
    for dialogue in document["dialogues"]:
        if not dialogue["done"]:  # A skipped idea can still be earned, and its id is made from its words.
            dialogue["outcomes"] = {
                key: each for key, each in dialogue["outcomes"].items() if each != "skipped"
            }
    answers = document["turns"]
    document["turns"], document["sheet_answers"] = (_of_kind(each, answers) for each in (Turn, SheetAnswer))
    for sheet_id, group in groupby(document["sheet_rows"], itemgetter("sheet_id")):
        of_sheet = list(group)
        cells = own_cells(session.get_one(Sheet, sheet_id), [row["cells"] for row in of_sheet])
        for row, own in zip(of_sheet, cells, strict=True):
            row["cells"] = own
    return json.dumps(document, indent=2, ensure_ascii=False, default=datetime.isoformat).encode()


def _of_kind(model: type[StoredAnswer], answers: list[Json]) -> list[Json]:
    """Turns and the answers of spreadsheets share a table, and are listed apart with their own columns."""
    mapper = model.__mapper__
    own = (each for each in answers if each["kind"] == mapper.polymorphic_identity)
    return [{name: value for name, value in each.items() if name in mapper.columns} for each in own]


def _rows_of(user: User, scope: _Scope, loose: list[int]) -> dict[Table, ColumnElement[bool]]:
    """For each table, match the rows that would go if the user and these rows of spreadsheets were erased."""
    rows = {Base.metadata.tables["users"]: User.id == user.id}
    for table in Base.metadata.sorted_tables:
        paths: list[ColumnElement[bool]] = [
            key.parent.in_(select(key.column).where(rows[key.column.table]))
            for key in table.foreign_keys
            if key.ondelete == "CASCADE" and key.column.table in rows
        ]
        if table is SheetRow.__table__:
            paths.append(SheetRow.id.in_(loose))
        if paths:
            rows[table] = or_(*paths) & scope[table.name] if table.name in scope else or_(*paths)
    return rows
