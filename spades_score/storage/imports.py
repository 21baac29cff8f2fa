"""Bringing a file's games and house rules into a scorebook, all or none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import insert, select

from spades_score import gamefile
from spades_score.storage import games, revisions, saved_rules, size_limit
from spades_score.storage.comparing import Plan, Row, Verdict, plan_for, row_of, settled
from spades_score.storage.models import Scorebook, StoredGame, db, new_key

BATCH = 200
MAX_NAMED = 100


class Outcome(NamedTuple):
    games: Counter[Verdict]
    set_aside: list[StoredGame]  # The first of the games whose copy differs.
    house_rules: int
    unreadable: int


def bring_in(data: bytes, book: Scorebook | None, lock: Callable[[], Scorebook]) -> Outcome:
    """The file is read, checked and compared first, so that tables wait only for the writing.

    `lock` locks the scorebook, or makes one. A game that changed meanwhile is compared again.
    """
    size_limit.require_space(book)  # Its games are inserted in bulk, which no flush would see.
    contents = gamefile.read_file(data)
    copies: dict[str, list[Row]] = defaultdict(list)
    for card in contents.cards:
        copies[card.game.id].append(row_of(settled(card)))
    before = _tags(book)
    plans = {
        file_id: plan_for(rows, games.copies(book.id, file_id) if book and before[file_id] else [])
        for file_id, rows in copies.items()
    }
    db.session.expire_all()

    book = lock()
    after = _tags(book)
    for file_id, rows in copies.items():
        if after[file_id] != before[file_id]:
            plans[file_id] = plan_for(rows, games.copies(book.id, file_id))
    book.name = book.name or contents.name
    house_rules = saved_rules.add_all(book, contents.house_rules)
    _write(book, plans.values())
    games.require_room(book.id, more=0)
    differing = [file_id for file_id, plan in plans.items() if Verdict.SET_ASIDE in plan.verdicts]
    return Outcome(
        Counter(verdict for plan in plans.values() for verdict in plan.verdicts),
        [games.copies(book.id, file_id)[0] for file_id in differing[:MAX_NAMED]],
        house_rules,
        contents.unreadable,
    )


def _tags(book: Scorebook | None) -> dict[str, set[str]]:
    """For each id, its games' tags, which every write to them changes."""
    tags = defaultdict(set)
    query = select(StoredGame.file_id, StoredGame.tag).filter_by(scorebook_id=book and book.id)
    for file_id, tag in db.session.execute(query):
        tags[file_id].add(tag)
    return tags


def _write(book: Scorebook, plans: Collection[Plan]) -> None:
    new = [row for plan in plans for row in plan.to_add]
    for first in range(0, len(new), BATCH):
        batch = [
            row | {"scorebook_id": book.id, "document": row["document"].decode()}
            for row in new[first : first + BATCH]
        ]
        db.session.execute(insert(StoredGame), batch)
    for plan in plans:
        for game_id, is_deleted in plan.is_deleted.items():
            stored = db.session.get_one(StoredGame, game_id)
            stored.deleted = is_deleted
            games.wake(stored)
        for row in plan.to_save:
            stored = games.copies(book.id, row["file_id"])[0]
            revisions.save(stored, gamefile.read_game(row["document"]), new_key(), revisions.IMPORT)
