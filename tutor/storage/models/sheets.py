"""Spreadsheets of answers collected elsewhere. The file is not kept, so that one row can be erased."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import NEVER_REUSE_IDS, Json, Record


class Sheet(Record):
    __tablename__ = "sheets"

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    columns: Mapped[list[str]]
    plan: Mapped[Json]
    """What the columns hold and what the answers are graded against."""
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="SET NULL"))
    version_id: Mapped[int | None] = mapped_column(ForeignKey("course_versions.id", ondelete="SET NULL"))
    space_id: Mapped[str | None] = mapped_column(ForeignKey("spaces.id"))
    """For a sheet that has no course."""
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))
    graded: Mapped[bool] = mapped_column(default=False)


class SheetRow(Record):
    __tablename__ = "sheet_rows"

    sheet_id: Mapped[int] = mapped_column(ForeignKey("sheets.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    """The student on a roster whose id the row bears."""
    line: Mapped[int]
    cells: Mapped[list[str]]


class SheetAnswer(Record):
    __tablename__ = "sheet_answers"
    __table_args__ = (Index(None, "sheet_id", "slot"), NEVER_REUSE_IDS)

    sheet_id: Mapped[int] = mapped_column(ForeignKey("sheets.id", ondelete="CASCADE"))
    row_id: Mapped[int] = mapped_column(ForeignKey("sheet_rows.id", ondelete="CASCADE"), index=True)
    position: Mapped[int]
    """Of its column."""
    slot: Mapped[int]
    """Its question's place in the plan."""
    score: Mapped[float]
    verdict: Mapped[str]
    confidence: Mapped[float]
    mark: Mapped[float | None]
    """An instructor's, which stands over the score."""
    text: Mapped[str]
    assessment: Mapped[Json]

    @property
    def grade(self) -> float:
        return self.score if self.mark is None else self.mark
