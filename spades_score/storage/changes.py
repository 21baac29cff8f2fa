"""Every write to a game: whole or not at all, once only, and open to undo."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm.exc import StaleDataError

from spades_score import gamefile
from spades_score.scoring import play
from spades_score.scoring.game import Game, Hand, bids_of
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.storage.models import Change, StoredGame, db, now
from spades_score.words import corrections

MAX_CHANGES = 5_000
UNDO_DEPTH = 50
RACES = 5  # How often a write that lost a race looks at the game again.


class ConflictError(GameError):
    """The game is no longer as the writer saw it."""


class ChangeKind(StrEnum):
    BIDS = "bids"
    TRICKS = "tricks"
    EDIT = "edit"
    DELETION = "deletion"
    MISDEAL = "misdeal"
    UNDO = "undo"
    REDO = "redo"


_PLAIN_ENTRY = (ChangeKind.BIDS, ChangeKind.TRICKS)  # Every other kind is a correction.


class Write(NamedTuple):
    """What a phone sends with a change: an id for it, and the version that it saw."""

    client_id: str
    version: int


class Step(NamedTuple):
    game: Game
    kind: ChangeKind
    label: str  # A noun phrase, to follow "Took back".
    takes_back: Change | None = None


class Edit(NamedTuple):
    label: str
    apply: Callable[[Game], Game]
    kind: ChangeKind = ChangeKind.EDIT


def edit(stored: StoredGame, write: Write, change: Edit) -> None:
    def steps() -> list[Step]:
        _require_current(stored, write)
        game = change.apply(stored.card.game)
        # A misdeal is recorded even if no bid was saved: the pads hold taps to throw in.
        is_idle = game == stored.card.game and change.kind is not ChangeKind.MISDEAL
        return [] if is_idle else [Step(game, change.kind, change.label)]

    _commit(stored, write, steps)


def enter(stored: StoredGame, write: Write, number: int, hand: Hand) -> None:
    """Save a hand's bids, and its tricks if it has them.

    An old version is no conflict here unless this very hand is recorded differently, or its
    number may now mean another deal. So the same hand from two phones lands once.
    """

    def steps() -> list[Step]:
        game = stored.card.game
        if number < game.next_number:
            if not _agrees(hand, game.hand(number)):
                raise ConflictError(f"hand {number} is already recorded differently")
            return []
        if number > game.next_number:
            raise ConflictError(f"the game has gone back to hand {game.next_number}")
        if stored.over:
            raise ConflictError("the game has ended")
        if write.version != stored.version and _deals_have_shifted(stored, write.version):
            raise ConflictError("a hand has just been deleted or thrown in: check the sheet")

        todo, saved = [], bids_of(game.hand(number))
        if bids_of(hand) != saved:
            if any(saved) and write.version != stored.version:
                raise ConflictError(f"other bids are already saved for hand {number}")
            game = play.with_bids(game, hand)
            if any(saved):
                todo.append(Step(game, ChangeKind.EDIT, f"the change to hand {number}’s bids"))
            else:
                todo.append(Step(game, ChangeKind.BIDS, f"hand {number}’s bids"))
        if hand[0].tricks:
            game = play.with_tricks(game, hand, now())
            todo.append(Step(game, ChangeKind.TRICKS, f"hand {number}’s tricks"))
        return todo

    _commit(stored, write, steps)


def undo(stored: StoredGame, write: Write) -> None:
    def steps() -> list[Step]:
        _require_current(stored, write)
        if stored.undo_to is None:
            raise GameError("there is nothing to undo")
        return [
            _take_back(db.session.get_one(Change, (stored.id, stored.undo_to)), ChangeKind.UNDO)
        ]

    _commit(stored, write, steps)


def redo(stored: StoredGame, write: Write) -> None:
    def steps() -> list[Step]:
        _require_current(stored, write)
        change = latest(stored)
        if change is None or change.kind != ChangeKind.UNDO:
            raise GameError("there is nothing to redo")
        return [_take_back(change, ChangeKind.REDO)]

    _commit(stored, write, steps)


def latest(stored: StoredGame) -> Change | None:
    return db.session.get(Change, (stored.id, stored.version))


def corrections_to(stored: StoredGame) -> list[Change]:
    """Every change but the plain entry of bids and tricks, newest first."""
    query = select(Change).filter_by(game_id=stored.id).order_by(Change.version.desc())
    return list(db.session.scalars(query.where(Change.kind.not_in(_PLAIN_ENTRY))))


def _agrees(entered: Hand, recorded: Hand) -> bool:
    return bids_of(entered) == bids_of(recorded) and all(
        not mine.tricks or mine.tricks == theirs.tricks
        for mine, theirs in zip(entered, recorded, strict=True)
    )


def _deals_have_shifted(stored: StoredGame, since: int) -> bool:
    shifts = Change.kind.in_([ChangeKind.DELETION, ChangeKind.MISDEAL, ChangeKind.REDO])
    query = select(Change.version).filter_by(game_id=stored.id)
    return db.session.scalar(query.where(Change.version > since, shifts)) is not None


def _require_current(stored: StoredGame, write: Write) -> None:
    if write.version != stored.version:
        raise ConflictError(
            "the game has just changed, so nothing was saved: check it, and try again"
        )


def _take_back(change: Change, kind: ChangeKind) -> Step:
    if change.previous is None:
        raise GameError(f"undo reaches back {UNDO_DEPTH} changes: tap a hand to correct it")
    return Step(gamefile.read_game(change.previous).game, kind, change.label, change)


def _commit(stored: StoredGame, write: Write, steps: Callable[[], list[Step]]) -> None:
    for _ in range(RACES):
        if write.version != stored.version and _has_landed(stored, write):
            return
        try:
            for index, step in enumerate(steps()):
                _append(stored, step, None if index else write.client_id)
            db.session.commit()
        except (StaleDataError, IntegrityError):
            db.session.rollback()
        except GameError:
            db.session.rollback()
            raise
        else:
            return
    raise ConflictError("too many phones are writing at once: try again")


def _has_landed(stored: StoredGame, write: Write) -> bool:
    query = select(Change.version).filter_by(game_id=stored.id, client_id=write.client_id)
    return db.session.scalar(query) is not None


def _append(stored: StoredGame, step: Step, client_id: str | None) -> None:
    if stored.version >= MAX_CHANGES:
        raise GameError(f"a game can take {MAX_CHANGES:,} changes: export it, or start another")
    card = score(step.game)
    is_entry = step.kind in _PLAIN_ENTRY
    change = Change(
        game_id=stored.id,
        version=stored.version + 1,
        client_id=client_id,
        kind=step.kind,
        label=step.label,
        detail="" if is_entry else "\n".join(corrections.describe(stored.card.game, step.game)),
        previous=stored.document,
        previous_undo_to=stored.undo_to,
    )
    stored.hold(card)
    stored.version = change.version
    stored.undo_to = step.takes_back.previous_undo_to if step.takes_back else change.version
    # The game's row goes first: its version check settles a race before anything else is written.
    db.session.flush()
    db.session.add(change)
    db.session.info["latest"] = change  # Held, so that showing it needs no second query.
    if change.version > UNDO_DEPTH:
        old = Change.version <= change.version - UNDO_DEPTH, Change.previous.is_not(None)
        db.session.execute(
            update(Change).filter_by(game_id=stored.id).where(*old).values(previous=None)
        )
