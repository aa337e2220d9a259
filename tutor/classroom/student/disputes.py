"""What has become of a student's disputes."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import exists, select
from sqlalchemy.orm import Session, contains_eager

from tutor.storage.models.base import now
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import Review
from tutor.storage.models.users import User

DISPUTES_SHOWN_FOR = timedelta(days=14)
MOST_DISPUTES_SHOWN = 5


def recent_disputes(session: Session, user: User) -> Sequence[Turn]:
    """Return turns disputed, or marked after a dispute, in the last two weeks. Marked ones come first."""
    since = now() - DISPUTES_SHOWN_FOR
    marked = exists().where(
        Review.turn_id == Turn.id, Review.created_at >= Turn.disputed_at, Review.created_at > since
    )
    own = select(Turn).join(Turn.dialogue).where(Dialogue.user_id == user.id, Turn.disputed_at.is_not(None))
    recent = own.where(marked | (Turn.disputed_at > since)).order_by(marked.desc(), Turn.disputed_at.desc())
    return session.scalars(recent.options(contains_eager(Turn.dialogue)).limit(MOST_DISPUTES_SHOWN)).all()
