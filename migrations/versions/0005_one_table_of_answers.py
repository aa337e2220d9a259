"""The answers of spreadsheets join the turns of dialogues in one table, and both can store their stakes.

Turns keep their ids. Each answer of a spreadsheet gets an id above any that either table has given out, so a
form that was opened before the upgrade cannot mark another answer.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ON_ANSWERS = ("marks", "reviews", "postponements")


def upgrade() -> None:
    shift = max(_last_id("turns"), _last_id("sheet_answers"))
    _widen_turns()
    _move_answers(shift)
    for table in ON_ANSWERS:
        op.execute(
            f"UPDATE {table} SET turn_id = sheet_answer_id + {shift} WHERE sheet_answer_id IS NOT NULL"
        )
        op.drop_index(f"ix_{table}_sheet_answer_id", table)
        with op.batch_alter_table(table) as altered:
            altered.drop_column("sheet_answer_id")

    key = "fk_regrade_changes_sheet_answer_id"
    with op.batch_alter_table("regrade_changes") as changes:
        changes.drop_constraint(key, type_="foreignkey")
    op.execute(f"UPDATE regrade_changes SET sheet_answer_id = sheet_answer_id + {shift}")
    with op.batch_alter_table("regrade_changes") as changes:
        changes.create_foreign_key(key, "turns", ["sheet_answer_id"], ["id"], ondelete="CASCADE")
    op.drop_table("sheet_answers")


def _last_id(table: str) -> int:
    """The last that was given out, though its row may be gone."""
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        counter = f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'"
    else:
        counter = f"SELECT pg_sequence_last_value(pg_get_serial_sequence('{table}', 'id')::regclass)"
    return int(connection.scalar(sa.text(counter)) or 0)


def _widen_turns() -> None:
    op.drop_index("ix_turns_queue", "turns")
    with op.batch_alter_table("turns") as turns:
        for name in ("dialogue_id", "number", "state", "reply", "rule"):
            turns.alter_column(name, nullable=True)
        turns.add_column(sa.Column("kind", sa.Text(), nullable=False, server_default="dialogue"))
        for name in ("sheet_id", "row_id", "position", "slot"):
            turns.add_column(sa.Column(name, sa.Integer()))
        for name in ("score", "mark"):
            turns.add_column(sa.Column(name, sa.Double()))
        for name in ("stakes", "assessment"):
            turns.add_column(sa.Column(name, sa.JSON()))
        turns.create_foreign_key("fk_turns_sheet_id", "sheets", ["sheet_id"], ["id"], ondelete="CASCADE")
        turns.create_foreign_key("fk_turns_row_id", "sheet_rows", ["row_id"], ["id"], ondelete="CASCADE")
    op.create_index("ix_turns_queue", "turns", ["dialogue_id", "confidence", "compatibility", "moot", "kind"])
    op.create_index("ix_turns_sheet_id_slot", "turns", ["sheet_id", "slot"])
    op.create_index("ix_turns_row_id", "turns", ["row_id"])


def _move_answers(shift: int) -> None:
    kept = "sheet_id, row_id, position, slot, score, verdict, confidence, mark, text, assessment, created_at"
    op.execute(
        f"INSERT INTO turns (id, kind, pending, versions, {kept})"
        f" SELECT id + {shift}, 'sheet', '', '{{}}', {kept} FROM sheet_answers ORDER BY id"
    )
    if op.get_bind().dialect.name == "postgresql":  # SQLite's counter follows the ids that are inserted.
        op.execute(
            "SELECT setval(pg_get_serial_sequence('turns', 'id'), max(id))"
            f" FROM turns HAVING max(id) > {shift}"
        )
