"""All that a phone is told about a game. static/js/table/state/types.js gives its shape."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import cycle
from typing import Any

from flask import Response, g, request

from spades_score.scoring.game import Game
from spades_score.scoring.rules import Rules
from spades_score.scoring.text import isolated, name_key
from spades_score.storage import games, nights
from spades_score.storage.models import StoredGame
from spades_score.web.game.editing import journal
from spades_score.web.support import access
from spades_score.words import rulebook
from spades_score.words.tonight import Played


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
    game = stored.card.game
    return {
        "uid": stored.uid,
        "tag": stored.tag,
        "id": game.id,
        "started": game.started,
        "rules_line": f"{isolated(rulebook.title(game.rules))} · {rulebook.goal(game.rules)}",
        "old_name": f"spades-{stored.id}-{game.id}",  # Where the first release kept a hand.
        "ledger": journal(stored).ledger,
        "night": night_of(stored),
    }


def night_of(stored: StoredGame) -> dict[str, Any]:
    night, game = nights.around(stored), stored.card.game
    played = [_played(member, game.rules) for member in night.members]
    players = (name for each in reversed(played) for side in each.players for name in side)
    names = {name_key(name): name for name in filter(None, players)}
    return {
        "games": played,
        "wins": _wins_by_seat(game, (each for each in played if each.place < stored.place)),
        "names": [names[key] for key in sorted(names)],
        "ends": nights.ends(stored),
        "previous": night.previous and pointer(night.previous),
        "latest": night.latest and pointer(night.latest),
    }


def _played(member: nights.Member, rules: Rules) -> Played:
    stored, sides, progress = member
    return Played(
        names=Game(rules, sides).side_names,
        players=[side.players for side in sides],
        totals=progress.totals,
        winner=progress.winner,
        version=stored.version,
        place=stored.place,
        hands=progress.hands,
        is_over=stored.over,
        is_dated=progress.is_dated,
        **pointer(stored),
    )


def _wins_by_seat(game: Game, earlier: Iterable[Played]) -> list[int]:
    """Only the second release's pages read this. A blank seat has its side's wins."""
    wins = Counter[str]()
    for each in earlier:
        if each.winner is not None and not each.is_dated:
            wins.update(set(map(name_key, [each.names[each.winner], *each.players[each.winner]])))
    seats = zip(game.players, cycle(game.side_names))
    return [wins[name_key(name or side)] for name, side in seats]


def pointer(stored: StoredGame) -> dict[str, str]:
    """Another game of the night, by the same kind of link as this request's."""
    return {"uid": stored.uid, "key": getattr(stored, f"{g.get('role', 'score')}_key")}
