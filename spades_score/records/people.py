"""Whom a game counts for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from spades_score.records.figures import Figures, game_figures, partner_figures
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.text import isolated, name_key

PAIRS, PLAYERS = "pairs", "players"


class Who(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A player, a pair, or a named team, which is a pair that has one name."""

    kind: str
    keys: tuple[str, ...]


class Member(Struct, array_like=True, gc=False):
    """Someone whom a side's result counts for, and how they played."""

    who: Who
    names: tuple[str, ...]  # As this game spells them.
    figures: Figures
    is_partner: bool = False  # One of a side's two players, and not the whole side.

    @property
    def name(self) -> str:
        return " & ".join(isolated(name.strip()) for name in self.names)


def members(card: Scorecard) -> list[list[Member]]:
    """For each side, its players and its pair. No name, or one that is there twice, is nobody."""
    game = card.game
    if not game.has_partners:
        names = _distinct([side.players[0].strip() or side.name for side in game.sides])
        return [
            [_member(PLAYERS, [name], figures)] if name else []
            for name, figures in zip(names, game_figures(card), strict=True)
        ]

    seats, teams = _distinct(game.players), _distinct([side.name for side in game.sides])
    found = []
    for side, figures in enumerate(game_figures(card)):
        partners = seats[side :: len(teams)]
        everyone = [
            _member(PLAYERS, [name], partner_figures(card, side, place), is_partner=True)
            for place, name in enumerate(partners)
            if name
        ]
        names = [teams[side]] if teams[side] else partners
        if all(names):
            everyone.append(_member(PAIRS, names, figures))
        found.append(everyone)
    return found


def _member(kind: str, names: list[str], figures: Figures, *, is_partner: bool = False) -> Member:
    return Member(Who(kind, _keys(names)), tuple(names), figures, is_partner)


def _keys(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(map(name_key, names)))


def _distinct(names: list[str]) -> list[str]:
    """A name that is blank, or that another has too, becomes empty."""
    keys = [name_key(name) for name in names]
    return [
        name if key and keys.count(key) == 1 else "" for name, key in zip(names, keys, strict=True)
    ]


class Spellings(dict[tuple[str, ...], tuple[str, ...]]):
    """Writes each pair as it was first met, so that one page never names it in two ways."""

    def name_of(self, member: Member) -> str:
        return replace(member, names=self.setdefault(member.who.keys, member.names)).name

    def applied_to(self, card: Scorecard) -> Scorecard:
        """The card is then good for its names only, since the bids do not follow them."""
        sides = tuple(
            replace(side, players=self.setdefault(_keys(side.players), side.players))
            if all(side.players)
            else side
            for side in card.game.sides
        )
        return card._replace(game=replace(card.game, sides=sides))
