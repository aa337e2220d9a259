"""The short dialogues of daily review. They have tables of their own, so no query for grades meets one."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import NEVER_REUSE_IDS, BaseWithId, Json, now
from tutor.storage.models.courses import CourseVersion
from tutor.storage.models.dialogues import Dialogue


class Refresher(BaseWithId):
    """This is a dialogue on those ideas of one question that were fading."""

    __tablename__ = "refreshers"
    __table_args__ = (UniqueConstraint("dialogue_id", "number"), NEVER_REUSE_IDS)

    dialogue_id: Mapped[int] = mapped_column(ForeignKey("dialogues.id", ondelete="CASCADE"))
    """A refresher follows up this finished attempt, and is moved, exported and erased with it."""
    number: Mapped[int]
    version_id: Mapped[int] = mapped_column(ForeignKey("course_versions.id", ondelete="CASCADE"))
    idea_ids: Mapped[list[str]]
    """These are the ids of the expectations that the refresher asks for."""
    state: Mapped[Json]
    turn_count: Mapped[int] = mapped_column(default=0)
    done: Mapped[bool] = mapped_column(default=False)
    outcomes: Mapped[Json] = mapped_column(default=dict)
    """This maps the id of each expectation that was asked for to its outcome."""
    updated_at: Mapped[datetime] = mapped_column(default=now)

    dialogue: Mapped[Dialogue] = relationship()
    version: Mapped[CourseVersion] = relationship()
    turns: Mapped[list["RefresherTurn"]] = relationship(
        order_by="RefresherTurn.number", cascade="all, delete-orphan", passive_deletes=True
    )


class RefresherTurn(BaseWithId):
    """This is what the student typed, and the reply. Turn 0 is the opening question."""

    __tablename__ = "refresher_turns"
    __table_args__ = (UniqueConstraint("refresher_id", "number"), NEVER_REUSE_IDS)

    refresher_id: Mapped[int] = mapped_column(ForeignKey("refreshers.id", ondelete="CASCADE"))
    number: Mapped[int]
    text: Mapped[str] = mapped_column(default="")
    reply: Mapped[Json]
