"""One game in figures."""

from dataclasses import dataclass, field

from spades_score.scoring.game import NIL, Bid, Entry
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import LineKind, Standing


@dataclass
class Rate:
    """A rate that keeps its count: "7 of 9"."""

    hits: int = 0
    tries: int = 0

    def add(self, hit: int) -> None:
        self.hits += hit
        self.tries += 1

    @property
    def average(self) -> str:
        """To one decimal, with halves going up: 1 in 4 is 0.3."""
        tenths = (20 * self.hits + self.tries) // (2 * self.tries)
        return f"{tenths // 10}.{tenths % 10}"

    def __str__(self) -> str:
        return f"{self.hits} of {self.tries}" if self.tries else "—"


@dataclass
class Figures:
    """How a side, or one player, has played."""

    bids: Rate = field(default_factory=Rate)
    nils: Rate = field(default_factory=Rate)
    blind_nils: Rate = field(default_factory=Rate)
    bags: Rate = field(default_factory=Rate)  # Bags taken, in hands that were bid.
    lost_to_bags: int = 0
    best_hand: int | None = None

    def add_hand(self, entry: Entry, after: Standing) -> None:
        if entry.contract:
            self.bids.add(not after.has(LineKind.SET))
        if entry.bids:
            self.bags.add(after.new_bags)
        for _, bid, tricks in entry.nils:
            self.add_nil(bid, tricks)
        for line in after.lines:
            if line.kind in (LineKind.BAGS, LineKind.BAG_PENALTY):
                self.lost_to_bags += min(line.points, 0)
        if self.best_hand is None or after.points > self.best_hand:
            self.best_hand = after.points

    def add_nil(self, bid: Bid, tricks: int) -> None:
        (self.nils if bid == NIL else self.blind_nils).add(tricks == 0)


def game_figures(card: Scorecard) -> list[Figures]:
    sides = [Figures() for _ in card.game.sides]
    for hand, row in card.scored_hands:
        for figures, entry, after in zip(sides, hand, row, strict=True):
            figures.add_hand(entry, after)
    return sides
