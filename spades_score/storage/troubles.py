"""Naming what is wrong with a database, and what to do about it."""

import errno
from pathlib import Path

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

# Each of these follows "The database".
LOCKED = "is locked by another program"
DAMAGED = "is damaged"
READ_ONLY = "is read-only"
FULL = "cannot write: its disk may be full"

# By how SQLite's and PostgreSQL's error codes begin.
_TROUBLES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): LOCKED,
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"): DAMAGED,
    ("SQLITE_READONLY", "25006", "42501"): READ_ONLY,
    ("SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT_READ", "58030"): "is on a disk that is failing",
    ("SQLITE_FULL", "SQLITE_IOERR", "53100"): FULL,
}


def trouble(error: OSError | SQLAlchemyError) -> str:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return FULL
    cause = getattr(error, "orig", None)
    if str(cause).startswith("no such table"):
        return DAMAGED  # SQLite's file has been emptied or replaced.
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    found = (words for codes, words in _TROUBLES.items() if code.startswith(codes))
    return next(found, "cannot be reached")


def cannot_open(path: Path | None, error: OSError | DBAPIError) -> str:
    """`path` is SQLite's file, and None for PostgreSQL."""
    found, name = trouble(error), path or "The database"
    cause = str(getattr(error, "strerror", None) or getattr(error, "orig", error)).splitlines()[0]
    if path and found == DAMAGED:
        return f"{path} is damaged ({cause}). {how_to_recover(path)}"
    if found == LOCKED:
        return f"{name} {LOCKED}: close that program, and try again."
    if found == FULL:
        return f"{name} {FULL}. Free some space, and try again."
    if found == READ_ONLY:
        what = "its folder and every file there" if path else f"it ({cause})"
        return f"{name} {READ_ONLY}, so nothing could be saved: let this user write to {what}."
    advice = "choose a folder you can write to with --data-dir" if path else "check DATABASE_URL"
    return f"Cannot open {path or 'the database'} ({cause}): {advice}."


def how_to_recover(path: Path) -> str:
    return (
        "Move it and its -wal and -shm files to another folder. "
        f"Then copy a backup here as {path.name} to restore it, or run the server to start afresh."
    )
