"""What a game is: its rules, its sides, and what was bid and won. Never a score."""

from bisect import bisect_left
from collections import Counter
from datetime import date, datetime
from typing import Literal

from msgspec import Struct, field

from spades_score.scoring.rules import Rules
from spades_score.scoring.text import isolated

NIL, BLIND_NIL = "nil", "blind nil"
NILS = (NIL, BLIND_NIL)
COMPASS = ("South", "West", "North", "East")
US_AND_THEM = ("Us", "Them")

Bid = int | str  # A number, a nil, or a blind bid such as "blind 7".

# Each table that can be played, as the number of players on each side.
TABLES = {
    "teams": (2, 2),
    "two": (1, 1),
    "three": (1, 1, 1),
    "four": (1, 1, 1, 1),
    "six": (2, 2, 2),
}


def tricks_bid(bid: Bid) -> int:
    if isinstance(bid, int):
        return bid
    return 0 if bid in NILS else int(bid.removeprefix("blind "))


def _written_if_empty() -> tuple[()]:
    """msgspec leaves a plain default out of the file, but not one from a custom factory."""
    return ()


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Field names are the game file's keys, so they last."""


class Side(Value, frozen=True):
    """A partnership or a solo player. An unnamed player is an empty string."""

    players: tuple[str, ...]
    name: str = ""
    start_score: int = 0
    start_bags: int = 0
    start_sets: int = 0


class Entry(Value, frozen=True):
    """One side's part in one hand. Bids and tricks are one a player, or one for the side."""

    bids: tuple[Bid, ...] = field(default_factory=_written_if_empty)
    tricks: tuple[int, ...] = field(default_factory=_written_if_empty)
    penalty_tricks: int = 0
    adjust: int = 0
    note: str = ""
    awarded_tricks: int = 0  # For another side's renege.

    @property
    def contract(self) -> int:
        return sum(map(tricks_bid, self.bids))

    @property
    def won(self) -> int:
        return sum(self.tricks)

    @property
    def has_nil(self) -> bool:
        return NIL in self.bids or BLIND_NIL in self.bids

    @property
    def is_blind_bid(self) -> bool:
        return any(isinstance(bid, str) and bid not in NILS for bid in self.bids)

    @property
    def nils(self) -> list[tuple[int, Bid, int]]:
        """Each nil bidder's place in the side, the bid, and the tricks that they took."""
        return [(i, bid, self.tricks[i]) for i, bid in enumerate(self.bids) if bid in NILS]

    @property
    def nil_tricks(self) -> int:
        return sum(tricks for _, _, tricks in self.nils)


Hand = tuple[Entry, ...]


class Game(Value, frozen=True):
    """Seats are numbered through each side's first player, then each side's second."""

    rules: Rules
    sides: tuple[Side, ...]
    hands: tuple[Hand, ...] = field(default_factory=_written_if_empty)
    in_play: Hand = ()  # The next hand so far, without its tricks.
    dealer: int | None = None
    stopped: Literal["leader", "draw"] | None = None
    id: str = ""
    started: datetime | None = None
    last_played: datetime | None = None
    start_hands: int = 0  # Played on paper.
    last_hand: int | None = None
    ends_at: datetime | None = None
    # Each hand's id, then that of the hand in play. Empty, they count up from 1.
    deals: tuple[int, ...] = ()
    misdeals: tuple[int, ...] = ()  # Each came before the hand with its id, or the next higher.
    played_on: date | None = None  # For a result from paper: the same day in every time zone.
    clockwise: tuple[int, ...] | None = None  # The seats from 0, if they sit in another order.
    times: tuple[datetime | None, ...] = ()  # When each hand's tricks were entered.
    forfeit: int | None = None  # The side that gave the game up. It outranks `stopped`.

    @property
    def hand_ids(self) -> tuple[int, ...]:
        return self.deals or tuple(range(1, len(self.hands) + 2))

    @property
    def misdeals_before(self) -> list[int]:
        """How many deals were thrown in before each hand, and then before the one in play."""
        rising = sorted(self.hand_ids)
        counts = Counter(rising[bisect_left(rising, each)] for each in self.misdeals)
        return [counts[hand_id] for hand_id in self.hand_ids]

    @property
    def table(self) -> tuple[int, ...]:
        return tuple(len(side.players) for side in self.sides)

    @property
    def table_name(self) -> str:
        return next(name for name, table in TABLES.items() if table == self.table)

    @property
    def has_partners(self) -> bool:
        return len(self.sides[0].players) == 2

    @property
    def players(self) -> list[str]:
        """The names as typed, by seat."""
        return [name for row in zip(*(s.players for s in self.sides), strict=True) for name in row]

    def seats_of(self, side: int) -> range:
        return range(side, sum(self.table), len(self.sides))

    @property
    def seat_names(self) -> list[str]:
        players = self.players
        unnamed = {2: US_AND_THEM, 4: COMPASS}.get(len(players))
        return [
            isolated(name.strip()) or (unnamed[seat] if unnamed else f"Player {seat + 1}")
            for seat, name in enumerate(players)
        ]

    @property
    def side_names(self) -> list[str]:
        seats, sides, names = self.seat_names, len(self.sides), []
        for i, side in enumerate(self.sides):
            name = " & ".join(seats[i::sides])
            if self.has_partners and not "".join(side.players).strip():
                name = US_AND_THEM[i] if sides == 2 else f"Team {i + 1}"
            names.append(isolated(side.name.strip()) or name)
        return names

    @property
    def seats_clockwise(self) -> tuple[int, ...]:
        return self.clockwise or tuple(range(sum(self.table)))

    @property
    def dealer_seat(self) -> int:
        """Unless the game says otherwise, the last seat dealt hand 1."""
        seats = self.seats_clockwise
        return seats[(len(self.hands) - 1) % len(seats)] if self.dealer is None else self.dealer

    @property
    def bidding_order(self) -> list[int]:
        seats = self.seats_clockwise
        first = seats.index(self.dealer_seat) + 1
        return [*seats[first:], *seats[:first]]

    @property
    def tricks(self) -> int:
        return self.rules.tricks_at(self.table)

    @property
    def next_number(self) -> int:
        return len(self.hands) + 1

    def number_of(self, hand_id: int) -> int:
        return self.hand_ids.index(hand_id) + 1

    def on_sheet(self, number: int) -> int:
        """What the sheet calls a hand: it counts those played on paper too."""
        return self.start_hands + number

    def hand(self, number: int) -> Hand:
        """A recorded hand, counting from 1, or else the hand in play."""
        if number <= len(self.hands):
            return self.hands[number - 1]
        return self.in_play or (Entry(),) * len(self.sides)

    def is_unbid(self, number: int) -> bool:
        fresh = all(side.start_score == 0 for side in self.sides) and not self.start_hands
        return self.rules.first_hand_unbid and number == 1 and fresh
