"""Classes, who is in them and what they are assigned."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId, Json
from tutor.storage.models.courses import Course
from tutor.storage.models.users import User

Retries = Literal["first", "best", "latest"]


class SchoolClass(BaseWithId):
    __tablename__ = "classes"

    name: Mapped[str]
    time_zone: Mapped[str] = mapped_column(default="UTC")
    join_code: Mapped[str | None] = mapped_column(unique=True)
    research_allowed: Mapped[bool] = mapped_column(default=False)
    archived: Mapped[bool] = mapped_column(default=False)
    """Its grades are frozen, and it is in nobody's lists. It can still be read."""
    deleted: Mapped[bool] = mapped_column(default=False)
    """Nothing is left of it but its staff, who stay the only readers of the dialogues that were had in it."""


class ClassStaff(Base):
    """An owner or co-teacher of a class."""

    __tablename__ = "class_staff"

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class Enrolment(BaseWithId):
    __tablename__ = "enrolments"
    __table_args__ = (UniqueConstraint("class_id", "user_id"), NEVER_REUSE_IDS)

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    student_number: Mapped[str] = mapped_column(default="")
    """The school's own id for the student."""
    roster_name: Mapped[str] = mapped_column(default="")
    """What this class's instructors call the student, if that is not the account's name."""

    school_class: Mapped[SchoolClass] = relationship()
    user: Mapped[User] = relationship()

    @property
    def name(self) -> str:
        return self.roster_name or self.user.name or f"Student {self.user_id}"


class Assignment(BaseWithId):
    __tablename__ = "assignments"

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    title: Mapped[str]
    question_ids: Mapped[list[str]]
    """They count and can be answered until the instructor unticks them, even if they leave the course."""
    waived_ids: Mapped[list[str]] = mapped_column(default=list)
    """Those that count only for students who began them, as they left the course before revision 0003."""
    due_at: Mapped[datetime | None]
    retries: Mapped[Retries] = mapped_column(Text, default="first")
    """Which attempt is graded. With `first`, later ones are practice."""
    public_source_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="SET NULL"))
    """The open or bundled course of which this one is a copy. Its answers are public."""

    school_class: Mapped[SchoolClass] = relationship()
    course: Mapped[Course] = relationship(foreign_keys=[course_id])


class Extension(Base):
    __tablename__ = "extensions"

    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    due_at: Mapped[datetime]


class GivenGrade(BaseWithId):
    """An instructor's own grade for one student's question, or their comment on it, or both."""

    __tablename__ = "given_grades"
    __table_args__ = (UniqueConstraint("class_id", "user_id", "course_id", "question_id"), NEVER_REUSE_IDS)

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    grade: Mapped[float | None]
    """It stands over every attempt, mark and regrade."""
    comment: Mapped[str]


class CarriedAttempt(BaseWithId):
    """What another class's attempt had earned at revision 0003, until which it counted in this one too."""

    __tablename__ = "carried_attempts"

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    dialogue_id: Mapped[int]
    """It is no foreign key, since the grade stays here if the other class erases the dialogue."""
    turn_count: Mapped[int]
    grade: Mapped[float]
    done: Mapped[bool]
    flagged: Mapped[bool]
    updated_at: Mapped[datetime]
    last_own_id: Mapped[int]
    """The last dialogue on the question that the student had begun in this class by then, or 0."""
    progress: Mapped[Json]
    """By the time of each turn, the grade from the turns until then."""
