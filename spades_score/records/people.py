"""Whom a game counts for."""

from typing import NamedTuple

from msgspec.structs import replace

from spades_score.scoring.game import Game
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import isolated, name_key

PAIRS, PLAYERS = "pairs", "players"


class Who(NamedTuple):
    """A player, a pair, or a named team, which is a pair that has one name."""

    kind: str
    keys: tuple[str, ...]


class Member(NamedTuple):
    name: str
    place: int | None  # A partner's place in the side. None for one who is the whole side.


def members(game: Game) -> list[dict[Who, Member]]:
    """For each side, its players and its pair. No name, or one that is there twice, is nobody."""
    sides = len(game.sides)
    if not game.has_partners:
        solo = _distinct([side.players[0].strip() or side.name for side in game.sides])
        return [{Who(PLAYERS, (key,)): Member(name, None)} if key else {} for key, name in solo]

    seats, teams = _distinct(game.players), _distinct([side.name for side in game.sides])
    found = []
    for side, team in enumerate(teams):
        partners = seats[side::sides]
        each = {
            Who(PLAYERS, (key,)): Member(name, place)
            for place, (key, name) in enumerate(partners)
            if key
        }
        keys, names = zip(*([team] if team[0] else partners), strict=True)
        if all(keys):
            each[Who(PAIRS, tuple(sorted(keys)))] = Member(" & ".join(names), None)
        found.append(each)
    return found


class OneWay(dict[tuple[str, ...], tuple[str, ...]]):
    """Writes each pair as it was first met. For names only: the bids do not follow."""

    def __call__(self, card: Scorecard) -> Scorecard:
        sides = tuple(
            replace(
                side,
                players=self.setdefault(tuple(sorted(map(name_key, side.players))), side.players),
            )
            if all(side.players)
            else side
            for side in card.game.sides
        )
        return card._replace(game=replace(card.game, sides=sides))


def _distinct(names: list[str]) -> list[tuple[str, str]]:
    """Each name's key, empty if another has it too, and its spelling."""
    keys = [name_key(name) for name in names]
    return [
        (key if keys.count(key) == 1 else "", isolated(name.strip()))
        for key, name in zip(keys, names, strict=True)
    ]
