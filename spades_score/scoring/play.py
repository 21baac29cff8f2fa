"""Seating a table, and starting its clock."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import permutations

from msgspec.structs import replace

from spades_score.scoring.game import Game, Side
from spades_score.scoring.rules import Rules


def seat(players: Sequence[str], sides: int) -> tuple[Side, ...]:
    """The sides that players form, given clockwise."""
    return tuple(Side(tuple(players[side::sides])) for side in range(sides))


def orders(game: Game) -> list[tuple[int, ...]]:
    """Each way to sit clockwise from seat 0, with partners opposite."""
    sides, seats = len(game.sides), sum(game.table)
    ways = ((0, *others) for others in permutations(range(1, seats)))
    return [w for w in ways if all(w[i] % sides == w[i % sides] % sides for i in range(seats))]


def last_dealer(game: Game) -> int | None:
    """The seat that the deal passes on from. None before hand 1, and once bids show a new deal."""
    if not game.hands or any(entry.bids for entry in game.in_play):
        return None
    return game.bidding_order[-2]


def begun(game: Game, at: datetime) -> Game:
    minutes = game.rules.minutes
    return replace(game, started=at, ends_at=at + timedelta(minutes=minutes) if minutes else None)


def under_rules(game: Game, rules: Rules, now: datetime) -> Game:
    """A new clock counts from now, and another time limit moves the end by the difference."""
    was, minutes = game.rules.minutes, rules.minutes
    if minutes == was:
        return replace(game, rules=rules)
    start = game.ends_at - timedelta(minutes=was) if game.ends_at and was else now
    ends_at = start + timedelta(minutes=minutes) if minutes else None
    is_longer = game.ends_at and (ends_at is None or ends_at > game.ends_at)
    last_hand = None if is_longer else game.last_hand
    return replace(game, rules=rules, ends_at=ends_at, last_hand=last_hand)
