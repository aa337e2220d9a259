"""The dialogues of daily review, and students' requests for erasure."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "refreshers",
        sa.Column("id", sa.Integer(), primary_key=True),
        _belongs_to("dialogue_id", "dialogues"),
        sa.Column("number", sa.Integer(), nullable=False),
        _belongs_to("version_id", "course_versions"),
        sa.Column("idea_ids", sa.JSON(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("turn_count", sa.Integer(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("outcomes", sa.JSON(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("dialogue_id", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "refresher_turns",
        sa.Column("id", sa.Integer(), primary_key=True),
        _belongs_to("refresher_id", "refreshers"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("reply", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("refresher_id", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "erasure_requests",
        _belongs_to("user_id", "users", primary_key=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )


def _belongs_to(name: str, table: str, **options: Any) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer(), key, nullable=False, **options)
