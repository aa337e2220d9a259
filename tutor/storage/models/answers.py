"""The table that holds students' answers, from dialogues and from spreadsheets."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import BaseWithId, Json


class StoredAnswer(BaseWithId):
    """This is a `Turn` of a dialogue, or a `SheetAnswer`, which is a turn that no tutor replied to.

    Both are rows of one table, so that marks and review need not tell them apart. A column that only one
    kind has is null for the other.
    """

    __tablename__ = "turns"
    __mapper_args__ = {"polymorphic_on": "kind", "polymorphic_abstract": True}  # noqa: RUF012

    kind: Mapped[str] = mapped_column(server_default="dialogue")
    text: Mapped[str] = mapped_column(default="")
    pending: Mapped[str] = mapped_column(default="")
    """This is the hint or prompt that the text replied to."""
    verdict: Mapped[str | None]
    confidence: Mapped[float | None]
    stakes: Mapped[Json | None] = mapped_column(deferred=True)
    """For each idea, this says what a mark could change. Review reads it in place of the assessment."""
    disputed_at: Mapped[datetime | None] = mapped_column(index=True)
