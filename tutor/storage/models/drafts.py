"""What the editor keeps beside a course's published versions."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId, Json


class StoredDraft(Base):
    """This is the script as its staff have edited it. A course without one is as it was last published."""

    __tablename__ = "drafts"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    base_number: Mapped[int]
    """This is the number of the published version that the draft began from."""
    source: Mapped[str]
    """This holds the script as JSON."""


class SetAsideQuestion(BaseWithId):
    """This is a question that was removed from the draft or written over, and can be put back."""

    __tablename__ = "set_aside_questions"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    topic_id: Mapped[str]
    reason: Mapped[str]
    source: Mapped[str]
    """This holds the question as JSON."""


class KeptAnswer(BaseWithId):
    """This is an answer that an instructor tried, and what the tutor should find in it."""

    __tablename__ = "kept_answers"
    __table_args__ = (Index(None, "course_id", "question_id"), NEVER_REUSE_IDS)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    text: Mapped[str]
    should_match: Mapped[list[str]]
    """These are the ids of the expectations and misconceptions that the answer should match."""
    judged: Mapped[list[str]]
    """These are all the ids that the question had then. The answer does not test one that was added later."""


class StoredCheck(Base):
    """What the matcher's checks found in a question holds for as long as its fingerprint does."""

    __tablename__ = "question_checks"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    question_id: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    result: Mapped[Json]


class Image(Base):
    """This is an image in a course.

    A copy of the course keeps the token, so links in its questions still work.
    """

    __tablename__ = "images"

    token: Mapped[str] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(
        ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    media_type: Mapped[str]
    data: Mapped[bytes]
