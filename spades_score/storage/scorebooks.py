"""A scorebook: its name, its keys and its lock."""

from collections.abc import Sequence

from sqlalchemy import Row, bindparam, insert, select, update

from spades_score.storage import size_limit
from spades_score.storage.models import RetiredKey, Scorebook, StoredGame, db, new_key

_BY_BOARD = select(Scorebook).where(Scorebook.board_key == bindparam("key"))
_BOARD_STATE = _BY_BOARD.with_only_columns(Scorebook.id, Scorebook.version)


def title(book: Scorebook) -> str:
    return book.name or "Our scorebook"


def create(key: str) -> Scorebook:
    """It is kept only if the write that needs it commits."""
    size_limit.require_space(None)
    book = Scorebook(key=key, shared=False)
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
    size_limit.watch_writes()
    query = update(Scorebook).where(Scorebook.id == scorebook_id)
    query = query.values(version=Scorebook.version + 1)
    db.session.execute(query, execution_options={"synchronize_session": False})


def once_opened_by(keys: Sequence[str]) -> set[int | None]:
    """The ids of the scorebooks that these were invites to, until they were replaced."""
    query = select(RetiredKey.invite_to).where(RetiredKey.key.in_(keys))
    return set(db.session.scalars(query)) - {None}


def replace_invite(book: Scorebook, invite: str) -> None:
    """Every other link goes with it, since a member has seen them all. No game is read."""
    db.session.add(RetiredKey(key=book.key, invite_to=book.id))
    book.key, book.board_key = invite, new_key()
    in_book = StoredGame.scorebook_id == book.id
    for key in (StoredGame.score_key, StoredGame.watch_key):
        links = select(key, StoredGame.id).where(in_book)
        db.session.execute(insert(RetiredKey).from_select(["key", "link_to"], links))
    ids = db.session.scalars(select(StoredGame.id).where(in_book))
    if rows := [{"game": each, "score_key": new_key(), "watch_key": new_key()} for each in ids]:
        one_game = (
            update(StoredGame).where(StoredGame.id == bindparam("game")).values(tag=new_key())
        )
        db.session.connection().execute(one_game, rows)


def games_of_nights(book: Scorebook, nights: Sequence[str]) -> list[StoredGame]:
    """Newest first. The query names only the nights, so that their index is the one used."""
    query = select(StoredGame).where(StoredGame.night.in_(nights))
    found = db.session.scalars(query.order_by(StoredGame.started.desc(), StoredGame.id.desc()))
    return [each for each in found if each.scorebook_id == book.id and not each.deleted]
