"""Moving one scorebook's games and saved rules into another. Their links go on working."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, func, select, update
from sqlalchemy.orm import aliased

from spades_score.storage import games, saved_rules
from spades_score.storage.models import HouseRules, Scorebook, StoredGame, db, new_key


class Load(NamedTuple):
    """What a move takes along. What the other scorebook has already stays behind."""

    games: int
    rules_ids: list[str]
    games_there_already: int

    @property
    def is_empty(self) -> bool:
        return not (self.games or self.rules_ids)


def load(source: Scorebook, target: Scorebook) -> Load:
    query = select(func.count(StoredGame.id)).filter_by(deleted=False)
    moving = db.session.scalar(query.where(_not_there_yet(source, target))) or 0
    own, theirs = saved_rules.house_rules(source), saved_rules.house_rules(target)
    rules_ids = [key for key, each in own.items() if not saved_rules.is_among(each, theirs)]
    return Load(moving, rules_ids, games.count(source.id) - moving)


def move(source: Scorebook, target: Scorebook) -> Load:
    """All or nothing. The caller holds both locks. Deleted games go too, still deleted."""
    moved = load(source, target)
    games.require_room(target.id, moved.games)
    for rules_id in moved.rules_ids:
        row = db.session.get_one(HouseRules, rules_id)
        row.scorebook_id, row.deleted = target.id, True  # It arrives as a deleted one returns.
        saved_rules.set_deleted(target, row, deleted=False)
    every_game = update(StoredGame).execution_options(synchronize_session=False)
    db.session.execute(
        every_game.where(_not_there_yet(source, target)).values(scorebook_id=target.id)
    )

    # A game that stays behind must not lead on to one that has moved, nor the other way.
    stays = StoredGame.scorebook_id == source.id
    db.session.execute(every_game.where(stays).values(night=StoredGame.night + new_key()))
    for book, other in (source, target), (target, source):
        parted = StoredGame.rematch_of.in_(select(StoredGame.id).filter_by(scorebook_id=other.id))
        db.session.execute(
            every_game.filter_by(scorebook_id=book.id).where(parted).values(rematch_of=None)
        )
    return moved


def _not_there_yet(source: Scorebook, target: Scorebook) -> ColumnElement[bool]:
    there = aliased(StoredGame)
    ids = select(there.file_id).filter_by(scorebook_id=target.id, deleted=False)
    return and_(StoredGame.scorebook_id == source.id, StoredGame.file_id.not_in(ids))
