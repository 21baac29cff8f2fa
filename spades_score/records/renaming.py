"""Giving a player another name. A game remembers each, for Undo and for copies from before it."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from spades_score.scoring.game import Side
from spades_score.scoring.text import name_key

Sides = tuple[Side, ...]


class Renaming(msgspec.Struct, frozen=True):
    old: str  # As this game spelt it.
    new: str
    # The same in every game that it touched, and higher for a later one. 0 once it is undone.
    id: int = 0


def spelling(sides: Sides, name: str) -> str | None:
    """How a game spells a player's name, if they played in it."""
    key = name_key(name)
    return next((each for side in sides for each in side.players if name_key(each) == key), None)


def renamed(sides: Sides, old: str, new: str) -> Sides:
    """Two who sit in one game are two people, so neither takes the other's name."""
    key = name_key(old)
    if key != name_key(new) and spelling(sides, new):
        return sides
    return tuple(
        replace(side, players=tuple(new if name_key(p) == key else p for p in side.players))
        for side in sides
    )


def caught_up(sides: Sides, renamings: Iterable[Renaming]) -> Sides:
    for each in renamings:
        sides = renamed(sides, each.old, each.new)
    return sides
