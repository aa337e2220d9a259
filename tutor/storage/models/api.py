"""What the JSON API keeps for those who embed the engine in their own product."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from tutor.storage.models.base import NEVER_REUSE_IDS, BaseWithId


class ApiToken(BaseWithId):
    __tablename__ = "api_tokens"

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    token_hash: Mapped[str] = mapped_column(unique=True)


class Learner(BaseWithId):
    """This ties a client's own key for a person to the guest account that holds their dialogues."""

    __tablename__ = "learners"
    __table_args__ = (UniqueConstraint("owner_id", "key"), NEVER_REUSE_IDS)

    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    key: Mapped[str]
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), unique=True)
