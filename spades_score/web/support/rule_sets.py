"""The rule sets that this browser may use."""

import re

from flask import abort

from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import Rules
from spades_score.storage import saved_rules
from spades_score.storage.models import StoredGame
from spades_score.web.support.access import holding

NO_SUCH_SET = "This scorebook has no such rule set."


def rule_sets() -> dict[str, Rules]:
    """This browser's saved rules, then the presets, by id."""
    return saved_rules.house_rules(holding.current_scorebook()) | PRESETS


def rules_id_of(stored: StoredGame) -> str:
    """A game's own rules have an id too, so they can be read, copied and played by again."""
    return f"game-{stored.id}"


def rules_of_game(rules_id: str) -> Rules | None:
    found = re.fullmatch(r"game-([0-9]{1,9})", rules_id)
    book = holding.current_scorebook() if found else None
    return saved_rules.of_game(book, int(found[1])) if book and found else None


def rule_set(rules_id: str) -> Rules:
    return rule_sets().get(rules_id) or rules_of_game(rules_id) or abort(404, NO_SUCH_SET)
