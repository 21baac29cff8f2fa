"""A whole game, scored hand by hand."""

from typing import NamedTuple

from spades_score.scoring.bidding import breach, deficits
from spades_score.scoring.endings import Ending, Reason, ending_after, ending_by_stop
from spades_score.scoring.game import Game, Hand
from spades_score.scoring.refusals import check_game
from spades_score.scoring.scorer import Standing, score_side, starting

Row = tuple[Standing, ...]


class Scorecard(NamedTuple):
    game: Game
    rows: tuple[Row, ...]  # The start, then each hand that counts: `rows[3]` follows hand 3.
    ending: Ending | None

    @property
    def played(self) -> int:
        """How many hands count. Any after them were recorded past the end of the game."""
        return len(self.rows) - 1

    @property
    def now(self) -> Row:
        return self.rows[-1]

    @property
    def totals(self) -> list[int]:
        return [standing.total for standing in self.now]

    @property
    def winner(self) -> int | None:
        return self.ending.winner if self.ending else None

    @property
    def forfeit(self) -> int | None:
        """The side that gave the game up, unless the hands had ended it."""
        return self.game.forfeit if self.ending and self.ending.reason is Reason.FORFEIT else None

    def has_lost(self, side: int) -> bool:
        return side == self.forfeit or self.winner not in (side, None)

    @property
    def scored_hands(self) -> list[tuple[Hand, Row]]:
        return list(zip(self.game.hands, self.rows[1:], strict=False))

    def deficits_before(self, number: int) -> list[int]:
        return deficits([standing.total for standing in self.rows[min(number - 1, self.played)]])

    def flags(self, number: int) -> list[str | None]:
        """For each side, the bidding limit that it broke in a hand."""
        sides = zip(self.game.hand(number), self.deficits_before(number), strict=True)
        return [breach(self.game, number, entry, behind) for entry, behind in sides]


def score(game: Game) -> Scorecard:
    """Raises GameError for a game that cannot be scored."""
    check_game(game)
    rows = [tuple(starting(game.rules, side) for side in game.sides)]
    for number, hand in enumerate(game.hands, 1):
        rows.append(score_hand(game, hand, rows[-1]))
        if ending := ending_after(game, number, hand, rows[-1]):
            return Scorecard(game, tuple(rows), ending)
    return Scorecard(game, tuple(rows), ending_by_stop(game, rows[-1]))


def score_hand(game: Game, hand: Hand, before: Row) -> Row:
    sides = zip(hand, before, strict=True)
    return tuple(score_side(game.rules, entry, was, game.tricks) for entry, was in sides)


def comeback(card: Scorecard) -> int:
    """The furthest that the winner was behind before the last hand."""
    if card.winner is None or card.forfeit is not None:
        return 0
    behind = (deficits([side.total for side in row])[card.winner] for row in card.rows[:-1])
    return max(behind, default=0)
