"""What the editor keeps beside a course's published versions."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId, Json


class StoredDraft(Base):
    """The script as its staff have edited it. A course without one is as it was last published."""

    __tablename__ = "drafts"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    base_number: Mapped[int]
    """The version that the draft's changes are changes to."""
    source: Mapped[str]
    """The script as JSON."""


class SetAsideQuestion(BaseWithId):
    """A question that was removed from the draft or written over, and can be put back."""

    __tablename__ = "set_aside_questions"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    topic_id: Mapped[str]
    reason: Mapped[str]
    source: Mapped[str]
    """The question as JSON."""


class KeptAnswer(BaseWithId):
    """An answer that an instructor tried, and what the tutor should find in it."""

    __tablename__ = "kept_answers"
    __table_args__ = (Index(None, "course_id", "question_id"), NEVER_REUSE_IDS)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    text: Mapped[str]
    should_match: Mapped[list[str]]
    """The ids of expectations and misconceptions."""
    judged: Mapped[list[str]]
    """Those that the question had at the time. The answer is no test of one that was added later."""


class StoredCheck(Base):
    """What the matcher's checks found in a question, which holds for as long as the fingerprint does."""

    __tablename__ = "question_checks"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    question_id: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    result: Mapped[Json]


class Image(Base):
    """A copy of a course keeps its images' tokens, so that the questions' addresses for them still hold."""

    __tablename__ = "images"

    token: Mapped[str] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(
        ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    media_type: Mapped[str]
    data: Mapped[bytes]
