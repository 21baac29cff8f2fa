"""Copying the SQLite database. A file under the copy's name is always whole."""

import os
import sqlite3
import tempfile
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from spades_score.settings import SetupError
from spades_score.storage import database
from spades_score.storage.models import db
from spades_score.storage.troubles import DAMAGED, LOCKED, trouble


def run(args: Namespace) -> int:
    url, target = database.configured_url(args.data_dir), args.file
    if not database.sqlite_file(url):
        raise SetupError("backup copies SQLite. For PostgreSQL, use pg_dump.")
    with database.reading(url):
        try:
            _back_up(target)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            if isinstance(error, DBAPIError) and trouble(error) in (LOCKED, DAMAGED):
                raise
            cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
            raise SetupError(f"Cannot write {target} ({cause}): no copy was made.") from error
    print(f"Copied the database to {target}.")
    return 0


def _back_up(target: Path) -> None:
    _require_new(target)
    # Only its owner can read such a file.
    handle, name = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
    aside = Path(name).resolve()
    try:
        with os.fdopen(handle, "wb") as file, db.engine.connect() as connection:
            connection.exec_driver_sql("SELECT count(*) FROM scorebook").scalar()  # It is ours.
            # Copying the file of a live database would miss what is still in its log.
            connection.exec_driver_sql("VACUUM INTO ?", (str(aside),))
            os.fsync(file)
        with closing(sqlite3.connect(aside)) as copy:
            [(verdict,)] = copy.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError("the copy fails its check, so the database may be damaged")
        _require_new(target)
        aside.rename(target)
    finally:
        aside.unlink(missing_ok=True)


def _require_new(target: Path) -> None:
    if target.exists():
        raise SetupError(f"{target} already exists: name a new file for the copy.")
