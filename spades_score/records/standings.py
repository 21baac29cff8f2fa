"""The ranked table: who has won what, over finished games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from spades_score.records.people import PAIRS, PLAYERS, Who, members
from spades_score.scoring.scorecard import Scorecard, comeback


@dataclass
class Results:
    name: str
    played: int = 0
    won: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0  # Those of the best other side.

    def add(self, card: Scorecard, side: int) -> None:
        totals = card.totals
        self.played += 1
        self.won += card.winner == side
        self.lost += card.winner not in (side, None)
        self.points_for += totals.pop(side)
        self.points_against += max(totals)

    @property
    def drawn(self) -> int:
        return self.played - self.won - self.lost

    @property
    def order(self) -> tuple[int, int, int]:
        """Most wins, then fewest losses, then the best margin of points."""
        return -self.won, self.lost, self.points_against - self.points_for


class Feat(NamedTuple):
    points: int = 0
    by: str = ""


class Standings:
    """Give it finished games, oldest first: a feat stays with who did it first."""

    def __init__(self, cards: Iterable[Scorecard]) -> None:
        self.games = 0
        self.has_more_sides = False
        self.of: dict[Who, Results] = {}
        self.best_hand = self.biggest_comeback = Feat()
        for card in cards:
            self.games += 1
            self.has_more_sides |= len(card.now) > 2
            for side, everyone in enumerate(members(card.game)):
                for who, member in everyone.items():
                    self.of.setdefault(who, Results(member.name)).add(card, side)
                if everyone:
                    self._add_feats(card, side)

    @property
    def kinds(self) -> list[str]:
        """Those of the two tables that have a row."""
        return [kind for kind in (PAIRS, PLAYERS) if any(who.kind == kind for who in self.of)]

    def ranked(self, kind: str) -> list[tuple[int, Who, Results]]:
        """Those who are level share a rank."""
        rows = sorted((each.order, who) for who, each in self.of.items() if who.kind == kind)
        ranks: dict[tuple[int, int, int], int] = {}
        return [
            (ranks.setdefault(order, place), who, self.of[who])
            for place, (order, who) in enumerate(rows, 1)
        ]

    def lines(self, kind: str) -> int:
        """About how many a table takes on paper, where a long name wraps."""
        return sum(1 + len(each.name) // 25 for who, each in self.of.items() if who.kind == kind)

    def _add_feats(self, card: Scorecard, side: int) -> None:
        best = max(row[side].points for row in card.rows)
        if best > self.best_hand.points:
            self.best_hand = Feat(best, card.game.side_names[side])
        if side == card.winner and (behind := comeback(card)) > self.biggest_comeback.points:
            self.biggest_comeback = Feat(behind, card.game.side_names[side])
