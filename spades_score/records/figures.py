"""One game in figures."""

from msgspec import Struct, field

from spades_score.scoring.game import NIL, NILS, Bid, Entry, tricks_bid
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import LineKind, Standing


class Rate(Struct, array_like=True, gc=False):
    """A rate that keeps its count: "7 of 9"."""

    hits: int = 0
    tries: int = 0

    def add(self, hit: int) -> None:
        self.hits += hit
        self.tries += 1

    def include(self, other: "Rate") -> None:
        self.hits += other.hits
        self.tries += other.tries

    @property
    def average(self) -> str:
        """To one decimal, with halves going up: 1 in 4 is 0.3."""
        tenths = (20 * self.hits + self.tries) // (2 * self.tries)
        return f"{tenths // 10}.{tenths % 10}"

    def __str__(self) -> str:
        return f"{self.hits} of {self.tries}" if self.tries else "—"


class Figures(Struct, array_like=True, gc=False):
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
        self._note_points(after.points)

    def add_own_part(self, entry: Entry, place: int) -> None:
        """A partner has figures only where their own bid and own tricks were both recorded."""
        if len(entry.bids) == len(entry.tricks) == 2:
            bid, tricks = entry.bids[place], entry.tricks[place]
            if bid in NILS:
                self.add_nil(bid, tricks)
            elif bid:
                self.bids.add(tricks >= tricks_bid(bid))

    def add_nil(self, bid: Bid, tricks: int) -> None:
        (self.nils if bid == NIL else self.blind_nils).add(tricks == 0)

    def include(self, other: "Figures") -> None:
        self.bids.include(other.bids)
        self.nils.include(other.nils)
        self.blind_nils.include(other.blind_nils)
        self.bags.include(other.bags)
        self.lost_to_bags += other.lost_to_bags
        if other.best_hand is not None:
            self._note_points(other.best_hand)

    def _note_points(self, points: int) -> None:
        if self.best_hand is None or points > self.best_hand:
            self.best_hand = points


def game_figures(card: Scorecard) -> list[Figures]:
    sides = [Figures() for _ in card.game.sides]
    for hand, row in card.scored_hands:
        for figures, entry, after in zip(sides, hand, row, strict=True):
            figures.add_hand(entry, after)
    return sides


def partner_figures(card: Scorecard, side: int, place: int) -> Figures:
    figures = Figures()
    for hand, _ in card.scored_hands:
        figures.add_own_part(hand[side], place)
    return figures
