"""The lab's samples, raters, comparisons and spaces."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId, Json
from tutor.storage.models.system import Job


class RatingSample(BaseWithId):
    __tablename__ = "rating_samples"

    owner_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    """A sample that was made on the command line has no owner."""
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    """The sample was drawn from this course's dialogues. An uploaded sample has no course."""
    title: Mapped[str]
    design: Mapped[Json]
    guide: Mapped[Json]
    """This maps a question's id to what a rater is shown: its text and the ideas of its ideal answer."""
    questions_name: Mapped[str]
    questions_data: Mapped[bytes] = mapped_column(deferred=True)


class RatingItem(BaseWithId):
    """This is one answer of a sample.

    Items are only ever removed, so their number tells whether any has gone.
    """

    __tablename__ = "rating_items"

    sample_id: Mapped[int] = mapped_column(ForeignKey("rating_samples.id", ondelete="CASCADE"), index=True)
    turn_id: Mapped[int | None] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    consent_id: Mapped[int | None] = mapped_column(ForeignKey("consents.id", ondelete="CASCADE"), index=True)
    label: Mapped[str]
    """The label is the answer's id in the upload, or its student's pseudonym."""
    question_id: Mapped[str]
    text: Mapped[str]


class Rater(BaseWithId):
    __tablename__ = "raters"

    sample_id: Mapped[int] = mapped_column(ForeignKey("rating_samples.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    group_name: Mapped[str] = mapped_column(default="")
    token_hash: Mapped[str] = mapped_column(unique=True)

    sample: Mapped[RatingSample] = relationship()


class Rating(Base):
    __tablename__ = "ratings"

    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id", ondelete="CASCADE"), primary_key=True)
    item_id: Mapped[int] = mapped_column(
        ForeignKey("rating_items.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    point: Mapped[str | None]
    """This is a point on the sample's scale, or None if the rater could not rate the answer."""


class Comparison(BaseWithId):
    __tablename__ = "comparisons"

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    settings: Mapped[Json]
    sample_id: Mapped[int | None] = mapped_column(ForeignKey("rating_samples.id", ondelete="CASCADE"))
    sample_size: Mapped[int | None]
    """The sample had this many answers when the comparison's files were made from it."""
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))
    outcome: Mapped[Json | None]
    """This holds the result in sentences, and the suggested thresholds. It quotes no answer."""

    sample: Mapped[RatingSample | None] = relationship()
    job: Mapped[Job | None] = relationship()


class ComparisonFile(BaseWithId):
    """This is an input or a part of the report, by its path in the report's folder."""

    __tablename__ = "comparison_files"
    __table_args__ = (UniqueConstraint("comparison_id", "path"), NEVER_REUSE_IDS)

    comparison_id: Mapped[int] = mapped_column(ForeignKey("comparisons.id", ondelete="CASCADE"))
    path: Mapped[str]
    data: Mapped[bytes] = mapped_column(deferred=True)


class LabSpace(BaseWithId):
    """This is a space that someone built from their own documents, to explore."""

    __tablename__ = "lab_spaces"

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"))
