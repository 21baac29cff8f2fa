"""Bringing a file's games and house rules into a scorebook, all or none."""

import dataclasses
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict, replace
from sqlalchemy import insert, select

from spades_score import gamefile
from spades_score.records.renaming import caught_up
from spades_score.scoring import endings
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.presets import BEFORE_MENDING
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.storage import games, revisions, saved_rules
from spades_score.storage.models import (
    Scorebook,
    StoredGame,
    columns_of,
    db,
    new_key,
    now,
    renamings,
)

BATCH = 200


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    brought_back: int = 0
    already_here: int = 0
    set_aside: list[StoredGame] = field(default_factory=list)  # Those whose copy differs.
    house_rules: int = 0
    unreadable: int = 0


def bring_in(data: bytes, lock: Callable[[], Scorebook]) -> Outcome:
    """The whole file is read and checked first. `lock` then gives the scorebook to write to."""
    contents = gamefile.read_file(data)
    copies: dict[str, list[dict[str, Any]]] = {}
    for card in contents.cards:
        copies.setdefault(card.game.id, []).append(_row(_settled(card)))
    book = lock()
    book.name = book.name or contents.name
    outcome = Outcome(unreadable=contents.unreadable)
    outcome.house_rules = saved_rules.add_all(book, contents.house_rules)
    known = set(db.session.scalars(select(StoredGame.file_id).filter_by(scorebook_id=book.id)))
    new = [rows.pop(0) for file_id, rows in copies.items() if file_id not in known]
    outcome.added = len(new)
    for first in range(0, len(new), BATCH):
        db.session.execute(insert(StoredGame), [_in(book, r) for r in new[first : first + BATCH]])
    for rows in filter(None, copies.values()):
        _reconcile(book, rows, outcome)
    games.require_room(book.id, more=0)
    return outcome


def _row(card: Scorecard) -> dict[str, Any]:
    """Its document is held as bytes, since one emoji would make text four times the size."""
    row = columns_of(card)
    touched = min(card.game.last_played or row["started"], now())
    return row | {"document": row["document"].encode(), "touched": touched}


def _in(book: Scorebook, row: dict[str, Any]) -> dict[str, Any]:
    return row | {"scorebook_id": book.id, "document": row["document"].decode()}


def _reconcile(book: Scorebook, rows: list[dict[str, Any]], outcome: Outcome) -> None:
    """The file's copies of a game that the scorebook has, as docs/game-file.md lists the cases."""
    query = select(StoredGame).filter_by(scorebook_id=book.id, file_id=rows[0]["file_id"])
    found = db.session.scalars(query.filter_by(withdrawn=False).order_by(StoredGame.deleted)).all()
    held = list(filter(games.readable, found))
    live = next((each for each in held if not each.deleted), None)
    deleted = {_digest(each.card): each.id for each in held if each.deleted}
    for row in rows:
        card = _as_known_here(gamefile.read_game(row["document"]), held[0] if held else None)
        digest = _digest(card)
        if live and digest == _digest(live.card):
            outcome.already_here += 1
        elif live and _follows(live, card.game):
            revisions.save(live, card, new_key(), revisions.IMPORT)
            outcome.updated += 1
        elif live:
            if digest not in deleted:
                deleted[digest] = games.add(book.id, card, deleted=True).id
            outcome.set_aside.append(live)
        elif digest in deleted:
            live = db.session.get_one(StoredGame, deleted.pop(digest))
            live.deleted = False
            games.wake(live)
            outcome.brought_back += 1
        else:
            live = games.add(book.id, card, touched=row["touched"])
            outcome.added += 1


def _as_known_here(card: Scorecard, stored: StoredGame | None) -> Scorecard:
    """A file still holds the same game, though a player was renamed or a preset mended since."""
    if stored is None:
        return card
    rules = stored.card.game.rules
    old_values = BEFORE_MENDING.get(rules.preset)
    if old_values and dataclasses.replace(card.game.rules, **old_values) == rules:
        card = score(replace(card.game, rules=rules))
    game = replace(card.game, sides=caught_up(card.game.sides, renamings(stored.renames)))
    return card._replace(game=game) if game.players == stored.card.game.players else card


def _settled(card: Scorecard) -> Scorecard:
    """Starting scores that decide a game make it a result, as they do on the new-game screen."""
    game = card.game
    if game.hands or game.in_play or card.ending or endings.out_on_starting_sets(game):
        return card
    return score(replace(game, stopped="leader")) if endings.is_decided_at_start(game) else card


def _as_played(game: Game) -> Game:
    """Without what two copies of one game may hold differently: its hands' ids and times."""
    misdeals = tuple(game.misdeals_before)
    game = replace(game, stopped=game.stopped if game.forfeit is None else None)
    return replace(game, deals=(), times=(), misdeals=misdeals, dealer=game.dealer_seat)


def _digest(card: Scorecard) -> bytes:
    return hashlib.sha256(gamefile.write_game(_as_played(_settled(card).game)).encode()).digest()


def _follows(stored: StoredGame, copy: Game) -> bool:
    """After a correction here, what the copy adds may be just what was taken back."""
    if not _only_adds(_as_played(stored.card.game), _as_played(copy)):
        return False
    corrected = revisions.last_corrected(stored)
    return corrected is None or (copy.last_played is not None and corrected < copy.last_played)


def _only_adds(old: Game, new: Game) -> bool:
    """Whether `new` is `old` played on: more of a hand, more hands, a last hand or a stop."""
    played = len(old.hands)
    wound_back = replace(
        new,
        hands=new.hands[:played],
        in_play=old.in_play,
        stopped=None,
        forfeit=None,
        last_hand=old.last_hand and new.last_hand,
        misdeals=(*new.misdeals[:played], old.misdeals[-1]),
    )
    if len(new.hands) > played:
        wound_back = replace(
            wound_back, dealer=old.dealer, last_played=old.last_played, played_on=old.played_on
        )
    so_far = zip(old.hand(played + 1), new.hand(played + 1), strict=False)
    return (
        wound_back == old
        and new.misdeals[played] >= old.misdeals[played]
        and all(_fills_in(*entries) for entries in so_far)
    )


def _fills_in(old: Entry, new: Entry) -> bool:
    return all(not value or value == getattr(new, key) for key, value in asdict(old).items())
