"""Bringing a file's games and house rules into a scorebook, all or none.

Every table's save waits for the lock, so the slow work comes first: each game is read, and
compared with what is stored. Only the writing is done under the lock.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace
from sqlalchemy import insert, select

from spades_score import gamefile
from spades_score.records.renaming import Renaming, caught_up
from spades_score.scoring import endings
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard, score
from spades_score.storage import changes, games, nights, saved_rules
from spades_score.storage.models import Scorebook, StoredGame, columns_of, db, renamings

BATCH = 200
TRIES = 3
# Updates go through each game's journal, under the lock. The rest are left for another import.
UPDATE_SECONDS = 1
_NO_SCOREBOOK = 0


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    still_to_update: int = 0
    brought_back: int = 0
    already_here: int = 0
    set_aside: list[str] = field(default_factory=list)  # The names of copies that differ.
    house_rules: int = 0
    unreadable: int = 0


def bring_in(data: bytes, book: Scorebook | None, lock: Callable[[], Scorebook]) -> Outcome:
    """`lock` takes the scorebook's lock and checks the right to write. It may make a scorebook."""
    for _ in range(TRIES):
        contents = gamefile.read_file(data)
        _new_house_rules(book, contents.house_rules)  # To refuse before the slow work.
        plan = _Plan(book.id if book else _NO_SCOREBOOK, contents)
        locked = lock()
        if book and locked.id != book.id:
            raise GameError("this scorebook’s link has just been replaced: ask for the new one")
        if plan.is_current():
            outcome = plan.carry_out(locked.id)
            outcome.house_rules = _add_house_rules(locked, contents.house_rules)
            outcome.unreadable = contents.unreadable
            locked.name = locked.name or contents.name
            return outcome
        db.session.rollback()
    raise GameError("the same games are being imported on another screen: try again")


@dataclass
class _Copies:
    """The games that share an id, by digest. Each has its row's id, or None if it is the file's."""

    live: dict[bytes, int | None] = field(default_factory=dict)
    deleted: dict[bytes, int | None] = field(default_factory=dict)
    # Of the stored one that counts, or else of one that was deleted.
    players: list[str] = field(default_factory=list)
    renamings: list[Renaming] = field(default_factory=list)

    def as_named_here(self, game: Game) -> Game:
        """A file from before a player was renamed still holds the same game."""
        renamed = replace(game, sides=caught_up(game.sides, self.renamings))
        return renamed if renamed.players == self.players else game


class _Differing(NamedTuple):
    row: dict[str, Any]
    name: str
    is_kept: bool  # Whether an earlier import has set it aside.
    follows: int | None  # The stored game that it only adds to.


