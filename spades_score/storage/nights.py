"""A night is the games played one after another at one table. A link to one opens the rest."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import or_, select, update

from spades_score import gamefile
from spades_score.scoring.commands import Start, begun
from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.scoring.text import name_key
from spades_score.storage import games
from spades_score.storage.changes import when
from spades_score.storage.models import RetiredKey, StoredGame, db, new_key

HOURS = 12
_TAKEN = "this game is in another scorebook, or its link is taken"


class Night(NamedTuple):
    """The night, as one of its games sees it."""

    wins: list[int]  # For each seat, that person's wins in the games before this one.
    names: list[str]
    previous: StoredGame | None
    latest: StoredGame | None  # If the night has moved on.


def ends(stored: StoredGame) -> datetime:
    return stored.night_began + timedelta(hours=HOURS)


def around(stored: StoredGame) -> Night:
    night = _games_of(stored) if stored.over or stored.rematch_of else [stored]
    wins = Counter[object]()
    names: dict[str, str] = {}
    for each in night:
        game, winner = each.card.game, each.card.winner
        names = {name_key(name): name for name in game.players if name} | names
        if each.id < stored.id and winner is not None:
            wins.update(_people(each)[winner :: len(game.sides)])
    return Night(
        [wins[person] for person in _people(stored)],
        [names[key] for key in sorted(names)],
        next((each for each in night if each.id == stored.rematch_of), None),
        next((each for each in reversed(night) if each.id > stored.id), None),
    )


def _games_of(stored: StoredGame) -> list[StoredGame]:
    query = select(StoredGame).filter_by(night=stored.night, deleted=False)
    return list(filter(games.readable, db.session.scalars(query.order_by(StoredGame.id))))


def _people(stored: StoredGame) -> list[object]:
    """Who sits in each seat. Nameless, they are known by their team, or until seats change."""
    game = stored.card.game
    people: list[object] = []
    for seat, name in enumerate(game.players):
        place, side = divmod(seat, len(game.sides))
        team = name_key(game.sides[side].name)
        people.append(name_key(name) or ((team, place) if team else (stored.lineup, seat)))
    return people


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


def rematch(parent: StoredGame, command: Start, *, holds_scorebook: bool) -> StoredGame:
    """The game after this one. A second rematch with the same seats joins the first."""
    sides = _game_in(command).sides
    query = select(StoredGame).filter_by(scorebook_id=parent.scorebook_id, rematch_of=parent.id)
    children = db.session.scalars(query.order_by(StoredGame.id)).all()
    same = [each for each in children if each.uid == command.id]
    live = [each for each in children if not each.deleted and games.readable(each)]
    same += [each for each in live if each.card.game.sides == sides]
    is_tonight = same[0].night == parent.night if same else when(command) < ends(parent)
    if not (is_tonight or holds_scorebook):
        raise GameError(f"a score link leads to rematches for {HOURS} hours: start a new game")
    if same:
        return same[0]

    columns: dict[str, Any] = {"rematch_of": parent.id}
    if is_tonight:
        seats = [[(side.players, side.name) for side in s] for s in (sides, parent.card.game.sides)]
        lineup = parent.lineup + (seats[0] != seats[1])
        columns |= {"night": parent.night, "night_began": parent.night_began, "lineup": lineup}
    stored = start(parent.scorebook_id, command, **columns)
    if stored.rematch_of != parent.id:  # The id is another game's, which this link does not open.
        raise GameError(_TAKEN)
    _wake(parent)
    return stored


def rematch_named(parent: StoredGame, uid: str) -> StoredGame | None:
    return db.session.scalar(select(StoredGame).filter_by(uid=uid, rematch_of=parent.id))


def take_back(stored: StoredGame) -> None:
    """A rematch that was a mistake goes among the deleted games."""
    if stored.card.game.hands or stored.card.game.in_play:
        raise GameError("another phone has begun that game")
    stored.deleted = True
    _wake(stored)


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
