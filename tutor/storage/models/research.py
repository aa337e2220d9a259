"""Students' consent to research, and what is worked out from their dialogues."""

import secrets

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import NEVER_REUSE_IDS, BaseWithId, Json
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.system import Job


class Consent(BaseWithId):
    """A student takes part in research in one class. Withdrawing deletes the row and all that hangs on it."""

    __tablename__ = "consents"

    enrolment_id: Mapped[int] = mapped_column(ForeignKey("enrolments.id", ondelete="CASCADE"), unique=True)
    pseudonym: Mapped[str] = mapped_column(unique=True, default=lambda: f"s-{secrets.token_hex(6)}")


class Rescoring(BaseWithId):
    """This holds a course's shared turns, judged again by another matcher."""

    __tablename__ = "rescorings"

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    matcher: Mapped[str]
    threshold: Mapped[float | None]
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))
    done: Mapped[bool] = mapped_column(default=False)

    course: Mapped[StoredCourse] = relationship()
    job: Mapped[Job | None] = relationship()


class RescoredTurn(BaseWithId):
    __tablename__ = "rescored_turns"
    __table_args__ = (UniqueConstraint("rescoring_id", "turn_id"), NEVER_REUSE_IDS)

    rescoring_id: Mapped[int] = mapped_column(ForeignKey("rescorings.id", ondelete="CASCADE"))
    turn_id: Mapped[int] = mapped_column(ForeignKey("turns.id", ondelete="CASCADE"), index=True)
    consent_id: Mapped[int] = mapped_column(ForeignKey("consents.id", ondelete="CASCADE"), index=True)
    differs: Mapped[str]
    """This lists which of "move", "feedback" and "credit" differ, with spaces between them."""
    detail: Mapped[Json]
