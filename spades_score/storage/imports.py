"""Bringing a file's games and house rules into a scorebook, all or none.

Every table's save waits for the lock, so the slow work comes first: each game is read, compared
with what is stored, and put in a temporary table. Under the lock, one statement copies them in.
"""

import hashlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace
from sqlalchemy import (
    Column,
    Integer,
    MetaData,
    Table,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.schema import CreateTable, DropTable

from spades_score import gamefile
from spades_score.scoring.game import Entry, Game
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorecard import Scorecard
from spades_score.storage import changes, games, saved_rules, scorebooks
from spades_score.storage.models import Scorebook, StoredGame, db

BATCH = 200
TRIES = 3
# Updates go through each game's journal, under the lock. Any past this time are set aside.
UPDATE_SECONDS = 1
_NO_SCOREBOOK = 0

_COLUMNS = [c for c in StoredGame.__table__.columns if c.name not in ("id", "scorebook_id")]
_INCOMING = Table(
    "incoming_game",
    MetaData(),
    Column("place", Integer, primary_key=True, autoincrement=False),
    *(Column(c.name, c.type, default=getattr(c.default, "arg", None)) for c in _COLUMNS),
    prefixes=["TEMPORARY"],
)


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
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
        _stage(plan.rows)
        # SQLite's transaction has begun, and could not wait for its lock if it read anything first.
        scorebooks.lock(_NO_SCOREBOOK)
        locked = lock()
        if book and locked.id != book.id:
            raise GameError("this scorebook’s link has just been replaced: ask for the new one")
        if plan.is_current():
            outcome = plan.carry_out(locked.id)
            outcome.house_rules = _add_house_rules(locked, contents.house_rules)
            outcome.unreadable = contents.unreadable
            return outcome
        db.session.rollback()
    raise GameError("the same games are being imported on another screen: try again")


class _Copies(NamedTuple):
    """The games that share an id. Each has its row's id, or None if it comes in this file."""

    live: dict[bytes, int | None]
    deleted: dict[bytes, int | None]


class _Plan:
    """What to do with each of a file's games. Making one takes no lock and writes nothing."""

    def __init__(self, book_id: int, contents: gamefile.Contents) -> None:
        self.rows: list[dict[str, Any]] = []
        self._outcome = Outcome()
        self._bring_back: list[int] = []
        self._differing: dict[int, str] = {}  # Each one's name, by its place in `rows`.
        self._updates: dict[int, int] = {}  # The stored game that it adds to, likewise.
        self._kept_before: set[int] = set()  # The places of those that are set aside already.
        self._copies: dict[str, _Copies] = {}
        self._stored = select(StoredGame).filter_by(scorebook_id=book_id)
        self._newest = db.session.scalar(self._stored.with_only_columns(func.max(StoredGame.id)))

        query = self._stored.with_only_columns(StoredGame.file_id, StoredGame.deleted)
        known = db.session.execute(query).all()
        self._known = {file_id for file_id, _ in known}
        live = {file_id for file_id, deleted in known if not deleted}
        games.require_room(book_id, len(contents.ids - live))
        for card in contents.cards:
            game = card.game
            self._decide(card._replace(game=replace(game, id=game.id or gamefile.derived_id(game))))

    def _decide(self, card: Scorecard) -> None:
        row = StoredGame()
        row.hold(card)
        digest, (live, deleted) = _digest(row.document), self._copies_of(row.file_id)
        if digest in live:
            self._outcome.already_here += 1
        elif live:
            self._differs(row, digest, _Copies(live, deleted))
        elif game_id := deleted.pop(digest, None):
            live[digest] = game_id
            self._bring_back.append(game_id)
        else:
            live[digest] = None
            self._outcome.added += 1
            self._keep(row, deleted=False)

    def _differs(self, row: StoredGame, digest: bytes, copies: _Copies) -> None:
        place, stored_id = len(self.rows), next(iter(copies.live.values()))
        # Held, so that a run of copies reads it once.
        stored = self._last = db.session.get(StoredGame, stored_id) if stored_id else None
        if stored and (card := games.readable(stored)) and _only_adds(card.game, row.card.game):
            self._updates[place] = stored.id
        if digest in copies.deleted:
            self._kept_before.add(place)
        copies.deleted[digest] = None
        self._differing[place] = games.name_of(row)
        self._keep(row, deleted=True)

    def _keep(self, row: StoredGame, *, deleted: bool) -> None:
        values = {c.name: vars(row)[c.name] for c in _COLUMNS if c.name in vars(row)}
        # As bytes, since one emoji would make the text four times the size.
        values |= {"place": len(self.rows), "deleted": deleted, "document": row.document.encode()}
        self.rows.append(values)

    def _copies_of(self, file_id: str) -> _Copies:
        if file_id not in self._copies:
            copies = self._copies[file_id] = _Copies({}, {})
            query = self._stored.filter_by(file_id=file_id).execution_options(yield_per=BATCH)
            for stored in db.session.scalars(query) if file_id in self._known else ():
                # Written afresh, as an earlier release knew fewer options.
                if card := games.readable(stored):
                    digest = _digest(gamefile.write_game(card.game))
                    (copies.deleted if stored.deleted else copies.live)[digest] = stored.id
        return self._copies[file_id]

    def is_current(self) -> bool:
        """False if one of the file's games has come in meanwhile, as after a double tap."""
        query = self._stored.with_only_columns(StoredGame.id).where(
            StoredGame.id > (self._newest or 0), StoredGame.file_id.in_(select(_INCOMING.c.file_id))
        )
        return db.session.scalar(query.limit(1)) is None

    def carry_out(self, book_id: int) -> Outcome:
        outcome, taken = self._outcome, set(self._update())
        outcome.set_aside += [name for at, name in self._differing.items() if at not in taken]
        outcome.brought_back = len(self._bring_back)
        back = update(StoredGame).where(StoredGame.id.in_(self._bring_back)).values(deleted=False)
        db.session.execute(back, execution_options={"synchronize_session": False})

        names = [column.name for column in _COLUMNS]
        rows = select(literal(book_id), *(_INCOMING.c[name] for name in names))
        rows = rows.where(_INCOMING.c.place.not_in(taken | self._kept_before)).order_by(
            _INCOMING.c.place
        )
        db.session.execute(insert(StoredGame).from_select(["scorebook_id", *names], rows))
        db.session.execute(DropTable(_INCOMING))
        games.require_room(book_id, more=0)
        return outcome

    def _update(self) -> Iterator[int]:
        """Yields the place of each copy that need not be set aside."""
        deadline = time.monotonic() + UPDATE_SECONDS
        db.session.expire_all()
        for place, stored_id in self._updates.items():
            if time.monotonic() > deadline:
                return
            stored = db.session.get_one(StoredGame, stored_id)
            card = gamefile.read_game(self.rows[place]["document"])
            if stored.card.game == card.game:
                self._outcome.already_here += 1
                yield place
            elif _only_adds(stored.card.game, card.game) and not _corrected_since(
                stored, card.game
            ):
                changes.adopt(stored, card)
                self._outcome.updated += 1
                yield place


def _digest(document: str) -> bytes:
    return hashlib.sha256(document.encode()).digest()


def _stage(rows: list[dict[str, Any]]) -> None:
    db.session.execute(DropTable(_INCOMING, if_exists=True))  # SQLite keeps it past a rollback.
    db.session.execute(CreateTable(_INCOMING))
    texts = (row | {"document": row["document"].decode()} for row in rows)
    while batch := list(islice(texts, BATCH)):
        db.session.execute(insert(_INCOMING), batch)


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
    times = [change.at for change in changes.listed(stored) if change.writer != "import"]
    return any(copy.last_played is None or at >= copy.last_played for at in times)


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
