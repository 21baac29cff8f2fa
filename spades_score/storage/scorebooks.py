"""A scorebook: its name, its keys and its lock."""

from collections.abc import Sequence

from sqlalchemy import Row, bindparam, select, update

from spades_score.storage.models import Scorebook, db

_BY_BOARD = select(Scorebook).where(Scorebook.board_key == bindparam("key"))
_BOARD_STATE = _BY_BOARD.with_only_columns(Scorebook.id, Scorebook.version)


def title(book: Scorebook) -> str:
    return book.name or "Our scorebook"


def create() -> Scorebook:
    """It is kept only if the write that needs it commits."""
    book = Scorebook()
    db.session.add(book)
    db.session.flush()
    return book


def with_keys(keys: Sequence[str]) -> list[Scorebook]:
    """Those that exist, in the order asked for."""
    if not keys:
        return []
    books = db.session.scalars(
        select(Scorebook).where(Scorebook.key.in_(keys)).execution_options(populate_existing=True)
    )
    return sorted(books, key=lambda book: keys.index(book.key))


def by_board(key: str) -> Scorebook | None:
    return db.session.scalar(_BY_BOARD, {"key": key})


def state_by_board(key: str) -> Row[int, int] | None:
    """Its id and version are all that a poll needs, so this goes without a session."""
    with db.engine.connect() as connection:
        return connection.execute(_BOARD_STATE, {"key": key}).first()


def oldest_first(limit: int | None = None) -> list[Scorebook]:
    return list(db.session.scalars(select(Scorebook).order_by(Scorebook.id).limit(limit)))


def lock(scorebook_id: int) -> None:
    """Make every other write to a scorebook and its games wait for this transaction.

    What is read after this stays true until the commit, so a key is checked after it.
    """
    query = update(Scorebook).where(Scorebook.id == scorebook_id)
    query = query.values(version=Scorebook.version + 1)
    db.session.execute(query, execution_options={"synchronize_session": False})
