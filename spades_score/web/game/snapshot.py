"""All that a phone is told about a game. static/js/game/types.js gives its shape."""

from typing import Any

import msgspec
from flask import g
from msgspec.structs import asdict

from spades_score.storage import nights
from spades_score.storage.models import StoredGame
from spades_score.words import rulebook


def snapshot(stored: StoredGame) -> dict[str, Any]:
    night = nights.members(stored)
    previous = (each.uid for each, _ in night if each.id == stored.rematch_of)
    return _pointer(stored) | {
        "tag": stored.tag,
        "revision": stored.revision,
        "changed": stored.touched,
        "game": msgspec.to_builtins(stored.card.game),
        "title": rulebook.title(stored.card.game.rules),
        "night": {
            "games": [
                asdict(progress) | _pointer(each) | {"place": each.place, "is_over": each.over}
                for each, progress in night
            ],
            "ends": nights.ends(stored),
            "previous": next(previous, None),
        },
    }


def _pointer(stored: StoredGame) -> dict[str, Any]:
    """By the same kind of link as this request's."""
    return {"uid": stored.uid, "key": getattr(stored, f"{g.get('role', 'score')}_key")}
