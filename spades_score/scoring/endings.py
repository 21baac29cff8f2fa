"""Whether a hand ends the game, who wins, and why."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from spades_score.scoring.game import Entry, Game, Hand
from spades_score.scoring.rules import Rules
from spades_score.scoring.scorer import TEN_BID, LineKind, Standing, counted_tricks, starting


class Reason(StrEnum):
    BOSTON = auto()
    OUT = auto()
    TARGET = auto()
    HAND_LIMIT = auto()
    LAST_HAND = auto()
    STOPPED = auto()
    FORFEIT = auto()


class Ending(NamedTuple):
    reason: Reason
    winner: int | None  # None is a draw.


class SetLimit(NamedTuple):
    """How a side stands against one limit on sets."""

    sets: int
    limit: int
    in_a_row: bool


def ending_after(game: Game, number: int, hand: Hand, after: Sequence[Standing]) -> Ending | None:
    """The ending that a hand brings. Hand 0, which is empty, is the start."""
    rules, sides = game.rules, range(len(after))
    for side, entry in enumerate(hand):
        if _wins_by_boston(game, entry, after[side]):
            return Ending(Reason.BOSTON, side)

    short = short_in_first_hand(game, number, hand)
    still_in = [side for side in sides if side not in short and not is_out(rules, after[side])]
    if len(still_in) < len(sides):
        reason = Reason.OUT
    elif any(has_reached_target(rules, standing) for standing in after):
        reason = Reason.TARGET
    elif rules.hand_limit is not None and game.on_sheet(number) >= rules.hand_limit:
        reason = Reason.HAND_LIMIT
    elif game.last_hand is not None and number >= game.last_hand:
        reason = Reason.LAST_HAND
    else:
        return None
    winner = leader(after, still_in or sides)
    # Level at the top, they play another hand.
    return None if winner is None else Ending(reason, winner)


def is_time_up(game: Game, at: datetime | None) -> bool:
    """Whether a hand that finishes then is the last."""
    return bool(at and game.ends_at and at > game.ends_at)


def is_decided_at_start(game: Game) -> bool:
    """Whether what was brought from paper already ends the game, whatever hands follow."""
    start = [starting(game.rules, side) for side in game.sides]
    return ending_after(game, 0, (), start) is not None


def out_on_starting_sets(game: Game) -> list[int]:
    """The sides that the sets brought from paper would put out."""
    start = [starting(game.rules, side) for side in game.sides]
    return [side for side, standing in enumerate(start) if is_out_on_sets(game.rules, standing)]


def ending_by_stop(game: Game, standings: Sequence[Standing]) -> Ending | None:
    if game.forfeit is not None:
        return Ending(
            Reason.FORFEIT, leader(standings, set(range(len(standings))) - {game.forfeit})
        )
    if game.stopped is None:
        return None
    winner = leader(standings, range(len(standings))) if game.stopped == "leader" else None
    return Ending(Reason.STOPPED, winner)


def leader(standings: Sequence[Standing], among: Iterable[int]) -> int | None:
    """The side with the highest total, unless two share it."""
    totals = {side: standings[side].total for side in among}
    best = [side for side, total in totals.items() if total == max(totals.values())]
    return best[0] if len(best) == 1 else None


def has_reached_target(rules: Rules, standing: Standing) -> bool:
    return rules.win_score is not None and standing.total >= rules.win_score


def set_limits(rules: Rules, standing: Standing) -> list[SetLimit]:
    both = [
        (standing.sets, rules.sets_to_lose, rules.sets_in_a_row),
        (standing.all_sets, rules.sets_in_all, False),
    ]
    return [SetLimit(sets, limit, in_a_row) for sets, limit, in_a_row in both if limit is not None]


def is_out_on_sets(rules: Rules, standing: Standing) -> bool:
    return any(sets >= limit for sets, limit, _ in set_limits(rules, standing))


def is_out(rules: Rules, standing: Standing) -> bool:
    too_low = rules.lose_score is not None and standing.total <= rules.lose_score
    return too_low or is_out_on_sets(rules, standing)


def short_in_first_hand(game: Game, number: int, hand: Hand) -> list[int]:
    """The sides that are out for taking too few in a first hand with no bids."""
    least = game.rules.first_hand_min
    if least is None or number != 1 or game.start_hands or hand[0].bids:
        return []
    return [side for side, entry in enumerate(hand) if counted_tricks(game.rules, entry) < least]


def is_boston(game: Game, entry: Entry) -> bool:
    return entry.won == game.tricks and not entry.penalty_tricks


def _wins_by_boston(game: Game, entry: Entry, after: Standing) -> bool:
    wins = game.rules.boston_wins
    if wins == "never" or not is_boston(game, entry):
        return False
    if wins == "bid":
        return entry.contract == game.tricks and not after.has(LineKind.SET)
    return wins == "always" or entry.contract >= TEN_BID
