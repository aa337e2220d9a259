"""Spreadsheets of answers collected elsewhere. The file is not kept, so that one row can be erased."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.base import BaseWithId, Json


class Sheet(BaseWithId):
    __tablename__ = "sheets"

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    columns: Mapped[list[str]]
    plan: Mapped[Json]
    """The plan says what the columns hold and what the answers are graded against."""
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="SET NULL"))
    version_id: Mapped[int | None] = mapped_column(ForeignKey("course_versions.id", ondelete="SET NULL"))
    space_id: Mapped[str | None] = mapped_column(ForeignKey("spaces.id"))
    """A sheet that has no course is judged in this space."""
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))
    graded: Mapped[bool] = mapped_column(default=False)


class SheetRow(BaseWithId):
    __tablename__ = "sheet_rows"

    sheet_id: Mapped[int] = mapped_column(ForeignKey("sheets.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    """If the row has the id of a student on a roster, this names that student."""
    line: Mapped[int]
    cells: Mapped[list[str]]


class SheetAnswer(StoredAnswer):
    __mapper_args__ = {"polymorphic_identity": "sheet"}  # noqa: RUF012

    sheet_id: Mapped[int] = mapped_column(ForeignKey("sheets.id", ondelete="CASCADE"), nullable=True)
    row_id: Mapped[int] = mapped_column(
        ForeignKey("sheet_rows.id", ondelete="CASCADE"), index=True, nullable=True
    )
    position: Mapped[int] = mapped_column(nullable=True)
    """This is the index of the answer's column in the spreadsheet."""
    slot: Mapped[int] = mapped_column(nullable=True)
    """This is the index of the answer's question in the sheet's plan."""
    score: Mapped[float] = mapped_column(nullable=True)
    mark: Mapped[float | None]
    """An instructor's mark overrides the score."""
    assessment: Mapped[Json] = mapped_column(nullable=True)

    @property
    def grade(self) -> float:
        return self.score if self.mark is None else self.mark


Index(None, SheetAnswer.sheet_id, SheetAnswer.slot)
