"""A scorebook's games: starting, finding, listing and deleting them."""

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from typing import Any

from flask_sqlalchemy.pagination import Pagination
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Select, bindparam, func, select, update

from spades_score import gamefile
from spades_score.records.periods import Period
from spades_score.records.recap import Recap
from spades_score.scoring import play
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.scoring.text import isolated, listed, name_key
from spades_score.storage import scorebooks
from spades_score.storage.models import (
    RetiredKey,
    Revision,
    Scorebook,
    StoredGame,
    db,
    new_key,
    now,
    read_recap,
)

PAGE = 20
MAX_IN_PLAY = 100
KEYS = {"score": StoredGame.score_key, "watch": StoredGame.watch_key}

# Built once: these are most of what a busy server asks.
_BY_KEY = {role: select(StoredGame).where(key == bindparam("key")) for role, key in KEYS.items()}
_OWNER = _BY_KEY["score"].with_only_columns(StoredGame.scorebook_id)
_TAG = {role: query.with_only_columns(StoredGame.tag) for role, query in _BY_KEY.items()}
_CHANGES = select(func.count()).where(Revision.game_id == bindparam("game"))
_WAKE = update(StoredGame).where(StoredGame.night == bindparam("which"))


def by_key(role: str, key: str) -> StoredGame | None:
    return db.session.scalar(_BY_KEY[role], {"key": key})


def by_retired_key(key: str) -> StoredGame | None:
    query = select(StoredGame).join(RetiredKey, RetiredKey.link_to == StoredGame.id)
    return db.session.scalar(query.where(RetiredKey.key == key))


def copies(scorebook_id: int, file_id: str) -> list[StoredGame]:
    """The one that counts comes first. Asked to sort them, SQLite would read every game."""
    query = select(StoredGame).filter_by(scorebook_id=scorebook_id, file_id=file_id)
    return sorted(db.session.scalars(query), key=lambda stored: stored.deleted)


def by_id(scorebook_id: int, file_id: str) -> StoredGame | None:
    """The copy that counts, or else a deleted one."""
    return next(iter(copies(scorebook_id, file_id)), None)


def lock(score_key: str) -> None:
    """Take its scorebook's lock, and the next one's if the game was moved during the wait."""
    locked = None
    while (owner := db.session.scalar(_OWNER, {"key": score_key})) and owner != locked:
        scorebooks.lock(locked := owner)


def tag_by_key(role: str, key: str) -> str | None:
    """All that a poll needs, so it goes without a session."""
    with db.engine.connect() as connection:
        return connection.scalar(_TAG[role], {"key": key})


def readable(stored: StoredGame) -> Scorecard | None:
    """None for a damaged document, which must not take the other games down with it."""
    try:
        return stored.card
    except GameError:
        return None


def name_of(stored: StoredGame, zone: tzinfo | None = UTC) -> str:
    """What to call a game, even a damaged one."""
    players = [isolated(name) for name in stored.players.split("\n") if name]
    start = stored.started.astimezone(UTC if _is_dated(stored) else zone)
    day = f"{start.day} {start:%b %Y}"
    return f"the game of {day} with {listed(players)}" if players else f"the game of {day}"


def _in(scorebook_id: int, *, deleted: bool = False) -> Select[StoredGame]:
    query = select(StoredGame).filter_by(scorebook_id=scorebook_id, deleted=deleted)
    return query.filter_by(withdrawn=False) if deleted else query


def has_player(name: str) -> ColumnElement[bool]:
    return StoredGame.player_keys.contains(f"\n{name_key(name)}\n", autoescape=True)


def _newest_first(query: Select[StoredGame]) -> Select[StoredGame]:
    return query.order_by(StoredGame.started.desc(), StoredGame.id.desc())


def count(scorebook_id: int, *, deleted: bool = False) -> int:
    query = _in(scorebook_id, deleted=deleted).with_only_columns(func.count(StoredGame.id))
    return db.session.scalar(query) or 0


def count_changes(stored: StoredGame) -> int:
    return db.session.connection().execute(_CHANGES, {"game": stored.id}).scalar_one()


def require_room(scorebook_id: int, more: int = 1) -> None:
    if count(scorebook_id) + more > gamefile.MAX_GAMES:
        raise GameError(f"a scorebook holds {gamefile.MAX_GAMES:,} games: delete some first")


def add(scorebook_id: int, card: Scorecard, **columns: Any) -> StoredGame:
    """Add a game in the caller's transaction."""
    stored = StoredGame(scorebook_id=scorebook_id, **columns)
    stored.hold(card)
    db.session.add(stored)
    db.session.flush()
    return stored


