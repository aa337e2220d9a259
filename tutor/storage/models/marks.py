"""Instructors' marks on answers. An answer is a turn of a dialogue or an answer in a spreadsheet."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import NEVER_REUSE_IDS, BaseWithId, Json
from tutor.storage.models.dialogues import Turn


class OnAnswer(BaseWithId):
    """This is a row about one answer, which goes when the answer is erased."""

    __abstract__ = True

    turn_id: Mapped[int] = mapped_column(
        ForeignKey("turns.id", ondelete="CASCADE"), index=True, nullable=True
    )


class Marking(BaseWithId):
    """This is one act of marking, on one answer or many. It is undone as a whole."""

    __tablename__ = "markings"

    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"), index=True)
    sheet_id: Mapped[int | None] = mapped_column(ForeignKey("sheets.id", ondelete="CASCADE"), index=True)
    imported: Mapped[bool] = mapped_column(default=False)
    """Imported marks are the scores that the spreadsheet already held."""


class Review(OnAnswer):
    """This is what a marking said of one answer. The latest on an idea counts, until it is undone."""

    __tablename__ = "reviews"

    marking_id: Mapped[int] = mapped_column(ForeignKey("markings.id", ondelete="CASCADE"), index=True)
    given: Mapped[Json]
    """This maps an expectation's id to a mark from 0 to 1. A mark on the whole answer has the empty key."""
    credits_more: Mapped[bool] = mapped_column(default=False)
    """This is true if the review credits an expectation that the matcher did not."""


class StoredMark(OnAnswer):
    """This is what the matcher learns from an answer's reviews."""

    __tablename__ = "marks"
    __table_args__ = (Index(None, "course_id", "question_id", "version_id"), NEVER_REUSE_IDS)

    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    """A mark on a spreadsheet's own question has no course."""
    question_id: Mapped[str]
    version_id: Mapped[int | None] = mapped_column(ForeignKey("course_versions.id", ondelete="CASCADE"))
    """The mark was given against this version's wording. Without a version, it holds for all of them."""
    expectation_id: Mapped[str | None]
    pending: Mapped[str] = mapped_column(default="")
    answer: Mapped[str]
    value: Mapped[float]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))


class Postponement(OnAnswer):
    """This is an answer that one instructor has put off."""

    __tablename__ = "postponements"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)


# Lets the queue pick and count turns without reading their JSON.
Index("ix_turns_queue", Turn.dialogue_id, Turn.confidence, Turn.compatibility, Turn.moot, Turn.kind)
