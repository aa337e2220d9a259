"""Removes what nothing needs any more."""

import shutil
from datetime import timedelta

from sqlalchemy import delete, exists, select

from tutor.classroom.installation import Installation
from tutor.storage.models.base import Base, now
from tutor.storage.models.courses import StoredSpace
from tutor.storage.models.system import UNFINISHED, Job

FINISHED_JOBS_KEPT = timedelta(days=30)


def drop_unused_spaces(installation: Installation) -> None:
    """Drop the spaces that no row points to, and this host's copies of any that are gone."""
    keys = (key for table in Base.metadata.tables.values() for key in table.foreign_keys)
    uses = [key.parent for key in keys if key.column.table is StoredSpace.__table__]
    cached = list((installation.home / "spaces").glob("[!.]*"))
    with installation.database.writing() as session:
        session.execute(delete(StoredSpace).where(*(~exists().where(use == StoredSpace.id) for use in uses)))
        kept = set(session.scalars(select(StoredSpace.id)))
    for folder in cached:
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def drop_old_jobs(installation: Installation) -> None:
    with installation.database.writing() as session:
        old = Job.due_at < now() - FINISHED_JOBS_KEPT
        session.execute(delete(Job).where(old, Job.status.not_in(UNFINISHED)))
