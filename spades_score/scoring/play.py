"""Seating a table, and seating it again for the next game."""

from collections.abc import Sequence
from itertools import permutations

from spades_score.scoring.game import Game, Side


def seat(players: Sequence[str], sides: int) -> tuple[Side, ...]:
    """The sides that players form, given clockwise."""
    return tuple(Side(tuple(players[side::sides])) for side in range(sides))


def orders(game: Game) -> list[tuple[int, ...]]:
    """Each way to sit clockwise from seat 0, with partners opposite."""
    sides, seats = len(game.sides), sum(game.table)
    ways = ((0, *others) for others in permutations(range(1, seats)))
    return [w for w in ways if all(w[i] % sides == w[i % sides] % sides for i in range(seats))]


def rematch(game: Game, *, swap: bool) -> Game:
    """A new game at the same table. Three swaps go through every pairing of four, and back."""
    if swap and game.has_partners:
        first, second, *others = game.players
        sides = seat([first, *others, second], len(game.sides))
    else:
        sides = tuple(Side(side.players, side.name) for side in game.sides)
    return Game(game.rules, sides, dealer=game.dealer_seat)
