"""Every write to a game makes a revision. The caller holds the scorebook's lock."""

from datetime import UTC, datetime

from flask_sqlalchemy.pagination import Pagination
from sqlalchemy import bindparam, insert, select, update

from spades_score import gamefile
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage import games
from spades_score.storage.models import Revision, StoredGame, db, new_key, now
from spades_score.words import corrections

MAX_CHANGES = 5_000
KEPT = 100  # The listed changes that keep the game as it was.
PAGE = 50
IMPORT = "the import"
GO_BACK = "went back to an earlier sheet"

_BY_ID = select(Revision.version).filter_by(game_id=bindparam("game"), id=bindparam("id"))


def has_had(stored: StoredGame, revision: str) -> bool:
    if revision == stored.revision:
        return True
    return db.session.scalar(_BY_ID, {"game": stored.id, "id": revision}) is not None


def recent(stored: StoredGame) -> list[str]:
    """A page cannot be told which revision its phone has, so it names the likely ones."""
    query = select(Revision.id).filter_by(game_id=stored.id).order_by(Revision.version.desc())
    return [stored.revision, *db.session.scalars(query.limit(20))]


def save(stored: StoredGame, card: Scorecard, revision: str, label: str = "") -> None:
    """A change to one game. It is listed unless it only adds bids and tricks."""
    if games.count_changes(stored) >= MAX_CHANGES:
        raise GameError(f"a game can take {MAX_CHANGES:,} changes: export it, or start another")
    heading, detail = corrections.describe(stored.card.game, card.game)
    if not (stored.is_at_rest and card.ending):  # Or a correction would wake its score link.
        stored.touched = now()
    revise(stored, card, revision, label or heading, detail)
    games.wake(stored)


def revise(
    stored: StoredGame, card: Scorecard, revision: str = "", label: str = "", detail: str = ""
) -> None:
    past = {
        "game_id": stored.id,
        "version": games.count_changes(stored),
        "id": stored.revision,
        "ended": datetime.now(UTC),
        "label": label,
        "detail": detail,
        "document": stored.document if label else None,
    }
    db.session.connection().execute(insert(Revision), past)
    if label:
        _forget_the_oldest(stored)
    stored.hold(card)
    stored.revision = revision or new_key()


def _forget_the_oldest(stored: StoredGame) -> None:
    is_kept = (Revision.game_id == stored.id) & Revision.document.is_not(None)
    oldest = select(Revision.version).where(is_kept).order_by(Revision.version.desc()).offset(KEPT)
    forget = update(Revision).where(is_kept, Revision.version.in_(oldest.correlate(None)))
    db.session.connection().execute(forget.values(document=None))


def listed(stored: StoredGame, page: int) -> Pagination:
    query = select(Revision).filter_by(game_id=stored.id).where(Revision.label != "")
    query = query.order_by(Revision.version.desc())
    return db.paginate(query, page=min(page, MAX_CHANGES), per_page=PAGE, error_out=False)


def latest_change(stored: StoredGame) -> Revision | None:
    query = select(Revision).filter_by(game_id=stored.id).order_by(Revision.version.desc())
    return db.session.scalar(query.limit(1))


def has_been_played(stored: StoredGame) -> bool:
    """Whether the game ever had a hand or a result. Taking either out is a listed change."""
    query = select(Revision.document).filter_by(game_id=stored.id).where(Revision.label != "")
    for document in db.session.scalars(query):
        card = document and gamefile.read_game(document)
        if not card or card.game.hands or card.ending:  # One that is no longer kept may have had.
            return True
    return False


def document_at(stored: StoredGame, version: int) -> str | None:
    query = select(Revision.document).filter_by(game_id=stored.id, version=version)
    return db.session.scalar(query)


def last_corrected(stored: StoredGame) -> datetime | None:
    """When the table last changed anything but by entering bids and tricks."""
    query = select(Revision.ended).filter_by(game_id=stored.id).order_by(Revision.version.desc())
    return db.session.scalar(query.where(Revision.label.not_in(["", IMPORT])).limit(1))
