"""Tells trouble with the disk or the database, which passes or which an operator can mend, from a bug."""

import errno
import sqlite3

from sqlalchemy import exc

DISK_FULL = "The server's disk is full, so nothing was saved. Once there is room, try again."
BUSY = "The database is busy or locked by another program, so nothing was saved. Try again in a moment."
UNREACHABLE = "The database cannot be reached. Try again in a moment."
UNWRITABLE = "The database cannot be written. Check that its disk has room and that its folder is writable."
DAMAGED = "The database file is damaged, or is not a database. Bring back a backup with `tutor restore`."

_SQLITE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
# By SQLSTATE, or by its first two characters, which name a class of errors.
_POSTGRES = {
    "53100": DISK_FULL,
    "55P03": BUSY,
    "25006": UNWRITABLE,
    "40": BUSY,
    "53": BUSY,
    "08": UNREACHABLE,
    "57": UNREACHABLE,
}


def explain_outage(error: BaseException) -> str | None:
    """Return a message that any user may see, or None if the error is not an outage."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(cause, OSError):
        return DISK_FULL if cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if isinstance(cause, exc.TimeoutError):
        return BUSY
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)  # The low byte is the primary code.
    if state := getattr(cause, "sqlstate", None):
        return _POSTGRES.get(state) or _POSTGRES.get(state[:2])
    # A lost connection has no SQLSTATE. The class goes by its name, since the driver may not be installed.
    return UNREACHABLE if type(cause).__name__ in ("OperationalError", "ConnectionTimeout") else None
