"""Renaming a player, or merging two, in all of a scorebook's games. A write needs its lock."""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import tzinfo
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Select, select, update

from spades_score.records.renaming import Renaming, renamed, spelling
from spades_score.scoring.refusals import GameError
from spades_score.scoring.text import isolated, name_key
from spades_score.storage import games, revisions
from spades_score.storage.models import Scorebook, StoredGame, db, new_key, renamings

REMEMBERED = 20  # Renamings in one game.


class Renamed(NamedTuple):
    renaming: Renaming
    games: int


def rename(book: Scorebook, old: str, new: str, zone: tzinfo | None) -> None:
    """A name that another player has makes it a merge, under that player's spelling."""
    if name_key(old) != name_key(new):
        known = {name_key(name): name for name in games.known_players(book)}
        new = known.get(name_key(new), new)
        _require_apart(_games_of(book, old), known.get(name_key(old), old), new, zone)
    number = time.time_ns() // 1000
    for stored, name in _each_spelling(book, old):
        _rename_in(stored, [*renamings(stored.renames), Renaming(name, new, number)])


def became(book: Scorebook, old: str) -> str | None:
    """What a player was last renamed to, if no game has them any more."""
    if db.session.scalar(_games_of(book, old).filter_by(deleted=False).limit(1)):
        return None
    found = [each for each in _renamings(book) if name_key(each.old) == name_key(old)]
    return found[-1].new if found else None


def _renamings(book: Scorebook) -> list[Renaming]:
    """One for each game that it touched. The undone come first, and then the rest by time."""
    query = select(StoredGame.renames).filter_by(scorebook_id=book.id, deleted=False)
    texts = db.session.scalars(query.where(StoredGame.renames != "").order_by(StoredGame.id))
    return sorted((each for text in texts for each in renamings(text)), key=lambda each: each.id)


def latest(book: Scorebook, player: str) -> Renamed | None:
    """The last renaming that gave a player this name, and has not been undone."""
    query = _games_of(book, player).filter_by(deleted=False).where(StoredGame.renames != "")
    texts = db.session.scalars(query.with_only_columns(StoredGame.renames).order_by(StoredGame.id))
    found = [each for text in texts for each in renamings(text) if each.id]
    found = [each for each in found if name_key(each.new) == name_key(player)]
    last = max(found, key=lambda each: each.id, default=None)
    return Renamed(last, Counter(each.id for each in found)[last.id]) if last else None


def undo(book: Scorebook, player: str, number: int, zone: tzinfo | None) -> None:
    """Each game gets its own spelling back, as one more renaming. Only the latest is undone."""
    last = latest(book, player)
    if last is None or last.renaming.id != number:
        if number and any(each.id == number for each in _renamings(book)):
            raise GameError("nothing was undone: there is a later renaming, so undo that first")
        return  # It is undone already.
    old, new = last.renaming.old, last.renaming.new
    if name_key(old) != name_key(new):  # Someone else may have taken the old name since.
        touched = StoredGame.renames.contains(str(number))
        _require_apart(_games_of(book, player).where(touched), new, old, zone)
    for stored, name in _each_spelling(book, player):
        history = renamings(stored.renames)
        if done := next((each for each in history if each.id == number), None):
            kept = [replace(each, id=0) if each is done else each for each in history]
            _rename_in(stored, [*kept, Renaming(name, done.old)])


def _require_apart(query: Select[StoredGame], old: str, new: str, zone: tzinfo | None) -> None:
    query = query.where(games.has_player(new)).filter_by(deleted=False)
    if both := db.session.scalar(query.order_by(StoredGame.started.desc()).limit(1)):
        pair = f"{isolated(old)} and {isolated(new)}"
        raise GameError(f"{pair} cannot be merged, since both sat in {games.name_of(both, zone)}")


def _games_of(book: Scorebook, player: str) -> Select[StoredGame]:
    """Deleted ones too, so that they come back under the right name."""
    return select(StoredGame).filter_by(scorebook_id=book.id).where(games.has_player(player))


def _each_spelling(book: Scorebook, player: str) -> Iterator[tuple[StoredGame, str]]:
    """Their games, one in memory at a time, with how each spells them. Every phone looks again."""
    db.session.execute(update(StoredGame).filter_by(scorebook_id=book.id).values(tag=new_key()))
    ids = db.session.scalars(_games_of(book, player).with_only_columns(StoredGame.id)).all()
    for stored in filter(games.readable, (db.session.get_one(StoredGame, each) for each in ids)):
        if name := spelling(stored.card.game.sides, player):
            yield stored, name


def _rename_in(stored: StoredGame, history: list[Renaming]) -> None:
    game, last = stored.card.game, history[-1]
    sides = renamed(game.sides, last.old, last.new)
    if sides != game.sides:
        revisions.revise(stored, stored.card._replace(game=replace(game, sides=sides)))
        stored.renames = msgspec.json.encode(history[-REMEMBERED:]).decode()
