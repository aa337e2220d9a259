"""Removes what nothing needs any more."""

import shutil
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.orm import Session

from tutor.accounts.consent import drop_outdated_reports
from tutor.classroom.installation import Installation
from tutor.grading.regrades.cache import prune_preview_caches
from tutor.storage.automatic_backups import renew_automatic_backups
from tutor.storage.database import insert_if_absent
from tutor.storage.models.base import Base, now
from tutor.storage.models.courses import StoredSpace
from tutor.storage.models.llm import LlmReply
from tutor.storage.models.system import UNFINISHED, Job, Setting, Upload

FINISHED_JOBS_KEPT = timedelta(days=30)
REPLIES_KEPT = timedelta(days=30)
LOOSE_UPLOADS_KEPT = timedelta(days=2)
UNUSED_SPACES_KEPT = timedelta(hours=1)
"""A request or a job that read a course just before its rebuild still needs the old space."""
_UNUSED_SINCE = "space-unused-since:"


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
    """Drop the spaces that no row has pointed to for a while, and this host's copies of any that are gone."""
    cached = list((installation.home / "spaces").glob("[!.]*"))
    with installation.database.writing() as session:
        expired = StoredSpace.id.in_(_long_unused_spaces(session))
        session.execute(delete(StoredSpace).where(expired, *_unreferenced(StoredSpace)))
        kept = set(session.scalars(select(StoredSpace.id)))
    for folder in cached:
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def _long_unused_spaces(session: Session) -> list[str]:
    """Note when each space was first found unused, and return those whose time is up."""
    unused = session.scalars(
        select(StoredSpace.id).where(*_unreferenced(StoredSpace)).order_by(StoredSpace.id)
    )
    keys = [_UNUSED_SINCE + space_id for space_id in unused]
    for key in keys:
        insert_if_absent(session, Setting, key=key, value=now().isoformat())
    notes = session.execute(select(Setting.key, Setting.value).where(Setting.key.in_(keys))).all()
    expired = [key for key, since in notes if datetime.fromisoformat(since) < now() - UNUSED_SPACES_KEPT]
    spent = Setting.key.not_in(keys) | Setting.key.in_(expired)
    session.execute(delete(Setting).where(Setting.key.startswith(_UNUSED_SINCE), spent))
    return [key.removeprefix(_UNUSED_SINCE) for key in expired]


def _unreferenced(model: type[Base]) -> list[ColumnElement[bool]]:
    keys = (key for table in Base.metadata.tables.values() for key in table.foreign_keys)
    return [~exists().where(key.parent == key.column) for key in keys if key.column.table is model.__table__]
