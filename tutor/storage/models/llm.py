"""The optional language model: its use, its replies and its second opinions."""

from datetime import date, datetime
from functools import cache
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from tutor.assessment.result import Assessment
from tutor.storage.models.base import Base, Json, now

KEY_SETTING = "llm_key"

OpinionStatus = Literal["used", "owed", "advice", "dropped"]
"""An opinion was `used` to judge the turn, is still `owed`, came later as `advice`, or was `dropped`."""


class LlmUse(Base):
    __tablename__ = "llm_use"

    day: Mapped[date] = mapped_column(primary_key=True)
    """The day runs from midnight UTC."""
    calls: Mapped[int] = mapped_column(default=0)
    input_tokens: Mapped[int] = mapped_column(BigInteger, default=0)
    output_tokens: Mapped[int] = mapped_column(BigInteger, default=0)


class LlmReply(Base):
    """This is a cached reply of the language model. It may quote a student."""

    __tablename__ = "llm_replies"

    digest: Mapped[str] = mapped_column(primary_key=True)
    """This is a digest of the request. The request itself is not kept."""
    reply: Mapped[str | None]
    """The reply is None until the call has succeeded."""
    dialogue_id: Mapped[int | None] = mapped_column(
        ForeignKey("dialogues.id", ondelete="CASCADE"), index=True
    )
    """A second opinion's reply is erased with the dialogue that first asked for it."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)


class AdvisedCourse(Base):
    """This is a course whose instructor has turned second opinions on.

    This is no part of its script, so that turning them off holds at once, and no file or copy turns them on.
    """

    __tablename__ = "advised_courses"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    since: Mapped[datetime] = mapped_column(default=now)
    """A dialogue that began earlier did not tell its student, so the model is not asked about it."""


class SecondOpinion(Base):
    """This is what the language model made of a turn, or why it has not said."""

    __tablename__ = "second_opinions"

    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True)
    status: Mapped[OpinionStatus] = mapped_column(Text, index=True)
    model: Mapped[str] = mapped_column(default="")
    assessment: Mapped[Json | None]
    failure: Mapped[str] = mapped_column(default="")
    """This says why the last call failed."""
    missed_turn: Mapped[bool] = mapped_column(default=False)
    """This is true if the turn went on with the local judgement because a call failed."""
    bad_replies: Mapped[int] = mapped_column(default=0)
    asked_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def opinion(self) -> Assessment | None:
        return _as_json().validate_python(self.assessment) if self.assessment else None

    def give(self, status: OpinionStatus, model: str, opinion: Assessment) -> None:
        self.status, self.model, self.failure = status, model, ""
        self.assessment = _as_json().dump_python(opinion, mode="json")


@cache
def _as_json() -> TypeAdapter[Assessment]:
    return TypeAdapter(Assessment)
