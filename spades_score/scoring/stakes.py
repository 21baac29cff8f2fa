"""What the hand in play could bring, found by scoring each way that it can go."""

from typing import NamedTuple

from msgspec.structs import replace

from spades_score.scoring.bidding import limits
from spades_score.scoring.endings import ending_after, has_reached_target
from spades_score.scoring.game import Entry
from spades_score.scoring.scorecard import Scorecard
from spades_score.scoring.scorer import LineKind, Standing, score_side


class Stake(NamedTuple):
    points: int
    marks: list[str]  # Any of "win", "set" and "bags", or "500+" where a win is not yet certain.


def trick_stakes(card: Scorecard) -> list[list[Stake]] | None:
    """For each side, what each count of tricks would score. A nil makes it depend on who won."""
    game = card.game
    number, total = game.next_number, game.tricks
    hand = game.hand(number)
    if any(entry.has_nil for entry in hand) or not (hand[0].bids or game.is_unbid(number)):
        return None
    entries = [[replace(entry, tricks=(won,)) for won in range(total + 1)] for entry in hand]
    outcomes = [
        [score_side(game.rules, entry, before) for entry in ways]
        for ways, before in zip(entries, card.now, strict=True)
    ]
    stakes = [[Stake(after.points, _marks(after)) for after in ways] for ways in outcomes]

    for won in range(total + 1):
        if len(hand) == 2:  # One side's tricks settle the other's, and so the game.
            shares = (won, total - won)
            played = tuple(entries[side][share] for side, share in enumerate(shares))
            row = [outcomes[side][share] for side, share in enumerate(shares)]
            ending = ending_after(game, number, played, row)
            if ending and ending.winner is not None:
                stakes[ending.winner][shares[ending.winner]].marks.insert(0, "win")
        else:
            for side, ways in enumerate(outcomes):
                if has_reached_target(game.rules, ways[won]):
                    stakes[side][won].marks.insert(0, f"{game.rules.win_score}+")
    return stakes


def _marks(after: Standing) -> list[str]:
    names = {LineKind.SET: "set", LineKind.BAG_PENALTY: "bags"}
    return [names[line.kind] for line in after.lines if line.kind in names]


def bid_needed(card: Scorecard, side: int) -> int | None:
    """The lowest bid that takes a side to the target, if it is made exactly."""
    game = card.game
    if game.is_unbid(game.next_number):
        return None
    allowed = limits(game, behind=0)
    in_play = game.hand(game.next_number)[side]
    needed = None
    # A higher bid never scores less, so most of the game one look at the highest is enough.
    for bid in range(allowed.high, max(allowed.low, 1) - 1, -1):
        entry = Entry((bid,), (bid,), adjust=in_play.adjust)
        if not has_reached_target(game.rules, score_side(game.rules, entry, card.now[side])):
            break
        needed = bid
    return needed
