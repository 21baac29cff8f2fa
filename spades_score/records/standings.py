"""The ranked table: who has won what, over finished games."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from spades_score.records.people import PAIRS, PLAYERS, Spellings, Who
from spades_score.records.recap import Recap
from spades_score.scoring.text import signed

FEW_GAMES = 5  # With fewer, an average is luck, and earns no rank.


@dataclass
class Results:
    name: str
    played: int = 0
    won: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0  # Those of the best other side.
    lead: int = 0  # Over the games that were not forfeited,
    played_out: int = 0  # which are this many.

    def add(self, game: Recap, side: int) -> None:
        totals = list(game.totals)
        own = totals.pop(side)
        self.played += 1
        self.won += game.winner == side
        self.lost += game.has_lost[side]
        self.points_for += own
        self.points_against += max(totals)
        if game.forfeit is None:
            self.lead += own - max(totals)
            self.played_out += 1

    @property
    def drawn(self) -> int:
        return self.played - self.won - self.lost

    @property
    def percent(self) -> int:
        """A draw is played and not won."""
        return _rounded(100 * self.won, self.played)

    @property
    def margin(self) -> str:
        return signed(_rounded(self.lead, self.played_out)) if self.played_out else "—"


def _rounded(total: int, count: int) -> int:
    """An average, with halves going away from 0, so that two opponents' margins match."""
    size = (2 * abs(total) + count) // (2 * count)
    return size if total >= 0 else -size


# What each order ranks by, the higher the better.
ORDERS: dict[str, Callable[[Results], tuple[Fraction | int, ...]]] = {
    "wins": lambda each: (each.won, -each.lost, each.points_for),
    "rate": lambda each: (Fraction(each.won, each.played), each.won, each.points_for),
    "margin": lambda each: (Fraction(each.lead, each.played_out or 1), each.won, each.points_for),
    "points": lambda each: (each.points_for, each.won),
}


Ranked = tuple[int | None, Who, Results]


class Feat(NamedTuple):
    points: int = 0
    by: str = ""


class Standings:
    """Give it finished games, oldest first: a feat stays with who did it first."""

    def __init__(self, games: Iterable[Recap], spellings: Spellings) -> None:
        self.games = 0
        self.has_more_sides = False
        self.of: dict[Who, Results] = {}
        self.best_hand = self.biggest_comeback = Feat()
        self._spellings = spellings
        for game in games:
            self._add(game)

    def _add(self, game: Recap) -> None:
        self.games += 1
        self.has_more_sides |= len(game.sides) > 2
        for side, everyone in enumerate(game.members):
            for member in everyone:
                if member.who not in self.of:
                    self.of[member.who] = Results(self._spellings.name_of(member))
                self.of[member.who].add(game, side)
            if everyone:
                self._add_feats(game, side)

    @property
    def kinds(self) -> list[str]:
        """Those of the two tables that have a row."""
        return [kind for kind in (PLAYERS, PAIRS) if any(who.kind == kind for who in self.of)]

    @property
    def usual_kind(self) -> str:
        """Pairs, unless someone has had two partners."""
        pairs_of = Counter(key for who in self.of if who.keys[1:] for key in who.keys)
        keep_partners = all(pairs == 1 for pairs in pairs_of.values())
        return PAIRS if keep_partners and PAIRS in self.kinds else PLAYERS

    def ranked(self, kind: str, order: str = "wins") -> list[Ranked]:
        """Those who are level share a rank. Those who have earned none come last."""

        def merit(who: Who) -> tuple[Fraction | int, ...]:
            each = self.of[who]
            games = {"rate": each.played, "margin": each.played_out}.get(order, FEW_GAMES)
            return games >= FEW_GAMES, *ORDERS[order](each)

        merits = {who: merit(who) for who in sorted(self.of) if who.kind == kind}
        ranks: dict[object, int] = {}
        return [
            (ranks.setdefault(merits[who], place) if merits[who][0] else None, who, self.of[who])
            for place, who in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1)
        ]

    def lines(self, kind: str) -> int:
        """About how many a table takes on paper, where a long name wraps."""
        return sum(1 + len(each.name) // 25 for who, each in self.of.items() if who.kind == kind)

    def _add_feats(self, game: Recap, side: int) -> None:
        if game.best_hands[side] > self.best_hand.points:
            self.best_hand = self._feat(game.best_hands[side], game, side)
        if side == game.winner and game.comeback > self.biggest_comeback.points:
            self.biggest_comeback = self._feat(game.comeback, game, side)

    def _feat(self, points: int, game: Recap, side: int) -> Feat:
        return Feat(points, self._spellings.applied_to(game.final_score).game.side_names[side])
