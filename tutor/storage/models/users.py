"""People who use the installation."""

import secrets
from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import Record

Role = Literal["guest", "student", "instructor", "researcher", "admin"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


class User(Record):
    __tablename__ = "users"

    role: Mapped[Role] = mapped_column(Text)
    name: Mapped[str] = mapped_column(default="")
    login: Mapped[str | None] = mapped_column(unique=True)
    password_hash: Mapped[str | None]
    session_token: Mapped[str] = mapped_column(unique=True, default=new_token)
    """Stands for the user in a cookie. Replacing it signs them out everywhere."""
