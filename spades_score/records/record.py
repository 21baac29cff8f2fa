"""One player's or one pair's record over many games.

Wins and streaks come from finished games, the rest from every hand that counts.
"""

from collections.abc import Iterable

from spades_score.records.figures import Figures, Rate
from spades_score.records.people import Member, Who, members
from spades_score.records.standings import Results
from spades_score.scoring.game import NILS, Entry, tricks_bid
from spades_score.scoring.scorecard import Scorecard, comeback


class Record:
    """Give it the games oldest first. Its name is empty if `who` played in none."""

    def __init__(self, who: Who, cards: Iterable[Scorecard]) -> None:
        self.who = who
        self.results = Results("")
        self.figures = Figures()
        self.bags = Rate()  # Only from games in which bags can move the score.
        self.streak = self.longest_streak = self.biggest_comeback = 0
        self.was_a_partner = False
        self.partners: dict[Who, Results] = {}
        self.opponents: dict[Who, Results] = {}
        for card in cards:
            sides = members(card.game)
            for side, everyone in enumerate(sides):
                if who in everyone:
                    self.results.name = self.results.name or everyone[who].name
                    self._add_hands(card, side, everyone[who].place)
                    if card.ending:
                        self._add_result(card, side)
                        self._add_company(card, side, sides)

    @property
    def company(self) -> dict[str, list[tuple[Who, Results]]]:
        """Partners and opponents, the most played first."""
        return {
            heading: sorted(others.items(), key=lambda row: (-row[1].played, row[0]))
            for heading, others in {"With": self.partners, "Against": self.opponents}.items()
            if others
        }

    def _add_hands(self, card: Scorecard, side: int, place: int | None) -> None:
        self.was_a_partner |= place is not None
        for hand, row in card.scored_hands:
            if place is not None:
                self._add_own_part(hand[side], place)
                continue
            self.figures.add_hand(hand[side], row[side])
            if card.game.rules.has_bags and hand[side].bids:
                self.bags.add(row[side].new_bags)

    def _add_own_part(self, entry: Entry, place: int) -> None:
        """A partner has figures only where their own bid and own tricks were both recorded."""
        if len(entry.bids) == len(entry.tricks) == 2:
            bid, tricks = entry.bids[place], entry.tricks[place]
            if bid in NILS:
                self.figures.add_nil(bid, tricks)
            elif bid:
                self.figures.bids.add(tricks >= tricks_bid(bid))

    def _add_result(self, card: Scorecard, side: int) -> None:
        self.results.add(card, side)
        self.streak = self.streak + 1 if card.winner == side else 0
        self.longest_streak = max(self.longest_streak, self.streak)
        if card.winner == side:
            self.biggest_comeback = max(self.biggest_comeback, comeback(card))

    def _add_company(self, card: Scorecard, own: int, sides: list[dict[Who, Member]]) -> None:
        for side, everyone in enumerate(sides):
            if side != own and card.winner not in (own, side, None):
                continue  # A third side won, so neither beat the other.
            others = self.partners if side == own else self.opponents
            for who, member in everyone.items():
                if who.kind == self.who.kind and who != self.who:
                    others.setdefault(who, Results(member.name)).add(card, own)
