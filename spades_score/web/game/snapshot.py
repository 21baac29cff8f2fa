"""All that a phone is told about a game. static/js/table/state/types.js gives its shape."""

from typing import Any

from flask import g

from spades_score.scoring.text import isolated
from spades_score.storage import nights
from spades_score.storage.models import StoredGame
from spades_score.web.game.editing import journal
from spades_score.words import rulebook


def snapshot(stored: StoredGame) -> dict[str, Any]:
    night, game = nights.around(stored), stored.card.game
    return {
        "uid": stored.uid,
        "tag": stored.tag,
        "id": game.id,
        "started": game.started,
        "rules_line": f"{isolated(rulebook.title(game.rules))} · {rulebook.goal(game.rules)}",
        "old_name": f"spades-{stored.id}-{game.id}",  # Where the first release kept a hand.
        "ledger": journal(stored).ledger,
        "night": {
            "wins": night.wins,
            "names": night.names,
            "ends": nights.ends(stored),
            "previous": night.previous and pointer(night.previous),
            "latest": night.latest and pointer(night.latest),
        },
    }


def pointer(stored: StoredGame) -> dict[str, str]:
    """Another game of the night, by the same kind of link as this request's."""
    return {"uid": stored.uid, "key": getattr(stored, f"{g.get('role', 'score')}_key")}
