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
    """Return what is stored in place of a token, so that a copy of the database lets nobody in."""
    return hashlib.sha256(token.encode()).hexdigest()


class User(BaseWithId):
    __tablename__ = "users"

    role: Mapped[Role] = mapped_column(Text)
    name: Mapped[str] = mapped_column(default="")
    login: Mapped[str | None] = mapped_column(unique=True)
    """This is the username in lower case. Guests, roster rows and a learning platform's users have none."""
    name_key: Mapped[str | None] = mapped_column(index=True)
    """This is a student's name in the form that sign-in compares. Namesakes share it."""
    password_hash: Mapped[str | None]
    placeholder: Mapped[bool] = mapped_column(default=False)
    """A placeholder account holds a row of a roster until its student joins."""
    session_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    """A cookie names the user by this token, so replacing it signs them out everywhere."""


class ErasureRequest(Base):
    """A student has asked for their data to be erased. It stands until they withdraw it or are erased."""

    __tablename__ = "erasure_requests"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class AccountLink(BaseWithId):
    """This is a link that works once: an invitation to a role, or a password reset for a user."""

    __tablename__ = "account_links"

    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    role: Mapped[Role | None] = mapped_column(Text)
    note: Mapped[str] = mapped_column(default="")
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    issuer_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    """A link that was made on the command line has no issuer."""

    user: Mapped[User | None] = relationship(foreign_keys=[user_id])
    issuer: Mapped[User | None] = relationship(foreign_keys=[issuer_id])