def start(book: Scorebook, game: Game) -> StoredGame:
    """The same form sent twice has the same id, and opens the game that it began."""
    scorebooks.lock(book.id)
    stored = by_id(book.id, game.id)
    if stored is None or stored.deleted or count_changes(stored):
        require_room(book.id)
        game = replace(game, id=new_key() if stored else game.id)
        stored = add(book.id, score(play.begun(game, now())))
    return stored


def last(book: Scorebook, *, over: bool) -> StoredGame | None:
    """The newest that can be read, or that can be played on."""
    query = _newest_first(_in(book.id).filter_by(over=over)).execution_options(yield_per=1)
    with db.session.scalars(query) as found:
        return next((s for s in found if readable(s) and (over or not _is_dated(s))), None)


def page(book: Scorebook, number: int, player: str, *, deleted: bool) -> Pagination:
    """Games in progress, then finished ones, each newest first. Past the end is the last page."""
    query = _in(book.id, deleted=deleted)
    query = query.where(has_player(player)) if player else query
    query = _newest_first(query.order_by(StoredGame.over))
    found = db.paginate(query, page=number, per_page=PAGE, error_out=False)
    if found.page > found.pages > 0:
        return db.paginate(query, page=found.pages, per_page=PAGE, error_out=False)
    return found


def _oldest_first(book: Scorebook) -> Select[StoredGame]:
    query = _in(book.id).order_by(StoredGame.started, StoredGame.id)
    return query.execution_options(yield_per=200)


def every_card(
    book: Scorebook, unreadable: list[StoredGame], *only: ColumnElement[bool]
) -> Iterator[Scorecard]:
    """Oldest first, a few in memory at a time. Those that cannot be read go to `unreadable`."""
    with db.session.scalars(_oldest_first(book).where(*only)) as found:
        for stored in found:
            if card := readable(stored):
                yield card
            else:
                unreadable.append(stored)


def recaps(book: Scorebook, **columns: Any) -> tuple[list[Recap], list[StoredGame]]:
    """Oldest first, and then the games that have none because they are damaged."""
    found, damaged = [], []
    query = _oldest_first(book).filter_by(**columns)
    for game_id, text in db.session.execute(
        query.with_only_columns(StoredGame.id, StoredGame.recap)
    ):
        try:
            found.append(read_recap(text))
        except GameError:
            damaged.append(db.session.get_one(StoredGame, game_id))
    return found, damaged


def in_play(book: Scorebook, *, since: datetime) -> list[StoredGame]:
    """The unfinished games that were begun or written to lately, oldest first."""
    query = _newest_first(_in(book.id).filter_by(over=False).where(StoredGame.touched >= since))
    return [s for s in db.session.scalars(query.limit(MAX_IN_PLAY)) if not _is_dated(s)][::-1]


def _is_dated(stored: StoredGame) -> bool:
    """A result from paper with a date is never in play, even if it is reopened."""
    try:
        return read_recap(stored.recap).played_on is not None
    except GameError:
        return False


def results_tag(book: Scorebook, night: Period) -> str:
    """It changes with the night and with any finished game, and reads none of them."""
    query = _in(book.id).filter_by(over=True).with_only_columns(StoredGame.revision)
    revisions = sorted(db.session.scalars(query))
    return hashlib.sha256(f"{night} {revisions}".encode()).hexdigest()[:16]


def known_players(book: Scorebook) -> list[str]:
    """Each player once, as first spelt, in alphabetical order."""
    query = _in(book.id).with_only_columns(StoredGame.players).group_by(StoredGame.players)
    first_seen = func.min(StoredGame.started).desc(), func.min(StoredGame.id).desc()
    tables = db.session.scalars(query.order_by(*first_seen))
    names = {name_key(name): name for table in tables for name in table.split("\n") if name}
    return [names[key] for key in sorted(names)]


def known_teams(book: Scorebook) -> list[str]:
    """Each team name once, as first spelt, in alphabetical order."""
    names: dict[str, str] = {}
    found, _ = recaps(book)
    for game in found:
        for side in game.sides:
            names.setdefault(name_key(side.name), side.name.strip())
    return [names[key] for key in sorted(names) if key]


def set_deleted(stored: StoredGame, *, deleted: bool) -> bool:
    """A deleted game is kept whole. The caller holds the lock.

    A game counts once: brought back, it changes places with any other copy. True if it did.
    """
    others = []
    if stored.deleted and not deleted:
        others = [each for each in copies(stored.scorebook_id, stored.file_id) if not each.deleted]
        require_room(stored.scorebook_id, 1 - len(others))
    for other in others:
        other.deleted = True
        wake(other)
    stored.deleted, stored.withdrawn = deleted, stored.withdrawn and deleted
    wake(stored)
    db.session.flush()
    return bool(others)


def wake(stored: StoredGame) -> None:
    """Have every phone on a game's night look again."""
    stored.tag = new_key()
    db.session.connection().execute(_WAKE, {"which": stored.night, "tag": stored.tag})
