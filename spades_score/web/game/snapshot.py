"""All that a phone is told about a game. static/js/table/state/types.js gives its shape."""

from collections.abc import Callable
from typing import Any

from flask import Response, g, request

from spades_score.scoring.text import isolated
from spades_score.storage import games, nights
from spades_score.storage.models import StoredGame
from spades_score.web.game.editing import journal
from spades_score.web.support import access
from spades_score.words import rulebook


def unless_unchanged(answer: Callable[[StoredGame], Response]) -> Response:
    """A poll for a game that has not changed reads one row."""
    tag = games.tag_by_key(g.role, g.key)
    if tag is not None and request.if_none_match.contains_weak(tag):
        return Response(status=304)
    stored = access.game_to_watch()
    response = answer(stored)
    response.set_etag(stored.tag, weak=True)
    return response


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
