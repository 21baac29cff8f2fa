"""The rule sets that this browser may use."""

from flask import abort

from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import Rules
from spades_score.storage import saved_rules
from spades_score.web.support import access

NO_SUCH_SET = "This scorebook has no such rule set."


def rule_sets() -> dict[str, Rules]:
    """This browser's saved rules, then the presets, by id."""
    return saved_rules.house_rules(access.current_scorebook()) | PRESETS


def rule_set(rules_id: str) -> Rules:
    return rule_sets().get(rules_id) or abort(404, NO_SUCH_SET)
