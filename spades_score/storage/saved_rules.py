"""The house rules saved in a scorebook."""

from datetime import UTC, datetime

from sqlalchemy import select

from spades_score import gamefile
from spades_score.scoring.refusals import GameError
from spades_score.scoring.rules import Rules
from spades_score.storage.models import HouseRules, Scorebook, db


def house_rules(book: Scorebook | None) -> dict[str, Rules]:
    """By id, the last saved first."""
    if book is None:
        return {}
    query = select(HouseRules).filter_by(scorebook_id=book.id).order_by(HouseRules.saved.desc())
    return {row.id: row.rules for row in db.session.scalars(query)}


def put_house_rules(book: Scorebook, rules: Rules, rules_id: str | None = None) -> HouseRules:
    """Add a rule set, or replace the one with this id, in the caller's transaction."""
    row = db.session.get(HouseRules, rules_id) if rules_id else None
    if row is None:
        if len(house_rules(book)) >= gamefile.MAX_HOUSE_RULES:
            raise GameError(f"a scorebook holds {gamefile.MAX_HOUSE_RULES} rule sets: delete one")
        row = HouseRules(scorebook_id=book.id)
    row.document, row.saved = gamefile.write_rules(rules), datetime.now(UTC)
    db.session.add(row)
    db.session.flush()
    return row


def save_house_rules(book: Scorebook, rules: Rules, rules_id: str | None) -> None:
    """Save a rule set, and have it chosen for the next game."""
    book.next_rule_set, book.next_switches = put_house_rules(book, rules, rules_id).id, {}


def delete_house_rules(rules_id: str) -> None:
    db.session.delete(db.session.get_one(HouseRules, rules_id))
