"""The commands that open the database. One that cannot go on says what to do, in one line."""

import errno
import os
from argparse import Namespace
from urllib.parse import urlsplit

from alembic.util import CommandError
from flask import Flask
from sqlalchemy.exc import ArgumentError, DBAPIError

from spades_score.cli import server
from spades_score.scoring.text import count
from spades_score.storage import database, games, scorebooks
from spades_score.web.factory import create_app


def serve(args: Namespace) -> None:
    try:
        listener = server.listen(args.host, args.port)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = f"stop what is using it, or add --port {args.port + 1}"
            raise SystemExit(f"Port {args.port} is in use: {advice}.") from error
        where = f"{args.host} port {args.port}"
        raise SystemExit(f"Cannot listen on {where}: try another --host or --port.") from error
    with listener:
        server.serve(_open(args), listener)


def backup(args: Namespace) -> None:
    app = _open(args, must_exist=True)
    if not database.sqlite_file(app.config["SQLALCHEMY_DATABASE_URI"]):
        raise SystemExit("backup copies SQLite. For PostgreSQL, use pg_dump.")
    if args.file.exists():
        raise SystemExit(f"{args.file} already exists: name a new file for the copy.")
    with app.app_context():
        try:
            database.back_up(args.file)
        except DBAPIError as error:
            raise SystemExit(f"Cannot write {args.file}: {error.orig}.") from error
    print(f"Copied the database to {args.file}.")


def links(args: Namespace) -> None:
    app = _open(args, must_exist=True)
    origin = server.origins(app, args.port)[:2][-1]
    with app.app_context():
        for book in scorebooks.oldest_first():
            about = [f"begun {book.created:%Y-%m-%d}", count(games.count(book.id), "game")]
            about += games.known_players(book)[:8]
            print(f"{origin}{server.scorebook_path(app, book)}  {', '.join(about)}")


def _public_url() -> str:
    url = os.environ.get("PUBLIC_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or url != f"{parts.scheme}://{parts.netloc}"):
        raise SystemExit("Set PUBLIC_URL to an address with no path: https://spades.example.org")
    return url


def _open(args: Namespace, *, must_exist: bool = False) -> Flask:
    try:
        url = database.database_url(args.data_dir, os.environ.get("DATABASE_URL"))
    except (ArgumentError, ValueError) as error:
        raise SystemExit("Set DATABASE_URL like postgresql://user:password@host/name") from error
    path = database.sqlite_file(url)
    if must_exist and path and not path.is_file():
        raise SystemExit(f"There is no database at {path}: give its folder with --data-dir.")
    try:
        return create_app(url, public_url=_public_url(), host=args.host)
    except ImportError as error:
        raise SystemExit('PostgreSQL needs its driver: pip install "psycopg[binary]"') from error
    except CommandError as error:
        raise SystemExit("This database is from a newer Spades Score: upgrade.") from error
    except (OSError, DBAPIError) as error:
        cause = getattr(error, "strerror", None) or str(getattr(error, "orig", error))
        advice = (
            "choose a folder you can write to with --data-dir" if path else "check DATABASE_URL"
        )
        message = f"Cannot open {path or 'the database'} ({cause.splitlines()[0]}): {advice}."
        raise SystemExit(message) from error
