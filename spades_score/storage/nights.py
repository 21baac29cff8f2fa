"""A night is a game and its rematches. A link to one leads on to the rest."""

from datetime import timedelta

from msgspec.structs import replace
from sqlalchemy import select, update

from spades_score.scoring import play
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.storage import games, scorebooks
from spades_score.storage.models import StoredGame, db, new_key, now

HOURS = 12
PAIRINGS = 3


def is_tonight(stored: StoredGame) -> bool:
    return now() - stored.night_began < timedelta(hours=HOURS)


def games_of(stored: StoredGame) -> list[StoredGame]:
    query = select(StoredGame).filter_by(night=stored.night, deleted=False)
    return list(db.session.scalars(query.order_by(StoredGame.id)))


def later_game(stored: StoredGame, night: list[StoredGame]) -> StoredGame | None:
    return next((game for game in reversed(night) if game.id > stored.id), None)


def tally(stored: StoredGame, night: list[StoredGame]) -> list[int]:
    """Each side's wins up to this game, with these partners."""
    winners = [g.card.winner for g in night if g.id <= stored.id and g.lineup == stored.lineup]
    return [winners.count(side) for side in range(len(stored.card.game.sides))]


def rematch(stored: StoredGame, *, swap: bool, holds_scorebook: bool) -> StoredGame:
    """Where the night has got to after this game: its one rematch is begun if there is none."""
    scorebooks.lock(stored.scorebook_id)
    db.session.expire(stored)
    direct = db.session.scalar(select(StoredGame).filter_by(rematch_of=stored.id))
    if direct and direct.deleted:
        direct.rematch_of, direct = None, None
    existing = later_game(stored, games_of(stored)) or direct
    same_night = existing.night == stored.night if existing else is_tonight(stored)
    if not (same_night or holds_scorebook):
        raise GameError(f"a score link leads to rematches for {HOURS} hours: start a new game")
    if existing:
        return existing
    if not stored.over:
        raise GameError("this game has not ended")
    games.require_room(stored.scorebook_id)

    swap = swap and stored.card.game.has_partners
    game = replace(play.rematch(stored.card.game, swap=swap), id=new_key(), started=now())
    new = games.add(stored.scorebook_id, score(game), rematch_of=stored.id)
    if same_night:
        new.night, new.night_began = stored.night, stored.night_began
        new.lineup = (stored.lineup + swap) % PAIRINGS
    games.touch(stored)
    db.session.flush()
    return new


def replace_link(stored: StoredGame, role: str) -> None:
    """For the whole night, or an earlier game's link would lead to the new one."""
    scorebooks.lock(stored.scorebook_id)
    for game_id in db.session.scalars(select(StoredGame.id).filter_by(night=stored.night)).all():
        query = update(StoredGame).filter_by(id=game_id)
        db.session.execute(query.values({games.KEYS[role]: new_key()}))
    db.session.flush()
