"""Regrades, which are previewed before they are applied."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import BaseWithId, Json


class Regrade(BaseWithId):
    __tablename__ = "regrades"

    owner_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"), index=True)
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str | None]
    sheet_id: Mapped[int | None] = mapped_column(ForeignKey("sheets.id", ondelete="CASCADE"), index=True)
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))
    examined: Mapped[int | None]
    """This counts the dialogues or answers that were judged again. It is None until the preview is ready."""
    corrected_key: Mapped[bool] = mapped_column(default=False)
    """If this is true, an idea that was rewritten to mean something else is judged by its new wording."""
    applied_at: Mapped[datetime | None]
    undone_at: Mapped[datetime | None]


class RegradeChange(BaseWithId):
    """This is what a regrade would do to one dialogue or one answer of a spreadsheet."""

    __tablename__ = "regrade_changes"

    regrade_id: Mapped[int] = mapped_column(ForeignKey("regrades.id", ondelete="CASCADE"), index=True)
    dialogue_id: Mapped[int | None] = mapped_column(
        ForeignKey("dialogues.id", ondelete="CASCADE"), index=True
    )
    sheet_answer_id: Mapped[int | None] = mapped_column(
        ForeignKey("turns.id", ondelete="CASCADE"), index=True
    )
    before: Mapped[float]
    after: Mapped[float]
    detail: Mapped[Json]
    """This holds the new judgement, and what it was worked out from."""
    ticked: Mapped[bool] = mapped_column(default=False)
    """Only ticked changes are applied. At first, those are the changes that raise a grade."""
    applied: Mapped[bool] = mapped_column(default=False)
