"""An installation: its database, and the spaces and tutors that a process keeps ready."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from sqlalchemy import select

from tutor import settings
from tutor.classroom.spaces import cached_space
from tutor.classroom.tutoring import Tutor
from tutor.matchers.protocol import Matcher
from tutor.matchers.registry import create_matcher, refuse_remote
from tutor.storage.database import Database
from tutor.storage.models.courses import CourseVersion, Reading
from tutor.storage.schema import migrate


class Installation:
    """This holds a database and a process's caches.

    All that is cached is immutable, so many processes can share one.
    """

    def __init__(self, database: Database, home: Path) -> None:
        self.database = database
        self.home = home
        self.matcher = lru_cache(maxsize=32)(self._matcher)
        self.tutor = lru_cache(maxsize=64)(self._tutor)

    def _matcher(self, name: str, space_id: str) -> Matcher:
        refuse_remote(name)
        return create_matcher(name, cached_space(self.database, self.home / "spaces", space_id))

    def _tutor(self, version_id: int, matcher: str, space_id: str, reading_ids: Sequence[int]) -> Tutor:
        with self.database.reading() as session:
            script = session.get_one(CourseVersion, version_id).script
            documents = select(Reading.name, Reading.paragraphs).where(Reading.id.in_(reading_ids))
            reading = dict(session.execute(documents.order_by(Reading.id)).all())
        return Tutor(script, self.matcher(matcher, space_id), reading)


def open_installation() -> Installation:
    """Open the installation that `TUTOR_HOME` or `TUTOR_DATABASE_URL` names, or else this user's own.

    Its database is created, or migrated to the current schema, if need be.

    Example:
        >>> from tutor.lab.rating.samples import own_samples
        >>> with open_installation().database.reading() as session:
        ...     session.scalars(own_samples(None)).all()
        []
    """
    database = Database(settings.database_url())
    migrate(database)
    return Installation(database, settings.home())
