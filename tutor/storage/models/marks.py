"""Instructors' marks on answers."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import NEVER_REUSE_IDS, Record


class StoredMark(Record):
    __tablename__ = "marks"
    __table_args__ = (Index(None, "course_id", "question_id"), NEVER_REUSE_IDS)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    expectation_id: Mapped[str | None]
    pending: Mapped[str] = mapped_column(default="")
    answer: Mapped[str]
    value: Mapped[float]
    turn_id: Mapped[int | None] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
