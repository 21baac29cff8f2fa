"""A night is the games played one after another at one table. A link to one opens the rest."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta, Struct
from sqlalchemy import bindparam, func, or_, select, update
from sqlalchemy.orm import defer

from spades_score.scoring.game import Bid, Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.storage import games, revisions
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


class SoFar(Struct):
    """How far a phone has played a rematch that the server has yet to hear of."""

    first_bids: list[tuple[Bid, ...]] | None = None  # Those of its first finished hand, by side.
    ended: Annotated[datetime, Meta(tz=True)] | None = None


def rematch(
    parent: StoredGame, game: Game, key: str, so_far: SoFar, *, is_holder: bool
) -> StoredGame:
    """Sent again, or by a second phone for the same game, it gives the game already begun.

    The 12 hours count to the tap on Rematch, so that a night played offline is never refused for
    arriving late. The server has only the phone's word for that time.
    """
    at = game.started or parent.started
    place = _next_place(parent, at)
    begun = _rematch_with_id(parent, game.id)
    is_tonight = begun.night == parent.night if begun else at < ends(parent)
    if not (is_tonight or is_holder):
        raise GameError(f"a score link leads to rematches for {HOURS} hours: start a new game")
    rivals = _rivals(parent, place, is_tonight=is_tonight)
    if begun := begun or next((r for r in rivals if _is_same_game(r, game, so_far, at)), None):
        return begun
    columns = _place_in_the_night(parent, place) if is_tonight else {}
    if is_tonight and so_far.ended:  # Games that were begun after this one ended come after it.
        later = (StoredGame.place >= place) & (StoredGame.started >= so_far.ended)
        move_on = update(StoredGame).filter_by(night=parent.night).where(later)
        db.session.execute(move_on.values(place=StoredGame.place + 1))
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


def _rivals(parent: StoredGame, place: int, *, is_tonight: bool) -> list[StoredGame]:
    """The games that other phones have begun where this rematch would go."""
    query = select(StoredGame).filter_by(deleted=False).order_by(StoredGame.id)
    if is_tonight:
        query = query.filter_by(night=parent.night, place=place)
    else:
        query = query.filter_by(rematch_of=parent.id).where(StoredGame.night != parent.night)
    return list(filter(games.readable, db.session.scalars(query).all()))


def _is_same_game(rival: StoredGame, game: Game, so_far: SoFar, at: datetime) -> bool:
    """Where there is any sign that they are two games, both are kept."""
    theirs = rival.card.game
    if theirs.sides != game.sides or _had_ended(rival, at):
        return False
    if so_far.ended and so_far.ended <= rival.started:
        return False
    if so_far.first_bids is None or not theirs.hands:
        return True
    return so_far.first_bids == [entry.bids for entry in theirs.hands[0]]


def _place_in_the_night(parent: StoredGame, place: int) -> dict[str, Any]:
    count = select(func.count(StoredGame.id)).filter_by(night=parent.night)
    if db.session.execute(count).scalar_one() >= MAX_GAMES:
        raise GameError(f"a night takes {MAX_GAMES} games, deleted ones included: start a new game")
    return {"night": parent.night, "night_began": parent.night_began, "place": place}


def take_back(stored: StoredGame) -> None:
    """A rematch that was a mistake is deleted. It is listed nowhere, unless it was ever played."""
    if stored.rematch_of is None:
        raise GameError("only a rematch can be taken back")
    if stored.card.game.hands or stored.card.game.in_play or stored.over:
        raise GameError("another phone has begun that game")
    stored.deleted, stored.withdrawn = True, not revisions.has_been_played(stored)
    games.wake(stored)


def replace_link(stored: StoredGame, role: str) -> None:
    """For the whole night, or an earlier game's link would lead to the new one."""
    for each in db.session.scalars(select(StoredGame).filter_by(night=stored.night)).all():
        db.session.add(RetiredKey(key=getattr(each, f"{role}_key"), link_to=each.id))
        setattr(each, f"{role}_key", new_key())
    games.wake(stored)


def is_retired(key: str) -> bool:
    return db.session.get(RetiredKey, key) is not None
