"""Removes what nothing needs any more."""

import shutil
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, exists, select

from tutor.accounts.consent import drop_outdated_reports
from tutor.classroom.installation import Installation
from tutor.grading.regrades.cache import prune_preview_caches
from tutor.storage.automatic_backups import renew_automatic_backups
from tutor.storage.models.base import Base, now
from tutor.storage.models.courses import StoredSpace
from tutor.storage.models.llm import LlmReply
from tutor.storage.models.system import UNFINISHED, Job, Upload

FINISHED_JOBS_KEPT = timedelta(days=30)
REPLIES_KEPT = timedelta(days=30)
LOOSE_UPLOADS_KEPT = timedelta(days=2)


def tidy(installation: Installation) -> None:
    with installation.database.writing() as session:
        finished = Job.status.not_in(UNFINISHED)
        session.execute(delete(Job).where(finished, Job.due_at < now() - FINISHED_JOBS_KEPT))
        offered = Job.result["upload_id"].as_string() == Upload.id
        wanted = exists().where(Job.owner_id == Upload.owner_id, ~finished | offered)
        old = Upload.created_at < now() - LOOSE_UPLOADS_KEPT
        session.execute(delete(Upload).where(old, ~wanted, *_unreferenced(Upload)))
        session.execute(delete(LlmReply).where(LlmReply.created_at < now() - REPLIES_KEPT))
        drop_outdated_reports(session)
    drop_unused_spaces(installation)
    prune_preview_caches()
    renew_automatic_backups(installation.database)


def drop_unused_spaces(installation: Installation) -> None:
    """Drop the spaces that no row points to, and this host's copies of any that are gone."""
    cached = list((installation.home / "spaces").glob("[!.]*"))
    with installation.database.writing() as session:
        session.execute(delete(StoredSpace).where(*_unreferenced(StoredSpace)))
        kept = set(session.scalars(select(StoredSpace.id)))
    for folder in cached:
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def _unreferenced(model: type[Base]) -> list[ColumnElement[bool]]:
    keys = (key for table in Base.metadata.tables.values() for key in table.foreign_keys)
    return [~exists().where(key.parent == key.column) for key in keys if key.column.table is model.__table__]
