"""The house rules saved in a scorebook. A write needs the scorebook's lock."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from sqlalchemy import select

from spades_score import gamefile
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.scoring.text import MAX_NAME, name_key
from spades_score.storage.models import HouseRules, Scorebook, StoredGame, db


def house_rules(book: Scorebook | None) -> dict[str, Rules]:
    """By id, the last saved first."""
    if book is None:
        return {}
    query = select(HouseRules).filter_by(scorebook_id=book.id, deleted=False)
    return {
        row.id: row.rules for row in db.session.scalars(query.order_by(HouseRules.saved.desc()))
    }


def find(book: Scorebook | None, rules_id: str | None) -> HouseRules | None:
    """One of a scorebook's rule sets, even if it is deleted."""
    if book is None:
        return None
    return db.session.scalar(select(HouseRules).filter_by(scorebook_id=book.id, id=rules_id))


def of_game(book: Scorebook, game_id: int) -> Rules | None:
    """The rules that one of a scorebook's games has now."""
    stored = db.session.scalar(select(StoredGame).filter_by(scorebook_id=book.id, id=game_id))
    return stored.card.game.rules if stored else None


def put_house_rules(book: Scorebook, rules: Rules, rules_id: str | None = None) -> HouseRules:
    """Add a rule set, or replace the one with this id, which brings a deleted one back."""
    row = find(book, rules_id)
    if row is None or row.deleted:
        _require_room(book)
    rules = _told_apart(book, rules, rules_id)
    row = row or HouseRules(scorebook_id=book.id)
    row.document, row.saved, row.deleted = gamefile.write_rules(rules), datetime.now(UTC), False
    db.session.add(row)
    db.session.flush()
    return row


def names_taken(book: Scorebook, rules_id: str | None) -> set[str]:
    """The keys of every name but that of the set with this id."""
    every_set = house_rules(book) | PRESETS
    return {name_key(each.name) for key, each in every_set.items() if key != rules_id}


def free_name(taken: set[str]) -> str:
    """For rules that were given no name: "Our rules", then "Our rules 2"."""
    names = (f"Our rules {number}" if number > 1 else "Our rules" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: MAX_NAME - 5]} ({number})" for number in range(2, 100))


def _told_apart(book: Scorebook, rules: Rules, rules_id: str | None) -> Rules:
    """A name that another set has gains a number."""
    taken = names_taken(book, rules_id)
    free = (name for name in _numbered(rules.name) if name_key(name) not in taken)
    return replace(rules, name=next(free))


def is_among(rules: Rules, saved: dict[str, Rules]) -> bool:
    """Perhaps under the number that it gained."""
    alike = (each for each in saved.values() if replace(each, name=rules.name) == rules)
    return any(each.name in _numbered(rules.name) for each in alike)


def add_all(book: Scorebook, rule_sets: Iterable[Rules]) -> int:
    """Add those that the scorebook lacks, and say how many."""
    saved = house_rules(book)
    new = [rules for rules in dict.fromkeys(rule_sets) if not is_among(rules, saved)]
    for rules in reversed(new):
        put_house_rules(book, rules)
    return len(new)


def set_deleted(book: Scorebook, row: HouseRules, *, deleted: bool) -> None:
    """A deleted rule set is kept whole, for Undo."""
    if row.deleted and not deleted:
        put_house_rules(book, row.rules, row.id)
    row.deleted = deleted


def _require_room(book: Scorebook) -> None:
    if len(house_rules(book)) >= gamefile.MAX_HOUSE_RULES:
        raise GameError(f"a scorebook holds {gamefile.MAX_HOUSE_RULES} rule sets: delete one")
