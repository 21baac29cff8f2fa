"""Seating a table, and seating it again for the next game, which has a twin in static/js."""

from collections.abc import Sequence
from itertools import permutations

from msgspec.structs import replace

from spades_score.scoring.game import Game, Side

# For each seat, who moves there. Taken three times, the first for four tries every pairing.
_SWAPS = {4: [[0, 2, 3, 1], [0, 2, 1, 3]], 6: [[0, 1, 2, 4, 5, 3], [0, 1, 2, 5, 3, 4]]}


def seat(players: Sequence[str], sides: int) -> tuple[Side, ...]:
    """The sides that players form, given clockwise."""
    return tuple(Side(tuple(players[side::sides])) for side in range(sides))


def orders(game: Game) -> list[tuple[int, ...]]:
    """Each way to sit clockwise from seat 0, with partners opposite."""
    sides, seats = len(game.sides), sum(game.table)
    ways = ((0, *others) for others in permutations(range(1, seats)))
    return [w for w in ways if all(w[i] % sides == w[i % sides] % sides for i in range(seats))]


def rematch(game: Game) -> Game:
    """A new game at the same table. Whoever sits in them, the chairs keep their order and deal."""
    sides = tuple(Side(side.players, side.name) for side in game.sides)
    return Game(game.rules, sides, dealer=game.dealer_seat, clockwise=game.clockwise)


def winners_stay(game: Game, winner: int | None) -> Game:
    """The losers leave their seats empty. After a draw, everyone stays."""
    again, empty = rematch(game), Side(("",) * game.table[0])
    sides = (side if winner in (i, None) else empty for i, side in enumerate(again.sides))
    return replace(again, sides=tuple(sides))


def swaps(game: Game) -> list[Game]:
    """The other pairings, the usual one first. One that moves only blank names is none."""
    names, again = game.players, rematch(game)
    if not game.has_partners:
        return [again]
    ways = [seat([names[i] for i in way], len(game.sides)) for way in _SWAPS[len(names)]]
    moved = [way for way in dict.fromkeys(ways) if way != seat(names, len(game.sides))]
    return [replace(again, sides=way) for way in moved or ways[:1]]
