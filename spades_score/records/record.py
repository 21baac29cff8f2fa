"""One player's or one pair's record over many games.

Wins and streaks come from finished games, the rest from every hand that counts.
"""

from collections.abc import Iterable

from spades_score.records.figures import Figures, Rate
from spades_score.records.people import Member, Who
from spades_score.records.recap import Recap
from spades_score.records.standings import Results


class Record:
    """Give it the games oldest first. Its name is empty if `who` played in none."""

    def __init__(self, who: Who, games: Iterable[Recap]) -> None:
        self.who = who
        self.results = Results("")
        self.figures = Figures()
        self.bags = Rate()  # Only from games in which bags can move the score.
        self.streak = self.longest_streak = self.biggest_comeback = 0
        self.was_a_partner = False
        self.partners: dict[Who, Results] = {}
        self.opponents: dict[Who, Results] = {}
        for game in games:
            for side, everyone in enumerate(game.members):
                for member in everyone:
                    if member.who == who:
                        self._add(game, side, member)

    @property
    def company(self) -> dict[str, list[tuple[Who, Results]]]:
        """Partners and opponents, the most played first."""
        return {
            heading: sorted(others.items(), key=lambda row: (-row[1].played, row[0]))
            for heading, others in {"With": self.partners, "Against": self.opponents}.items()
            if others
        }

    def _add(self, game: Recap, side: int, member: Member) -> None:
        self.results.name = self.results.name or member.name
        self.was_a_partner |= member.is_partner
        self.figures.include(member.figures)
        if game.has_bags:
            self.bags.include(member.figures.bags)
        if game.ending:
            self._add_result(game, side)
            self._add_company(game, side)

    def _add_result(self, game: Recap, side: int) -> None:
        self.results.add(game, side)
        self.streak = self.streak + 1 if game.winner == side else 0
        self.longest_streak = max(self.longest_streak, self.streak)
        if game.winner == side:
            self.biggest_comeback = max(self.biggest_comeback, game.comeback)

    def _add_company(self, game: Recap, own: int) -> None:
        for side, everyone in enumerate(game.members):
            if side != own and game.winner not in (own, side, None):
                continue  # A third side won, so neither beat the other.
            others = self.partners if side == own else self.opponents
            for member in everyone:
                if member.who.kind == self.who.kind and member.who != self.who:
                    others.setdefault(member.who, Results(member.name)).add(game, own)
