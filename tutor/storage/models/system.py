"""What every process of an installation shares: its secrets, uploaded files and background jobs."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import Base, BaseWithId, Json, now
from tutor.storage.models.users import new_token

JobStatus = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED: tuple[JobStatus, ...] = ("queued", "running")


class Setting(Base):
    __tablename__ = "settings"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class LimitCount(Base):
    """This counts the use of a limit, such as the tries at a password or a share of the day's tokens."""

    __tablename__ = "tries"

    key: Mapped[str] = mapped_column(primary_key=True)
    """The key names the limit and whom it counts. It is a digest if it would hold a name or an address."""
    count: Mapped[int]
    expires_at: Mapped[datetime] = mapped_column(index=True)


class Submission(Base):
    """A form or registration link that has been acted on is recorded, so that a resend does nothing."""

    __tablename__ = "submissions"

    key: Mapped[str] = mapped_column(primary_key=True)
    """The key is a digest of the sender, their copy of the form and its values, or else a link's own key."""
    location: Mapped[str]
    """This is the page that the form led to, or the site that the link registered."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)


class Upload(Base):
    """This is a file that a user sent or a job made. It lives in the database so that any server can read it.

    It is deleted after two days, unless a foreign key or a job holds on to it.
    """

    __tablename__ = "uploads"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_token)
    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    data: Mapped[bytes] = mapped_column(deferred=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class Job(BaseWithId):
    __tablename__ = "jobs"

    kind: Mapped[str]
    arguments: Mapped[Json]
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    status: Mapped[JobStatus] = mapped_column(Text, default="queued", index=True)
    stage: Mapped[str] = mapped_column(default="")
    progress: Mapped[float] = mapped_column(default=0.0)
    result: Mapped[Json | None]
    error: Mapped[str] = mapped_column(default="")
    return_to: Mapped[str] = mapped_column(default="")
    """This is the path of the page that asked for the job."""

    fingerprint: Mapped[str] = mapped_column(default="", index=True)
    """Jobs of the same kind and arguments have the same fingerprint."""
    due_at: Mapped[datetime] = mapped_column(default=now)
    attempts: Mapped[int] = mapped_column(default=0)
    interruptions: Mapped[int] = mapped_column(default=0)
    seen_at: Mapped[datetime | None]
    """A worker last said at this time that it was running the job."""

    @property
    def finished(self) -> bool:
        return self.status not in UNFINISHED
