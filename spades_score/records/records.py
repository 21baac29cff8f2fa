"""A group's records over many games.

Wins and streaks come from finished games, the rest from every hand that counts.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import product
from typing import NamedTuple

from spades_score.records.figures import Figures, Rate
from spades_score.scoring.game import NILS, Entry, Game, tricks_bid
from spades_score.scoring.scorecard import Scorecard, comeback
from spades_score.scoring.text import isolated, name_key

Who = tuple[str, ...]  # One player's name key, or a partnership's two in order.


@dataclass
class Record(Figures):
    wins: Rate = field(default_factory=Rate)
    streak: int = 0
    longest_streak: int = 0

    def add_game(self, *, won: bool) -> None:
        self.wins.add(won)
        self.streak = self.streak + 1 if won else 0
        self.longest_streak = max(self.longest_streak, self.streak)

    def add_own_part(self, entry: Entry, place: int) -> None:
        """A partner has figures only where their own bid and own tricks were both recorded."""
        if len(entry.bids) == len(entry.tricks) == 2:
            bid, tricks = entry.bids[place], entry.tricks[place]
            if bid in NILS:
                self.add_nil(bid, tricks)
            elif bid:
                self.bids.add(tricks >= tricks_bid(bid))


class Feat(NamedTuple):
    points: int
    side: str
    when: datetime | None


class Records:
    """Give it the games oldest first."""

    def __init__(self, cards: Iterable[Scorecard]) -> None:
        self.spellings: dict[str, str] = {}
        self.of: dict[Who, Record] = defaultdict(Record)
        self.beaten: dict[tuple[Who, Who], int] = defaultdict(int)
        self.best_hand: Feat | None = None
        self.biggest_comeback: Feat | None = None
        for card in cards:
            keys = self._identify(card.game)
            self._add_hands(card, keys)
            if card.ending:
                self._add_result(card, keys)

    def name(self, who: Who) -> str:
        return " & ".join(isolated(self.spellings[key]) for key in who)

    def ranked(self, size: int) -> list[tuple[Who, Record]]:
        """Players (size 1) or partnerships (2), most wins first."""
        rows = [(who, record) for who, record in self.of.items() if len(who) == size]
        return sorted(rows, key=lambda row: (-row[1].wins.hits, row[1].wins.tries, row[0]))

    def head_to_head(self, size: int) -> list[tuple[Who, int, int, Who]]:
        """Each rivalry once, with the one ahead on the left, most played first."""
        rows = []
        for (who, rival), wins in self.beaten.items():
            losses = self.beaten.get((rival, who), 0)
            if len(who) == size and (wins, rival) > (losses, who):
                rows.append((who, wins, losses, rival))
        return sorted(rows, key=lambda row: (-row[1] - row[2], row))

    def _identify(self, game: Game) -> list[list[str]]:
        """Each side's name keys. A seat with no name, or with another seat's, is nobody: ""."""
        seated = [name_key(name) for name in game.players]
        keys = [key if seated.count(key) == 1 else "" for key in seated]
        for key, name in zip(keys, game.players, strict=True):
            self.spellings.setdefault(key, name.strip())
        return [keys[side :: len(game.sides)] for side in range(len(game.sides))]

    def _add_hands(self, card: Scorecard, keys: list[list[str]]) -> None:
        for hand, row in card.scored_hands:
            for side, (players, entry, after) in enumerate(zip(keys, hand, row, strict=True)):
                if all(players):
                    self.of[tuple(sorted(players))].add_hand(entry, after)
                for place, key in enumerate(players):
                    if key:
                        self.of[key,].add_own_part(entry, place)
                if any(players):
                    self.best_hand = _greater(self.best_hand, after.points, card.game, side)

    def _add_result(self, card: Scorecard, keys: list[list[str]]) -> None:
        sides = [_everyone_in(players) for players in keys]
        for side, members in enumerate(sides):
            for who in members:
                self.of[who].add_game(won=side == card.winner)
        if card.winner is None or not sides[card.winner]:
            return
        losers = [who for side, each in enumerate(sides) if side != card.winner for who in each]
        for who, rival in product(sides[card.winner], losers):
            if len(who) == len(rival):
                self.beaten[who, rival] += 1
        self.biggest_comeback = _greater(
            self.biggest_comeback, comeback(card), card.game, card.winner
        )


def _everyone_in(players: list[str]) -> set[Who]:
    """A side's named players, and their partnership if both are named."""
    everyone: set[Who] = {(key,) for key in players if key}
    return everyone | {tuple(sorted(players))} if all(players) else everyone


def _greater(holder: Feat | None, points: int, game: Game, side: int) -> Feat | None:
    if points > (holder.points if holder else 0):
        return Feat(points, game.side_names[side], game.started)
    return holder
