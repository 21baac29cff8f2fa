"""A game in brief: all that standings, records and nights need, so that they score no hands."""

from datetime import date, datetime

from msgspec import Struct

from spades_score.records.people import Member, members
from spades_score.scoring.endings import Ending
from spades_score.scoring.game import Game, Side
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.scorecard import Scorecard, comeback
from spades_score.scoring.scorer import Standing


class Recap(Struct, gc=False):
    """It is stored with its game, and worked out again on each write.

    A release that changes its shape, or how a stored game scores, needs a migration that empties
    the stored ones. The server then fills them in as it starts.
    """

    # One item a side. Thousands are read at once, and lists would busy the garbage collector.
    sides: tuple[Side, ...]
    members: tuple[tuple[Member, ...], ...]
    totals: tuple[int, ...]
    best_hands: tuple[int, ...]
    has_lost: tuple[bool, ...]

    ending: Ending | None
    forfeit: int | None
    comeback: int
    has_bags: bool
    hands: int
    is_begun: bool
    played_on: date | None
    started: datetime | None
    last_played: datetime | None

    @property
    def winner(self) -> int | None:
        return self.ending.winner if self.ending else None

    @property
    def ended(self) -> datetime | None:
        """When its last hand was played, or else its start. A result with a date has no time."""
        return None if self.played_on else self.last_played or self.started

    @property
    def final_score(self) -> Scorecard:
        """The names, totals and ending, for wording the result. It lacks the hands and rules."""
        game = Game(PRESETS["classic"], self.sides, forfeit=self.forfeit)
        return Scorecard(game, (tuple(map(Standing, self.totals)),), self.ending)


def recap_of(card: Scorecard) -> Recap:
    game, sides = card.game, range(len(card.game.sides))
    return Recap(
        sides=game.sides,
        members=tuple(map(tuple, members(card))),
        totals=tuple(card.totals),
        best_hands=tuple(max(row[side].points for row in card.rows) for side in sides),
        has_lost=tuple(map(card.has_lost, sides)),
        ending=card.ending,
        forfeit=card.forfeit,
        comeback=comeback(card),
        has_bags=game.rules.has_bags,
        hands=card.played,
        is_begun=bool(game.hands or game.in_play or card.ending),
        played_on=game.played_on,
        started=game.started,
        last_played=game.last_played,
    )
