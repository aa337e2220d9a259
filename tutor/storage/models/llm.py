"""The optional language model: its use and its replies."""

from datetime import date, datetime

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import Base, now


class LlmUse(Base):
    __tablename__ = "llm_use"

    day: Mapped[date] = mapped_column(primary_key=True)
    """In UTC."""
    calls: Mapped[int] = mapped_column(default=0)
    input_tokens: Mapped[int] = mapped_column(BigInteger, default=0)
    output_tokens: Mapped[int] = mapped_column(BigInteger, default=0)

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class LlmReply(Base):
    """The cache. A reply may quote a student and names nobody, so any erasure empties the table."""

    __tablename__ = "llm_replies"

    digest: Mapped[str] = mapped_column(primary_key=True)
    """Of the request, which is not kept."""
    reply: Mapped[str | None]
    """None until the call has succeeded."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
