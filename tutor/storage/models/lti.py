"""Learning platforms that use LTI 1.3, and our records of their people, courses and links."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId, Json
from tutor.storage.models.classes import Assignment, SchoolClass
from tutor.storage.models.users import User, new_token

Delivery = Literal["unsure", "sent", "refused"]


class Platform(BaseWithId):
    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"), NEVER_REUSE_IDS)

    name: Mapped[str]
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployment_ids: Mapped[list[str]]
    login_url: Mapped[str]
    token_url: Mapped[str]
    keys_url: Mapped[str]
    token_audience: Mapped[str] = mapped_column(default="")
    sites: Mapped[list[str]]
    """These are the origins at which people use the platform."""
    key_set: Mapped[Json | None]
    keys_fetched_at: Mapped[datetime | None]


class PendingLogin(Base):
    """This is a launch that has been sent to the platform to be signed. Finishing it deletes it."""

    __tablename__ = "lti_logins"

    state: Mapped[str] = mapped_column(primary_key=True, default=new_token)
    nonce: Mapped[str] = mapped_column(default=new_token)
    browser_hash: Mapped[str]
    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id", ondelete="CASCADE"))
    expires_at: Mapped[datetime] = mapped_column(index=True)


class Identity(Base):
    __tablename__ = "lti_identities"

    issuer: Mapped[str] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), unique=True)

    user: Mapped[User] = relationship()


class LtiContext(BaseWithId):
    """This is a course on the platform, which is a class here."""

    __tablename__ = "lti_contexts"
    __table_args__ = (UniqueConstraint("platform_id", "deployment_id", "key"), NEVER_REUSE_IDS)

    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id", ondelete="CASCADE"))
    deployment_id: Mapped[str]
    key: Mapped[str]
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), unique=True)

    platform: Mapped[Platform] = relationship()
    school_class: Mapped[SchoolClass] = relationship()


class Suspension(Base):
    """This is a course that a user gets back when the platform next says that they teach this context."""

    __tablename__ = "lti_suspensions"

    context_id: Mapped[int] = mapped_column(
        ForeignKey("lti_contexts.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)


class Placement(Base):
    """This is an assignment that has been offered to the platform."""

    __tablename__ = "lti_placements"

    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    )
    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id", ondelete="CASCADE"))
    token: Mapped[str] = mapped_column(unique=True, default=new_token)
    """A link's custom parameters name the assignment by this token. It works only in its own context."""
    released: Mapped[bool] = mapped_column(default=False)

    assignment: Mapped[Assignment] = relationship()
    context: Mapped[LtiContext] = relationship()


class ResourceLink(BaseWithId):
    """This is a link on the platform. We hear of it when somebody first opens it."""

    __tablename__ = "lti_links"
    __table_args__ = (UniqueConstraint("context_id", "key"), NEVER_REUSE_IDS)

    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id", ondelete="CASCADE"))
    key: Mapped[str]
    assignment_id: Mapped[int | None] = mapped_column(
        ForeignKey("lti_placements.assignment_id", ondelete="SET NULL"), index=True
    )
    line_item: Mapped[str | None]
    """This is the address of the link's column in the platform's gradebook."""


class Picking(Base):
    """This is an instructor's visit to choose questions.

    It stands in for a session, which a frame cannot have.
    """

    __tablename__ = "lti_pickings"

    token: Mapped[str] = mapped_column(primary_key=True, default=new_token)
    browser_hash: Mapped[str]
    expires_at: Mapped[datetime]
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id", ondelete="CASCADE"))
    title: Mapped[str]
    deep_linking: Mapped[Json | None]
    """If the platform is waiting for a new link, this holds its settings for deep linking."""
    link_id: Mapped[int | None] = mapped_column(ForeignKey("lti_links.id", ondelete="CASCADE"))
    """Without deep linking, this names the existing link that has no questions yet."""
    original_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="SET NULL"))
    """If the platform copied the link from another, this names the other link's assignment."""
    chosen_id: Mapped[int | None] = mapped_column(
        ForeignKey("lti_placements.assignment_id", ondelete="CASCADE")
    )

    user: Mapped[User] = relationship()
    context: Mapped[LtiContext] = relationship()
    original: Mapped[Assignment | None] = relationship()


class SentScore(Base):
    """This is the last score that we tried to put in a column for a student."""

    __tablename__ = "lti_scores"

    link_id: Mapped[int] = mapped_column(ForeignKey("lti_links.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    score: Mapped[Json]
    delivery: Mapped[Delivery] = mapped_column(Text)
    problem: Mapped[str] = mapped_column(default="")
    tried_at: Mapped[datetime]
