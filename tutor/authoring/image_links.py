"""Find the images that a script links to, and keep them with each course that shows them."""

import re
from collections.abc import Collection, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.script.model import Course
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafts import Image

_LINK = re.compile(r"\]\((?:/[\w.-]+)*/images/([\w-]{32})[ )]", re.ASCII)


def linked_tokens(script: Course) -> set[str]:
    """Return the tokens of the uploaded images that the script shows."""
    return set(_LINK.findall(script.model_dump_json()))


def tokens_not_on_site(session: Session, script: Course) -> set[str]:
    tokens = linked_tokens(script)
    return tokens - set(session.scalars(select(Image.token).where(Image.token.in_(tokens))))


def images_with(session: Session, tokens: Collection[str]) -> Sequence[Image]:
    """Return one image for each token, although several courses may hold a copy of it."""
    found = session.scalars(select(Image).where(Image.token.in_(tokens)))
    return list({each.token: each for each in found}.values())


def copy_linked_images(session: Session, course: StoredCourse, script: Course) -> None:
    """Give the course a copy of each image that it shows, so that deleting another course loses none."""
    if tokens := linked_tokens(script):
        own = session.scalars(select(Image.token).filter_by(course_id=course.id))
        session.add_all(
            Image(token=each.token, course_id=course.id, media_type=each.media_type, data=each.data)
            for each in images_with(session, tokens.difference(own))
        )
