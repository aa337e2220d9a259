"""API tokens. Each acts with its owner's rights, and only its hash is stored."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.accounts.names import one_line
from tutor.errors import NotFound, TutorError
from tutor.storage.models.api import ApiToken
from tutor.storage.models.users import User, new_token, token_digest

MAX_TOKENS = 50


def issue_token(session: Session, owner: User, name: str) -> str:
    if len(tokens_of(session, owner)) >= MAX_TOKENS:
        raise TutorError(f"An account may have {MAX_TOKENS} tokens. Revoke one first.")
    token = f"lt_{new_token()}"
    session.add(
        ApiToken(owner_id=owner.id, name=one_line(name, "the token's name"), token_hash=token_digest(token))
    )
    return token


def tokens_of(session: Session, owner: User) -> Sequence[ApiToken]:
    return session.scalars(select(ApiToken).filter_by(owner_id=owner.id).order_by(ApiToken.id)).all()


def revoke_token(session: Session, owner: User, token_id: int) -> None:
    if not session.scalar(delete(ApiToken).filter_by(id=token_id, owner_id=owner.id).returning(ApiToken.id)):
        raise NotFound("token")


def owner_of(session: Session, token: str) -> User | None:
    return session.scalar(select(User).join(ApiToken).where(ApiToken.token_hash == token_digest(token)))
