"""Who taught work whose class is gone, tries at passwords, and the order of the review queue's index."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "past_teaching",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
        sa.Column("course_id", sa.Integer(), sa.ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
        sa.Column("instructor_id", sa.Integer(), sa.ForeignKey("users.id", ondelete="SET NULL")),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_past_teaching_user_id", "past_teaching", ["user_id"])
    op.create_index("ix_past_teaching_instructor_id", "past_teaching", ["instructor_id"])
    op.create_table(
        "tries",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
    )
    op.create_index("ix_tries_expires_at", "tries", ["expires_at"])
    op.drop_index("ix_turns_queue", "turns")
    op.create_index("ix_turns_queue", "turns", ["dialogue_id", "confidence", "compatibility"])
