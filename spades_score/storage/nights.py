"""A night is the games played one after another at one table. A link to one opens the rest."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, func, or_, select
from sqlalchemy.orm import defer

from spades_score.scoring.game import Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.storage import games
from spades_score.storage.models import Progress, RetiredKey, StoredGame, db, new_key

HOURS = 12
MAX_GAMES = 100

_OF_NIGHT = (
    select(StoredGame)
    .filter_by(night=bindparam("night"), deleted=False)
    .order_by(StoredGame.place, StoredGame.id)
    .options(defer(StoredGame.document))
)


def ends(stored: StoredGame) -> datetime:
    return stored.night_began + timedelta(hours=HOURS)


def members(stored: StoredGame) -> list[tuple[StoredGame, Progress]]:
    """The night's games in order, without those that are deleted or damaged."""
    found = []
    for each in db.session.scalars(_OF_NIGHT, {"night": stored.night}):
        with suppress(GameError):
            found.append((each, each.progress))
    return found


def start(scorebook_id: int, game: Game, key: str, **columns: Any) -> StoredGame:
    """Begin a game whose id and score key a phone has made. That id is its first revision too."""
    uses_either = or_(
        StoredGame.uid == game.id, StoredGame.score_key == key, StoredGame.watch_key == key
    )
    if db.session.scalar(select(StoredGame.id).where(uses_either)) or is_retired(key):
        raise GameError("this game is in another scorebook, or its link is taken")
    games.require_room(scorebook_id)
    columns = {"uid": game.id, "revision": game.id, "night_began": game.started} | columns
    return games.add(scorebook_id, score(game), score_key=key, **columns)


def rematch(parent: StoredGame, game: Game, key: str, *, is_holder: bool) -> StoredGame:
    """Sent again, or by a second phone with the same seats, it gives the game already begun."""
    at = game.started or parent.started
    place = _next_place(parent, at)
    begun = _rematch_with_id(parent, game.id) or _game_to_join(parent, game, place, at)
    is_tonight = begun.night == parent.night if begun else at < ends(parent)
    if not (is_tonight or is_holder):
        raise GameError(f"a score link leads to rematches for {HOURS} hours: start a new game")
    if begun:
        return begun
    columns = _place_in_the_night(parent, place) if is_tonight else {}
    games.wake(parent)
    return start(parent.scorebook_id, game, key, rematch_of=parent.id, **columns)


def _had_ended(stored: StoredGame, at: datetime) -> bool:
    return stored.over and (stored.progress.last_played or stored.started) <= at


def _next_place(parent: StoredGame, at: datetime) -> int:
    """After this game, and after any that had ended when Rematch was tapped."""
    ended = [stored for stored, _ in members(parent) if _had_ended(stored, at)]
    return 1 + max(stored.place for stored in [parent, *ended])


def _rematch_with_id(parent: StoredGame, uid: str) -> StoredGame | None:
    return db.session.scalar(select(StoredGame).filter_by(uid=uid, rematch_of=parent.id))


def _game_to_join(parent: StoredGame, game: Game, place: int, at: datetime) -> StoredGame | None:
    in_that_place = (StoredGame.night == parent.night) & (StoredGame.place == place)
    on_another_night = (StoredGame.rematch_of == parent.id) & (StoredGame.night != parent.night)
    query = select(StoredGame).where(in_that_place | on_another_night).filter_by(deleted=False)
    for stored in filter(games.readable, db.session.scalars(query.order_by(StoredGame.id)).all()):
        if stored.card.game.sides == game.sides and not _had_ended(stored, at):
            return stored
    return None


def _place_in_the_night(parent: StoredGame, place: int) -> dict[str, Any]:
    count = select(func.count(StoredGame.id)).filter_by(night=parent.night)
    if db.session.execute(count).scalar_one() >= MAX_GAMES:
        raise GameError(f"a night takes {MAX_GAMES} games, deleted ones included: start a new game")
    return {"night": parent.night, "night_began": parent.night_began, "place": place}


def take_back(stored: StoredGame) -> None:
    """A rematch that was a mistake is deleted, and listed nowhere."""
    if stored.rematch_of is None:
        raise GameError("only a rematch can be taken back")
    if stored.card.game.hands or stored.card.game.in_play:
        raise GameError("another phone has begun that game")
    stored.deleted = stored.withdrawn = True
    games.wake(stored)


def replace_link(stored: StoredGame, role: str) -> None:
    """For the whole night, or an earlier game's link would lead to the new one."""
    for each in db.session.scalars(select(StoredGame).filter_by(night=stored.night)).all():
        db.session.add(RetiredKey(key=getattr(each, f"{role}_key"), link_to=each.id))
        setattr(each, f"{role}_key", new_key())
    games.wake(stored)


def is_retired(key: str) -> bool:
    return db.session.get(RetiredKey, key) is not None
