"""A night is the games played one after another at one table. A link to one opens the rest."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, func, or_, select, update
from sqlalchemy.orm import defer

from spades_score import gamefile
from spades_score.records.renaming import Sides, caught_up
from spades_score.scoring.commands import Start, begun
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.storage import games
from spades_score.storage.changes import when
from spades_score.storage.models import (
    Progress,
    RetiredKey,
    StoredGame,
    db,
    new_key,
    progress_of,
    renamings,
)

HOURS = 12
MAX_GAMES = 100
_TAKEN = "this game is in another scorebook, or its link is taken"
_FULL = f"a night takes {MAX_GAMES} games, deleted ones included: start a new game"


class Member(NamedTuple):
    """A game of a night, with its document left unread."""

    stored: StoredGame
    sides: Sides
    progress: Progress

    def had_ended(self, at: datetime) -> bool:
        return self.stored.over and (self.progress.last_played or self.stored.started) <= at


class Night(NamedTuple):
    """The night, as one of its games sees it."""

    members: list[Member]  # In order, without the deleted ones.
    previous: StoredGame | None
    latest: StoredGame | None  # If the night has moved on.


def ends(stored: StoredGame) -> datetime:
    return stored.night_began + timedelta(hours=HOURS)


def around(stored: StoredGame) -> Night:
    """A first game that is still in play stands alone, so its saves read no other."""
    others = (StoredGame.night == stored.night) & (StoredGame.id != stored.id)
    found = _members(others & ~StoredGame.deleted) if stored.over or stored.place else []
    own = Member(stored, stored.card.game.sides, progress_of(stored.card))
    members = sorted([*found, own], key=lambda each: (each.stored.place, each.stored.id))
    liveliest = (each.stored for each in sorted(members, key=_liveliness, reverse=True))
    latest = next(filter(games.readable, liveliest))
    previous = next((each.stored for each in found if each.stored.id == stored.rematch_of), None)
    return Night(members, previous, None if latest is stored else latest)


def _members(which: ColumnElement[bool]) -> list[Member]:
    query = select(StoredGame).where(which, StoredGame.progress != "").order_by(StoredGame.id)
    decode = msgspec.json.decode
    return [
        Member(each, decode(each.sides, type=Sides), decode(each.progress, type=Progress))
        for each in db.session.scalars(query.options(defer(StoredGame.document)))
    ]


def _liveliness(member: Member) -> tuple[int, bool, float]:
    """Of two games in one place, the one being played. Of two alike, the first is kept."""
    played = member.progress.last_played
    return member.stored.place, member.progress.is_begun, played.timestamp() if played else 0


def start(scorebook_id: int, command: Start, **columns: Any) -> StoredGame:
    """Begin a game that a phone has named. Sent again, it is the game that it began."""
    stored = db.session.scalar(select(StoredGame).filter_by(uid=command.id))
    if stored and (stored.scorebook_id == scorebook_id or stored.score_key == command.key):
        return stored
    uses_key = or_(StoredGame.score_key == command.key, StoredGame.watch_key == command.key)
    is_taken = db.session.scalar(select(StoredGame.id).where(uses_key))
    if stored or is_taken or is_retired(command.key):
        raise GameError(_TAKEN)
    games.require_room(scorebook_id)
    card = score(begun(replace(_game_in(command), id=new_key()), when(command)))
    stored = games.add(scorebook_id, card, uid=command.id, score_key=command.key, **columns)
    stored.night_began = columns.get("night_began", when(command))
    db.session.flush()
    return stored


def _game_in(command: Start) -> Game:
    document = msgspec.json.encode({"format": gamefile.FORMAT} | command.game)
    return gamefile.read_game(document).game


def _in_todays_names(parent: StoredGame, command: Start) -> Start:
    """A phone with no signal has not heard that a player whom it seats again was renamed."""
    history, seated = renamings(parent.renames), set(parent.card.game.players)
    sides = _game_in(command).sides if history else ()
    pairs = zip(sides, caught_up(sides, history), strict=True)
    named = tuple(new if seated.issuperset(new.players) else old for old, new in pairs)
    if named == sides:
        return command
    return replace(command, game=command.game | {"sides": msgspec.to_builtins(named)})


def rematch(parent: StoredGame, command: Start, *, holds_scorebook: bool) -> StoredGame:
    """The game after this one, and after any that had ended by the tap.

    A second rematch for that place, with the same seats, joins the first.
    """
    sent, command = command, _in_todays_names(parent, command)
    at, sides = when(command), _game_in(command).sides
    members = _members((StoredGame.night == parent.night) | (StoredGame.rematch_of == parent.id))
    ended = [m.stored for m in members if m.had_ended(at) and m.stored.night == parent.night]
    place = 1 + max(each.place for each in [parent, *ended])
    alike = (m.stored for m in members if m.sides == sides and not m.had_ended(at))
    open_to_join = (each for each in alike if each.place == place or each.night != parent.night)
    same = rematch_named(parent, command.id) or next(
        (each for each in open_to_join if not each.deleted and games.readable(each)), None
    )
    is_tonight = same.night == parent.night if same else at < ends(parent)
    if not (is_tonight or holds_scorebook):
        raise GameError(f"a score link leads to rematches for {HOURS} hours: start a new game")
    if same:
        return same

    columns: dict[str, Any] = {"rematch_of": parent.id}
    if command is not sent:  # For that phone's next rematch, and for Undo of the renaming.
        earlier = [replace(each, version=0) for each in renamings(parent.renames)]
        columns["renames"] = msgspec.json.encode(earlier).decode()
    if is_tonight:
        count = select(func.count(StoredGame.id)).filter_by(night=parent.night)
        if db.session.execute(count).scalar_one() >= MAX_GAMES:
            raise GameError(_FULL)
        columns |= {"night": parent.night, "night_began": parent.night_began, "place": place}
    stored = start(parent.scorebook_id, command, **columns)
    if stored.rematch_of != parent.id:  # The id is another game's, which this link does not open.
        raise GameError(_TAKEN)
    parent.hold(parent.card)  # It may have no `progress` yet.
    _wake(parent)
    return stored


def rematch_named(parent: StoredGame, uid: str) -> StoredGame | None:
    return db.session.scalar(select(StoredGame).filter_by(uid=uid, rematch_of=parent.id))


def take_back(stored: StoredGame) -> None:
    """A rematch that was a mistake is deleted, and listed nowhere."""
    if stored.card.game.hands or stored.card.game.in_play:
        raise GameError("another phone has begun that game")
    stored.deleted = stored.withdrawn = True
    _wake(stored)


def revive(score_key: str) -> None:
    """Bring back a rematch that was taken back, if this is one. The caller holds the lock."""
    stored = games.by_key("score", score_key)
    if stored and stored.withdrawn:
        games.set_deleted(stored, deleted=False)


def bring_back(ids: list[int]) -> None:
    """Deleted games, many at once. Every phone on their nights looks again."""
    every_game = update(StoredGame).execution_options(synchronize_session=False)
    theirs = select(StoredGame.night).where(StoredGame.id.in_(ids)).correlate(None)
    db.session.execute(every_game.where(StoredGame.night.in_(theirs)).values(tag=new_key()))
    back = every_game.where(StoredGame.id.in_(ids))
    db.session.execute(back.values(deleted=False, withdrawn=False))


def _wake(stored: StoredGame) -> None:
    """Have every phone on the night look again."""
    db.session.execute(update(StoredGame).filter_by(night=stored.night).values(tag=new_key()))


def replace_link(stored: StoredGame, role: str) -> None:
    """For the whole night, or an earlier game's link would lead to the new one."""
    for each in db.session.scalars(select(StoredGame).filter_by(night=stored.night)).all():
        db.session.add(RetiredKey(key=getattr(each, f"{role}_key")))
        setattr(each, f"{role}_key", new_key())


def is_retired(key: str) -> bool:
    return db.session.get(RetiredKey, key) is not None
