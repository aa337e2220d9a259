"""What a language model was asked to draft for a course, and its replies. Neither has a student's text."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import BaseWithId, Json


class Drafting(BaseWithId):
    __tablename__ = "draftings"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    commission: Mapped[Json] = mapped_column(deferred=True)
    accepted: Mapped[list[str]]
    """These are the ids of the questions that have taken parts from this draft."""
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))


class DraftingReply(BaseWithId):
    __tablename__ = "drafting_replies"

    drafting_id: Mapped[int] = mapped_column(ForeignKey("draftings.id", ondelete="CASCADE"), index=True)
    section: Mapped[int]
    model: Mapped[str]
    """This names the model that wrote the reply. It is blank if the reply was pasted."""
    text: Mapped[str]
    batch: Mapped[Json | None]
    """This holds the proposals that the checks made of the reply, or None until they have run."""
