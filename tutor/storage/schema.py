"""Brings a database to the current schema."""

import logging

from tutor.storage.automatic_backups import KEPT_DAYS, back_up_before_upgrade
from tutor.storage.database import Database
from tutor.storage.revisions import changing_schema, known_revisions, refuse_newer, revision_of, upgrade

log = logging.getLogger(__name__)


def migrate(database: Database) -> None:
    """Make the schema, or back the database up and upgrade it."""
    latest = known_revisions()[-1]
    with database.connect() as connection:
        if revision_of(connection) == latest:
            return
    with changing_schema(database) as connection:
        revision = revision_of(connection)  # Another process may have got here first.
        refuse_newer(revision, database)
        if revision and revision != latest:
            backup = back_up_before_upgrade(database, revision)
            log.warning(
                "Upgrading the database. Its earlier state is saved for %d days as %s", KEPT_DAYS, backup
            )
        upgrade(connection)
