"""Raters, and their way through a sample. Nothing here reads a score or another rater's rating."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.accounts.names import one_line
from tutor.errors import NotFound, TutorError
from tutor.lab.dialogue_data.shared import is_taught_by
from tutor.lab.rating.design import Design
from tutor.lab.rating.drawing import shuffle_key
from tutor.storage.database import insert_if_absent
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.lab import Rater, Rating, RatingItem, RatingSample
from tutor.storage.models.users import User, new_token, token_digest

MAX_RATERS = 100


@dataclass(frozen=True)
class RaterPosition:
    """This is the answer that a rater is shown, and how far they are through the sample."""

    item: RatingItem | None
    """This is None once every answer has been rated or skipped."""
    number: int
    rating: Rating | None
    previous_id: int | None
    done: int
    total: int


def invite_rater(session: Session, sample: RatingSample, name: str, group: str = "") -> str:
    """Invite a rater to a sample, and return the path of their personal link on the server.

    Inviting the same name again replaces the link and keeps the ratings. Raters with the same `group` are
    also reported together.

    Example:
        >>> from tutor.classroom.installation import open_installation
        >>> from tutor.lab.example import example_files
        >>> from tutor.lab.rating.drawing import sample_table
        >>> files = example_files()
        >>> with open_installation().database.writing() as session:
        ...     sample = sample_table(session, "Pilot", files["questions.yaml"], files["answers.csv"])
        ...     invite_rater(session, sample, "Rater A", group="expert")  # doctest: +ELLIPSIS
        '/rate/...'
    """
    name, group = one_line(name, "the rater's name"), one_line(group, "the group", required=False)
    raters = _raters_of(session, sample)
    rater = _named(raters, name)
    if rater is None and len(raters) >= MAX_RATERS:
        raise TutorError(f"A sample has at most {MAX_RATERS} raters.")
    rater, token = rater or Rater(sample_id=sample.id, name=name, group_name=""), new_token()
    same_group = (each.group_name for each in raters if each.group_name.casefold() == group.casefold())
    rater.token_hash, rater.group_name = token_digest(token), next(same_group, group) or rater.group_name
    session.add(rater)
    session.flush()
    return f"/rate/{token}"


def has_rater(session: Session, sample: RatingSample, name: str) -> bool:
    return _named(_raters_of(session, sample), name) is not None


def rater_with(session: Session, token: str, visitor: User | None = None) -> Rater:
    """Find the rater whose link has this token, unless the visitor could tell whose answers they are."""
    rater = session.scalar(select(Rater).filter_by(token_hash=token_digest(token)))
    if rater is None:
        raise NotFound("rating link")
    if visitor and rater.sample.course_id:
        teaches = session.scalar(
            select(StoredCourse.id).filter_by(id=rater.sample.course_id).where(is_taught_by(visitor))
        )
        if teaches or visitor.role in ("admin", "student"):
            raise TutorError(
                "These answers come from students whom you may know or can look up, so you cannot rate them. "
                "Please tell the researcher who invited you."
            )
    return rater


def position_of(session: Session, rater: Rater, item_id: int | None = None) -> RaterPosition:
    """Find this answer, or else the first that is left, in the order that is this rater's own."""
    items = session.execute(
        select(RatingItem.id, RatingItem.question_id).filter_by(sample_id=rater.sample_id)
    )
    order = [
        each
        for each, _ in sorted(
            items, key=lambda row: (shuffle_key(rater.id, row[1]), shuffle_key(rater.id, row[0]))
        )
    ]
    rated = set(session.scalars(select(Rating.item_id).filter_by(rater_id=rater.id)))
    left = (at for at, each in enumerate(order) if each not in rated)
    at = order.index(item_id) if item_id in order else next(left, len(order))
    item = session.get(RatingItem, order[at]) if at < len(order) else None
    rating = session.get(Rating, (rater.id, item.id)) if item else None
    return RaterPosition(item, at + 1, rating, order[at - 1] if at else None, len(rated), len(order))


def rate(session: Session, rater: Rater, item_id: int, point: str | None) -> None:
    """Store a rating, where None skips the answer. An answer that has since left the sample is ignored."""
    if point is not None and point not in Design.model_validate(rater.sample.design).points:
        raise TutorError("That is not a point of the scale.")
    if session.scalar(
        select(func.count()).where(RatingItem.id == item_id, RatingItem.sample_id == rater.sample_id)
    ):
        try:
            insert_if_absent(session, Rating, rater_id=rater.id, item_id=item_id)
        except IntegrityError:
            session.rollback()
        else:
            session.execute(update(Rating).filter_by(rater_id=rater.id, item_id=item_id).values(point=point))


def _raters_of(session: Session, sample: RatingSample) -> Sequence[Rater]:
    return session.scalars(select(Rater).filter_by(sample_id=sample.id)).all()


def _named(raters: Sequence[Rater], name: str) -> Rater | None:
    wanted = one_line(name, "the rater's name").casefold()
    return next((each for each in raters if each.name.casefold() == wanted), None)
