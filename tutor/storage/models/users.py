"""People who use the installation."""

import hashlib
import secrets
from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.storage.models.base import Base, BaseWithId, now

Role = Literal["guest", "student", "instructor", "researcher", "admin"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_digest(token: str) -> str:
    """What is stored in place of a token, so that a copy of the database lets nobody in."""
    return hashlib.sha256(token.encode()).hexdigest()


class User(BaseWithId):
    __tablename__ = "users"

    role: Mapped[Role] = mapped_column(Text)
    name: Mapped[str] = mapped_column(default="")
    login: Mapped[str | None] = mapped_column(unique=True)
    """The username, in lower case. Guests, roster rows and users from a learning platform have none."""
    name_key: Mapped[str | None] = mapped_column(index=True)
    """A student's name as sign-in compares it. Namesakes share it."""
    password_hash: Mapped[str | None]
    placeholder: Mapped[bool] = mapped_column(default=False)
    """Holds a row of a roster until its student joins."""
    session_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    """Stands for the user in a cookie. Replacing it signs them out everywhere."""


class ErasureRequest(Base):
    """A student has asked for their data to be erased. It stands until they withdraw it or are erased."""

    __tablename__ = "erasure_requests"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class AccountLink(BaseWithId):
    """A link that works once: an invitation to a role, or a password reset for a user."""

    __tablename__ = "account_links"

    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    role: Mapped[Role | None] = mapped_column(Text)
    note: Mapped[str] = mapped_column(default="")
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    issuer_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    """None for a link made on the command line."""

    user: Mapped[User | None] = relationship(foreign_keys=[user_id])
    issuer: Mapped[User | None] = relationship(foreign_keys=[issuer_id])
