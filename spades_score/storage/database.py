"""Connecting to SQLite or PostgreSQL."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from alembic.util import CommandError
from filelock import FileLock
from flask import Flask
from sqlalchemy import URL, Connection, Engine, event, false, make_url, update
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from spades_score.settings import SetupError
from spades_score.storage import troubles
from spades_score.storage.models import Setting, db
from spades_score.storage.upgrade import upgrade

WAIT_SECONDS = 4  # For a lock or a connection. Less than a phone waits for its reply.
_MIGRATION_LOCK = 0x5BADE5
_SQLITE_HEADER = 100


def configured_url(data_dir: Path) -> URL:
    try:
        return database_url(data_dir, os.environ.get("DATABASE_URL"))
    except (ArgumentError, ValueError) as error:
        raise SetupError("Set DATABASE_URL like postgresql://user:password@host/name") from error


def database_url(data_dir: Path, url: str | None) -> URL:
    if not url:
        return URL.create("sqlite", database=str(data_dir.resolve() / "spades.db"))
    parsed = make_url(url)
    if parsed.drivername in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if path := sqlite_file(parsed):
        return parsed.set(database=str(path.resolve()))
    if parsed.drivername != "postgresql+psycopg":
        raise ValueError("the database must be SQLite or PostgreSQL")
    return parsed


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def connect(app: Flask, url: URL) -> str:
    """Give the app its database, up to date. Returns the secret key that is kept there."""
    with _opened(app, url):
        path = sqlite_file(url)
        try:
            secret_key = _start_sqlite(db.engine, path) if path else _start_postgresql(db.engine)
            require_writable()
        finally:
            db.engine.dispose()  # The app may be forked next, and no connection can be shared.
        return secret_key


def require_writable() -> None:
    """Tries a write that changes nothing. A database that is only busy will take one soon."""
    try:
        with db.engine.connect() as connection:
            connection.execute(update(Setting).where(false()).values(value=""))
    except DBAPIError as error:
        if troubles.trouble(error) != troubles.LOCKED:
            raise


@contextmanager
def reading(url: URL) -> Iterator[None]:
    """The database as it stands, for a command: never made, migrated or locked."""
    with _opened(Flask(__name__), url):
        if path := sqlite_file(url):
            if not path.is_file():
                raise SetupError(
                    f"There is no database at {path}: give its folder with --data-dir."
                )
            _refuse_emptied(path)
            _configure_sqlite(db.engine, path)
        try:
            yield
        finally:
            db.session.close()
            db.engine.dispose()


@contextmanager
def _opened(app: Flask, url: URL) -> Iterator[None]:
    path = sqlite_file(url)
    options: dict[str, Any] = {"hide_parameters": True}  # Links are parameters.
    if path:
        options["connect_args"] = {"timeout": WAIT_SECONDS}
    else:
        # Nothing may outlast a transaction, after which PgBouncer lends another connection.
        arguments = {"connect_timeout": WAIT_SECONDS, "prepare_threshold": None}
        options |= {"connect_args": arguments, "pool_pre_ping": True, "client_encoding": "utf8"}
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    try:
        db.init_app(app)
        with app.app_context():
            if path:
                event.listen(db.engine, "connect", _read_any_bytes)
            yield
    except ImportError as error:
        raise SetupError('PostgreSQL needs its driver: pip install "psycopg[binary]"') from error
    except CommandError as error:
        raise SetupError("This database is from a newer Spades Score: upgrade.") from error
    except (OSError, DBAPIError) as error:
        raise SetupError(troubles.cannot_open(path, error)) from error


def _read_any_bytes(connection: sqlite3.Connection, _entry: object) -> None:
    """One game's damaged bytes must not fail a migration, or a query for many."""
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")


def _refuse_emptied(path: Path) -> None:
    """SQLite would take it for a new database, and throw its log away."""
    if path.exists() and path.stat().st_size < _SQLITE_HEADER:
        raise SetupError(f"{path} is empty or cut short. {troubles.how_to_recover(path)}")


def _start_postgresql(engine: Engine) -> str:
    @event.listens_for(engine, "begin")
    def limit_the_wait(connection: Connection) -> None:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")

    with engine.begin() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):  # The second keeps whatever bytes it is sent.
            raise SetupError(
                f"The database’s encoding is {encoding}, and it must be UTF8 to hold every name. "
                "Make one with: createdb --encoding UTF8 --locale C --template template0 spades"
            )
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        return upgrade(connection)


def _start_sqlite(engine: Engine, path: Path) -> str:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        _refuse_emptied(path)
        if not path.exists():
            path.touch(mode=0o600)
        try:
            with engine.begin() as connection:
                # Foreign keys are off, as they must be: SQLite alters a table by replacing it.
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                secret_key = upgrade(connection)
        finally:
            engine.dispose()
            if path.stat().st_size < _SQLITE_HEADER:
                path.unlink()  # This start made it, and failed. Left here, it would stop the next.
    _configure_sqlite(engine, path)
    return secret_key


def _configure_sqlite(engine: Engine, path: Path) -> None:
    def file_identity() -> int | None:
        try:
            return path.stat().st_ino
        except OSError:
            return None

    @event.listens_for(engine, "do_connect")
    def never_create_an_empty_database(*_: object) -> None:
        if not path.exists():
            raise sqlite3.OperationalError("the database file is missing")

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, entry: ConnectionPoolEntry) -> None:
        entry.info["file"] = file_identity()
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")

    @event.listens_for(engine, "checkout")
    def never_write_to_a_deleted_file(_: object, entry: ConnectionPoolEntry, __: object) -> None:
        if entry.info["file"] != file_identity():
            raise DisconnectionError
