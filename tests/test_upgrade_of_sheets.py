"""The graded spreadsheet that release 0.1.0 wrote. Release 0.2.0 stored spreadsheets in the same way."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, func, select

from tests.releases import copied_release
from tutor.privacy.personal_data import export_account
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.dialogues import Turn
from tutor.storage.models.marks import Postponement, Review, StoredMark
from tutor.storage.models.regrades import RegradeChange
from tutor.storage.models.sheets import Sheet, SheetAnswer
from tutor.storage.models.users import User

PUT_OFF_AND_REGRADED = """
INSERT INTO postponements (user_id, sheet_answer_id, created_at)
SELECT owner_id, 3, created_at FROM sheets;
INSERT INTO regrade_changes (regrade_id, sheet_answer_id, before, after, detail, applied, created_at)
SELECT id, 4, 0, 1, '{}', 0, created_at FROM regrades;
"""
LINKS = {
    "reviews": Review.turn_id,
    "marks": StoredMark.turn_id,
    "postponements": Postponement.turn_id,
    "regrade_changes": RegradeChange.sheet_answer_id,
}

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def released(database_url, tmp_path):
    path = tmp_path / "released.db"
    with (
        copied_release("0.1.0", path, database_url, PUT_OFF_AND_REGRADED),
        closing(sqlite3.connect(path)) as copy,
    ):
        yield copy


def test_every_answer_stands_with_all_that_refers_to_it(released, session):
    names = ["row_id", "position", "slot", "text", "score", "verdict", "confidence", "mark"]
    before = released.execute(f"SELECT {', '.join(names)}, assessment FROM sheet_answers ORDER BY id")
    after = session.scalars(select(SheetAnswer).order_by(SheetAnswer.id)).all()
    assert [[*(getattr(each, name) for name in names), each.assessment] for each in after] == [
        [*cells, json.loads(assessment)] for *cells, assessment in before
    ]
    for table, link in LINKS.items():
        joined = f"{table} JOIN sheet_answers ON sheet_answers.id = sheet_answer_id"
        linked = released.execute(f"SELECT {table}.id, row_id, slot FROM {joined}").fetchall()
        now = select(link.class_.id, SheetAnswer.row_id, SheetAnswer.slot).join(
            SheetAnswer, SheetAnswer.id == link
        )
        assert linked and sorted(map(tuple, session.execute(now))) == sorted(linked)


def test_the_answers_are_exported_and_erased_and_their_ids_are_not_given_again(released, session):
    owner = session.get_one(User, session.scalar(select(Sheet.owner_id)))
    exported = json.loads(export_account(session, owner, owner))
    assert len(exported["sheet_answers"]) == 8 and not exported["turns"]
    assert "score" in exported["sheet_answers"][0] and "reply" not in exported["sheet_answers"][0]

    last_id = session.scalar(select(func.max(SheetAnswer.id)))
    session.execute(delete(Sheet))
    turns = released.execute("SELECT id, text FROM turns ORDER BY id").fetchall()
    assert session.execute(select(StoredAnswer.id, StoredAnswer.text).order_by("id")).all() == turns
    session.add(turn := Turn(dialogue_id=1, number=99))
    session.flush()
    assert turn.id > last_id
