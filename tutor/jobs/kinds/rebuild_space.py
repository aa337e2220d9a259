"""Builds a course's space again after its reading or script has changed."""

from collections import Counter

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.authoring.drafts import draft_of
from tutor.classroom.installation import Installation
from tutor.classroom.spaces import cached_space, reading_paragraphs, store_space
from tutor.jobs.tidying import drop_unused_spaces
from tutor.lsa.build import MIN_DOCUMENTS
from tutor.lsa.space import Space
from tutor.progress import Progress
from tutor.storage.models.courses import Reading, StoredCourse
from tutor.storage.models.system import Job

TITLE = "Learning the course's words"
MAX_SHARE_OF_DOCUMENTS_LACKING = 0.01
"""A space is built again once it lacks more documents than this share of its own."""


def run(installation: Installation, job: Job, progress: Progress) -> None:
    while not _rebuild(installation, progress, **job.arguments):
        progress("Starting again with the latest changes", 0)
    drop_unused_spaces(installation)


def _rebuild(
    installation: Installation, progress: Progress, course_id: int, if_outgrown: bool = False
) -> bool:
    """Build and store the space. Return False if the course was edited meanwhile, which outdates it."""
    with installation.database.session() as session:
        course = session.get(StoredCourse, course_id)
        if course is None:
            return True
        reading_ids = _reading_ids(session, course_id)
        reading = reading_paragraphs(session, course_id)
        script = course.published.script if course.published else draft_of(session, course)
        if if_outgrown and course.space_id:
            space = cached_space(installation.database, installation.home / "spaces", course.space_id)
            if not _outgrown(space, reading, script.documents()):
                return True
        space_id = store_space(session, script, reading, progress)
        same_version = update(StoredCourse).filter_by(id=course_id, version_number=course.version_number)
        switched = session.scalar(same_version.values(space_id=space_id).returning(StoredCourse.id))
        if not switched or _reading_ids(session, course_id) != reading_ids:
            return False
        session.commit()
        return True


def _outgrown(space: Space, reading: list[str], items: list[str]) -> bool:
    """Tell whether the space lacks a term of the script, or more than a few of the course's documents."""
    lacking = {*reading, *items}.difference(map(space.passages.__getitem__, range(len(space.passages))))
    uses = Counter(word for item in items for word in set(space.settings.terms(item)))
    return len(lacking) > MAX_SHARE_OF_DOCUMENTS_LACKING * len(space.passages) or any(
        count >= MIN_DOCUMENTS and word not in space.index for word, count in uses.items()
    )


def _reading_ids(session: Session, course_id: int) -> set[int]:
    return set(session.scalars(select(Reading.id).filter_by(course_id=course_id)))
