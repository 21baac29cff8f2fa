"""The limit on the database's size, which keeps a passing stranger from filling a server's disk.

Past it, no scorebook is made, and a new one takes no writes. The home scorebook always does.
"""

from datetime import timedelta

from flask import current_app
from sqlalchemy import event, func, select, text
from sqlalchemy.orm import Session

from spades_score.storage.models import HouseRules, Scorebook, StoredGame, db, now

NEW_FOR = timedelta(days=30)

_BYTES = {
    "sqlite": text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"),
    "postgresql": text("SELECT pg_database_size(current_database())"),
}


class DatabaseFullError(Exception):
    """The message names the limit."""


def require_space(book: Scorebook | None) -> None:
    """None is a scorebook that is about to be made."""
    if not (book and _is_established(book)) and _is_past_the_limit():
        limit = current_app.config["MAX_DATABASE_MB"]
        raise DatabaseFullError(
            f"This server’s database has reached its limit of {limit:,} MB (MAX_DATABASE_MB), "
            f"so a scorebook under {NEW_FOR.days} days old cannot save. "
            "Tell whoever runs the server."
        )


def watch_writes() -> None:
    """Check each row that this request goes on to write."""
    if _is_past_the_limit():
        event.listen(db.session(), "before_flush", _check_rows)


def _check_rows(session: Session, *_: object) -> None:
    """A browser locks all of its scorebooks, so only the rows say which one it writes to."""
    for row in [*session.new, *session.dirty]:
        if isinstance(row, StoredGame | HouseRules):
            require_space(session.get(Scorebook, row.scorebook_id))
        elif isinstance(row, Scorebook):
            require_space(row)


def _is_past_the_limit() -> bool:
    size = db.session.execute(_BYTES[db.engine.name]).scalar_one()
    return bool(size > current_app.config["MAX_DATABASE_MB"] * 2**20)


def _is_established(book: Scorebook) -> bool:
    """The home scorebook is the first."""
    is_old = now() - book.created >= NEW_FOR
    return is_old or book.id == db.session.scalar(select(func.min(Scorebook.id)))
