"""Students' attempts at questions, turn by turn."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.script.model import Question
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.base import NEVER_REUSE_IDS, BaseWithId, Json, now
from tutor.storage.models.classes import SchoolClass
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.users import User

_ATTEMPT = "user_id", "course_id", "question_id", "attempt"
_OUTSIDE_CLASS = text("class_id IS NULL")


class Dialogue(BaseWithId):
    """This is one attempt, pinned to the version, space and matcher that it began with."""

    __tablename__ = "dialogues"
    __table_args__ = (
        UniqueConstraint(*_ATTEMPT, "class_id", name="uq_dialogues_class_attempt"),
        # A unique constraint takes no two nulls as equal.
        Index(
            "ix_dialogues_own_attempt",
            *_ATTEMPT,
            unique=True,
            sqlite_where=_OUTSIDE_CLASS,
            postgresql_where=_OUTSIDE_CLASS,
        ),
        Index(None, "course_id", "question_id"),
        NEVER_REUSE_IDS,
    )

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    question_id: Mapped[str]
    class_id: Mapped[int | None] = mapped_column(ForeignKey("classes.id"), index=True)
    """The attempt counts only in this class, and only this class's instructors can read it."""
    attempt: Mapped[int]
    """A student's attempts at a question are numbered from 1 in each class."""
    version_id: Mapped[int] = mapped_column(ForeignKey("course_versions.id"))
    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), index=True)
    matcher: Mapped[str]

    # These repeat what the turns hold, so that a list of dialogues needs no turn.
    state: Mapped[Json]
    turn_count: Mapped[int] = mapped_column(default=0)
    """This counts the student's turns, and so leaves out the opening question."""
    done: Mapped[bool] = mapped_column(default=False)
    flagged: Mapped[bool] = mapped_column(default=False)
    updated_at: Mapped[datetime] = mapped_column(default=now)

    overrides: Mapped[Json] = mapped_column(default=dict)
    """This maps an expectation's id to the outcome that a mark or regrade put in place of the tutor's."""
    outcomes: Mapped[Json] = mapped_column(default=dict)
    """This maps each expectation's id to the outcome that counts for the grade."""
    grade: Mapped[float] = mapped_column(default=0.0)

    user: Mapped[User] = relationship()
    course: Mapped[StoredCourse] = relationship()
    school_class: Mapped[SchoolClass | None] = relationship()
    version: Mapped[CourseVersion] = relationship()
    turns: Mapped[list["Turn"]] = relationship(
        back_populates="dialogue", order_by="Turn.number", cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def question(self) -> Question:
        return self.version.question(self.question_id)


class Turn(StoredAnswer):
    """This is what the student typed and all that came of it. Turn 0 is the opening question."""

    __mapper_args__ = {"polymorphic_identity": "dialogue"}  # noqa: RUF012

    dialogue_id: Mapped[int] = mapped_column(ForeignKey("dialogues.id", ondelete="CASCADE"), nullable=True)
    number: Mapped[int] = mapped_column(nullable=True)
    observation: Mapped[Json | None] = mapped_column(deferred=True)
    """This holds the speech acts and scores, which are enough to replay the turn without a matcher."""
    versions: Mapped[Json] = mapped_column(default=dict, deferred=True)
    """This names the models, weights, space and marks that judged the turn."""
    state: Mapped[Json] = mapped_column(deferred=True, nullable=True)
    """This is the dialogue's state after the turn."""
    reply: Mapped[Json] = mapped_column(nullable=True)
    rule: Mapped[str] = mapped_column(nullable=True)
    compatibility: Mapped[float | None]
    moot: Mapped[bool] = mapped_column(default=False)
    """A turn is moot if the matcher's only doubts are about ideas whose credit no mark on it could change."""

    dialogue: Mapped[Dialogue] = relationship(back_populates="turns")


UniqueConstraint(Turn.dialogue_id, Turn.number)
