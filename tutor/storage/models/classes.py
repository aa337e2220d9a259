"""Classes, who is in them and what they are assigned."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId, Json
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.users import User

Retries = Literal["first", "best", "latest"]


class SchoolClass(BaseWithId):
    __tablename__ = "classes"

    name: Mapped[str]
    time_zone: Mapped[str] = mapped_column(default="UTC")
    join_code: Mapped[str | None] = mapped_column(unique=True)
    research_allowed: Mapped[bool] = mapped_column(default=False)
    archived: Mapped[bool] = mapped_column(default=False)
    """An archived class can still be read, but its grades are frozen and lists leave it out."""
    deleted: Mapped[bool] = mapped_column(default=False)
    """A deleted class keeps only its staff, so that they remain the only readers of its dialogues."""


class ClassStaff(Base):
    """This is an owner or co-teacher of a class."""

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
    """This is the school's own id for the student."""
    roster_name: Mapped[str] = mapped_column(default="")
    """The class's instructors see this name in place of the account's, unless it is blank."""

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
    """These questions count until the instructor unticks them, even if they are removed from the course."""
    waived_ids: Mapped[list[str]] = mapped_column(default=list)
    """These left the course before revision 0003, so they count only for students who had begun them."""
    due_at: Mapped[datetime | None]
    retries: Mapped[Retries] = mapped_column(Text, default="first")
    """This says which attempt is graded. With `first`, later attempts are practice."""
    public_source_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id", ondelete="SET NULL"))
    """If the assigned course is a copy of an open or bundled one, whose answers are public, this names it."""

    school_class: Mapped[SchoolClass] = relationship()
    course: Mapped[StoredCourse] = relationship(foreign_keys=[course_id])


class Extension(Base):
    __tablename__ = "extensions"

    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    due_at: Mapped[datetime]


class GivenGrade(BaseWithId):
    """This holds an instructor's own grade for one student's question, or their comment on it, or both."""

    __tablename__ = "given_grades"
    __table_args__ = (UniqueConstraint("class_id", "user_id", "course_id", "question_id"), NEVER_REUSE_IDS)

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    grade: Mapped[float | None]
    """This grade overrides every attempt, mark and regrade. It is None if there is only a comment."""
    comment: Mapped[str]


class CarriedAttempt(BaseWithId):
    """This is a grade kept from an attempt in another class.

    Before revision 0003, that attempt counted in both.
    """

    __tablename__ = "carried_attempts"

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    question_id: Mapped[str]
    dialogue_id: Mapped[int]
    """This is not a foreign key, because the grade stays here if the other class erases the dialogue."""
    turn_count: Mapped[int]
    grade: Mapped[float]
    done: Mapped[bool]
    flagged: Mapped[bool]
    updated_at: Mapped[datetime]
    last_own_id: Mapped[int]
    """This is the id of the student's last attempt in this class at the time of the upgrade, or 0."""
    progress: Mapped[Json]
    """This maps the time of each turn to the grade that had been earned by then."""
