"""Renaming a player, or merging two, in all of a scorebook's games. A write needs its lock.

Only a document's sides are read and written, which is far quicker than scoring it.
"""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Row, Select, bindparam, select, update

from spades_score.records.renaming import Renaming, Sides, renamed, spelling
from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import isolated, name_key
from spades_score.storage import games, scorebooks
from spades_score.storage.models import Scorebook, StoredGame, db, name_columns, new_key, renamings

BATCH = 200
REMEMBERED = 20  # Renamings in one game.

_WRITE = update(StoredGame).where(StoredGame.id == bindparam("game"))
# Given how a game spells the player, its version and its renamings: those with one more, or None.
_Step = Callable[[str, int, list[Renaming]], list[Renaming] | None]


class Renamed(NamedTuple):
    renaming: Renaming
    games: int


def rename(book: Scorebook, old: str, new: str) -> None:
    """A name that another player has makes it a merge, under that player's spelling."""
    if name_key(old) != name_key(new):
        known = {name_key(name): name for name in games.known_players(book)}
        new = known.get(name_key(new), new)
        _require_apart(_games_of(book, old), known.get(name_key(old), old), new)
    number = time.time_ns() // 1000

    def step(name: str, version: int, before: list[Renaming]) -> list[Renaming]:
        return [*before, Renaming(name, new, version, number)]

    _rewrite(book, old, step)


def _require_apart(query: Select[StoredGame], old: str, new: str) -> None:
    query = query.where(games.has_player(new)).filter_by(deleted=False)
    if both := db.session.scalar(query.order_by(StoredGame.started.desc()).limit(1)):
        pair = f"{isolated(old)} and {isolated(new)}"
        raise GameError(f"{pair} cannot be merged, since both sat in {games.name_of(both)}")


def latest(book: Scorebook, player: str) -> Renamed | None:
    """The last renaming that gave a player this name, and has not been undone."""
    query = _games_of(book, player).filter_by(deleted=False).where(StoredGame.renames != "")
    texts = db.session.scalars(query.with_only_columns(StoredGame.renames).order_by(StoredGame.id))
    found = [each for text in texts for each in renamings(text) if each.id]
    found = [each for each in found if name_key(each.new) == name_key(player)]
    last = max(found, key=lambda each: each.id, default=None)
    return Renamed(last, Counter(each.id for each in found)[last.id]) if last else None


def undo(book: Scorebook, player: str, number: int) -> bool:
    """Each game gets its own spelling back, as one more renaming. Only the latest is undone."""
    last = latest(book, player)
    if last is None or last.renaming.id != number:
        return False
    old, new = last.renaming.old, last.renaming.new
    if name_key(old) != name_key(new):  # Someone else may have taken the old name since.
        touched = StoredGame.renames.contains(str(number))
        _require_apart(_games_of(book, player).where(touched), new, old)

    def step(name: str, version: int, before: list[Renaming]) -> list[Renaming] | None:
        done = next((each for each in before if each.id == number), None)
        kept = [replace(each, id=0) if each is done else each for each in before]
        return [*kept, Renaming(name, done.old, version)] if done else None

    _rewrite(book, player, step)
    return True


def _games_of(book: Scorebook, player: str) -> Select[StoredGame]:
    """Deleted ones too, so that they come back under the right name."""
    return select(StoredGame).filter_by(scorebook_id=book.id).where(games.has_player(player))


def _rewrite(book: Scorebook, player: str, step: _Step) -> None:
    """Thousands of games are committed in parts. If that is cut short, doing it again ends it."""
    locked_at = time.monotonic()
    theirs = _games_of(book, player)
    # Their name is in the tally of the games that they sat out, so those phones look again too.
    nights = StoredGame.night.in_(theirs.with_only_columns(StoredGame.night).correlate(None))
    sat_out = update(StoredGame).where(nights, ~games.has_player(player)).values(tag=new_key())
    db.session.connection().execute(sat_out)

    ids = db.session.scalars(theirs.with_only_columns(StoredGame.id).order_by(StoredGame.id)).all()
    read = select(StoredGame.id, StoredGame.version, StoredGame.renames, StoredGame.document)
    read = read.filter_by(scorebook_id=book.id)  # They may be moved between two parts.
    for first in range(0, len(ids), BATCH):
        if first and time.monotonic() > locked_at + scorebooks.LOCK_SECONDS:
            db.session.commit()
            scorebooks.let_others_write()
            scorebooks.lock(book.id)
            locked_at = time.monotonic()
        rows = db.session.execute(read.where(StoredGame.id.in_(ids[first : first + BATCH])))
        if written := list(filter(None, (_rewritten(row, player, step) for row in rows))):
            db.session.connection().execute(_WRITE, written)


def _rewritten(row: Row[int, int, str, str], player: str, step: _Step) -> dict[str, Any] | None:
    """None for a game that stays as it is, as a damaged one does."""
    with suppress(msgspec.DecodeError, KeyError):
        keys = msgspec.json.decode(row.document, type=dict[str, msgspec.Raw])
        sides = msgspec.json.decode(keys["sides"], type=Sides)
        name = spelling(sides, player)
        history = step(name, row.version, renamings(row.renames)) if name else None
        if history and (after := renamed(sides, player, history[-1].new)) != sides:
            return name_columns(after) | {
                "game": row.id,
                "document": msgspec.json.encode(keys | {"sides": after}).decode(),
                "renames": msgspec.json.encode(history[-REMEMBERED:]).decode(),
            }
    return None