class _Plan:
    """What to do with each of a file's games. Making one takes no lock and writes nothing."""

    def __init__(self, book_id: int, contents: gamefile.Contents) -> None:
        self._outcome = Outcome()
        self._rows: list[dict[str, Any]] = []
        self._bring_back: list[int] = []
        self._differing: list[_Differing] = []
        self._copies: dict[str, _Copies] = {}
        self._stored = select(StoredGame).filter_by(scorebook_id=book_id, withdrawn=False)
        self._before = self._holdings()
        self._known = {file_id for file_id, _, _ in self._before}
        live = {file_id for file_id, _, deleted in self._before if not deleted}
        games.require_room(book_id, len(contents.ids - live))
        for card in contents.cards:
            game = replace(card.game, id=card.game.id or gamefile.derived_id(card.game))
            copies = self._copies_of(game.id)
            self._decide(_settled(card._replace(game=copies.as_named_here(game))), copies)

    def _holdings(self) -> set[tuple[str, int, bool]]:
        columns = StoredGame.file_id, StoredGame.id, StoredGame.deleted
        return set(db.session.execute(self._stored.with_only_columns(*columns)))

    def _copies_of(self, file_id: str) -> _Copies:
        if file_id not in self._copies:
            copies = self._copies[file_id] = _Copies()
            query = self._stored.filter_by(file_id=file_id).execution_options(yield_per=BATCH)
            for stored in db.session.scalars(query) if file_id in self._known else ():
                if card := games.readable(stored):
                    # Written afresh, as an earlier release knew fewer options.
                    digest = _digest(gamefile.write_game(_settled(card).game).encode())
                    if not copies.live:
                        copies.players = card.game.players
                        copies.renamings = renamings(stored.renames)
                    (copies.deleted if stored.deleted else copies.live)[digest] = stored.id
        return self._copies[file_id]

    def _decide(self, card: Scorecard, copies: _Copies) -> None:
        row = columns_of(card)
        row["document"] = row["document"].encode()  # One emoji would make text four times the size.
        digest = _digest(row["document"])
        if digest in copies.live:
            self._outcome.already_here += 1
        elif copies.live:
            stored_id = next(iter(copies.live.values()))
            # Held, so that a run of copies reads it once.
            stored = self._last = db.session.get(StoredGame, stored_id) if stored_id else None
            follows = stored_id if stored and _follows(stored, card.game) else None
            name = games.name_of(StoredGame(players=row["players"], started=row["started"]))
            self._differing.append(_Differing(row, name, digest in copies.deleted, follows))
            copies.deleted[digest] = None
        elif game_id := copies.deleted.pop(digest, None):
            copies.live[digest] = game_id
            self._bring_back.append(game_id)
        else:
            copies.live[digest] = None
            self._outcome.added += 1
            self._rows.append(row | {"deleted": False})

    def is_current(self) -> bool:
        """False if one of the file's games has come or gone meanwhile, as after a double tap."""
        return not any(file_id in self._copies for file_id, _, _ in self._holdings() ^ self._before)

    def carry_out(self, book_id: int) -> Outcome:
        outcome, deadline = self._outcome, time.monotonic() + UPDATE_SECONDS
        db.session.expire_all()
        for row, name, is_kept, follows in self._differing:
            if follows and time.monotonic() > deadline:
                outcome.still_to_update += 1
            elif not (follows and self._update(follows, gamefile.read_game(row["document"]))):
                outcome.set_aside.append(name)
                self._rows += [] if is_kept else [row | {"deleted": True}]

        outcome.brought_back = len(self._bring_back)
        nights.bring_back(self._bring_back)
        for first in range(0, len(self._rows), BATCH):
            batch = [
                row | {"scorebook_id": book_id, "document": row["document"].decode()}
                for row in self._rows[first : first + BATCH]
            ]
            db.session.connection().execute(insert(StoredGame), batch)
        games.require_room(book_id, more=0)
        return outcome

    def _update(self, stored_id: int, card: Scorecard) -> bool:
        """False if its table has gone another way since the plan was made."""
        stored = db.session.get_one(StoredGame, stored_id)
        if stored.card.game == card.game:
            self._outcome.already_here += 1
        elif _follows(stored, card.game):
            changes.adopt(stored, card)
            self._outcome.updated += 1
        else:
            return False
        return True


def _digest(document: bytes) -> bytes:
    return hashlib.sha256(document).digest()


def _settled(card: Scorecard) -> Scorecard:
    """Starting scores that decide a game make it a result, as they do on the new-game screen."""
    game = card.game
    if game.hands or game.in_play or game.stopped or endings.out_on_starting_sets(game):
        return card
    return score(replace(game, stopped="leader")) if endings.is_decided_at_start(game) else card


def _follows(stored: StoredGame, copy: Game) -> bool:
    card = games.readable(stored)
    return bool(card and _only_adds(card.game, copy) and not _corrected_since(stored, copy))


def _only_adds(old: Game, new: Game) -> bool:
    """Whether `new` is `old` played on: more of a hand, more hands, a last hand or a stop."""
    played, deals = len(old.hands), len(old.deal_numbers)
    so_far = zip(old.hand(played + 1), new.hand(played + 1), strict=False)
    wound_back = replace(
        new,
        hands=new.hands[:played],
        in_play=old.in_play,
        stopped=None,
        last_hand=old.last_hand and new.last_hand,
        deals=old.deals,
        misdeals=new.misdeals[: len(old.misdeals)],
    )
    if len(new.hands) > played:
        wound_back = replace(wound_back, dealer=old.dealer, last_played=old.last_played)
    return (
        wound_back == old
        and new.deal_numbers[:deals] == old.deal_numbers
        and all(_fills_in(*entries) for entries in so_far)
    )


def _fills_in(old: Entry, new: Entry) -> bool:
    return all(not value or value == getattr(new, key) for key, value in asdict(old).items())


def _corrected_since(stored: StoredGame, copy: Game) -> bool:
    """If so, what the copy adds may be just what was taken back here."""
    at = changes.last_corrected(stored)
    return at is not None and (copy.last_played is None or at >= copy.last_played)


def _new_house_rules(book: Scorebook | None, house_rules: list[Rules]) -> list[Rules]:
    saved, limit = saved_rules.house_rules(book).values(), gamefile.MAX_HOUSE_RULES
    new = [rules for rules in dict.fromkeys(house_rules) if rules not in saved]
    if new and len(saved) + len(new) > limit:
        raise GameError(f"a scorebook holds {limit} rule sets: delete some first")
    return new


def _add_house_rules(book: Scorebook, house_rules: list[Rules]) -> int:
    new = _new_house_rules(book, house_rules)
    for rules in reversed(new):
        saved_rules.put_house_rules(book, rules)
    return len(new)
