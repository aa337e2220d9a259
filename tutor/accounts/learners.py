"""The people whom an embedding product has tutored, known here only by its keys for them."""

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.accounts.access import is_supervised_by
from tutor.errors import NotFound
from tutor.storage.models.api import Learner
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User


def learner_ids(owner: User, key: str | None = None) -> Select[int]:
    owned = select(Learner.user_id).where(Learner.owner_id == owner.id)
    return owned if key is None else owned.where(Learner.key == key)


def learner_account(session: Session, owner: User, key: str) -> User:
    """Return the guest account for this key, made on first use."""
    known = select(User).where(User.id.in_(learner_ids(owner, key)))
    if account := session.scalar(known):
        return account
    account = User(role="guest")
    session.add(account)
    session.flush()
    session.add(Learner(owner_id=owner.id, key=key, user_id=account.id))
    try:
        session.commit()
    except IntegrityError:  # Another request made it first.
        session.rollback()
        return session.scalars(known).one()
    return account


def is_driven_by(owner: User) -> ColumnElement[bool]:
    """Match the dialogues in which the owner's tokens may take turns."""
    return Dialogue.user_id.in_(learner_ids(owner))


def is_readable_by(owner: User) -> ColumnElement[bool]:
    return is_driven_by(owner) | is_supervised_by(owner)


def dialogue_where(session: Session, dialogue_id: int, allowed: ColumnElement[bool]) -> Dialogue:
    if dialogue := session.scalar(select(Dialogue).where(Dialogue.id == dialogue_id, allowed)):
        return dialogue
    raise NotFound("dialogue")
