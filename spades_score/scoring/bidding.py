"""What a side may bid. A recorded bid outside these limits is still scored, and flagged."""

from collections.abc import Sequence
from typing import NamedTuple

from spades_score.scoring.game import BLIND_NIL, NILS, Entry, Game

BOARD = 4


class Limits(NamedTuple):
    """The bids open to one side in one hand."""

    low: int
    high: int
    zero: bool
    nil: bool
    blind_nil: bool
    blind_low: int | None
    nil_required: bool  # Exactly one partner bids nil or blind nil.


def limits(game: Game, behind: int) -> Limits:
    rules = game.rules
    may_go_blind = behind >= rules.blind_deficit
    blind_low = rules.blind_min_bid and max(rules.blind_min_bid, rules.min_team_bid)
    nil_required = rules.nil_required and game.has_partners and rules.nil_win is not None
    return Limits(
        low=rules.min_team_bid,
        high=min(rules.max_team_bid or game.tricks, game.tricks),
        zero=rules.zero_bid,
        nil=rules.nil_win is not None,
        blind_nil=may_go_blind and rules.blind_nil_win is not None,
        blind_low=blind_low if may_go_blind and not nil_required else None,
        nil_required=nil_required,
    )


def deficits(totals: Sequence[int]) -> list[int]:
    """How far each side is behind the leader."""
    return [max(totals) - total for total in totals]


def breach(game: Game, number: int, entry: Entry, behind: int) -> str | None:
    """The limit that a side's bid in a hand breaks, if any."""
    if game.is_unbid(number):
        return "the first hand is played without bids" if entry.bids else None
    if not entry.bids:
        return "these rules call for bids in this hand"
    allowed, contract, is_blind = limits(game, behind), entry.contract, entry.is_blind_bid
    if allowed.nil_required and sum(bid in NILS for bid in entry.bids) != 1:
        return "one partner on each side must bid nil, and only one"
    if (is_blind and not allowed.blind_low) or (BLIND_NIL in entry.bids and not allowed.blind_nil):
        return f"a side must be {game.rules.blind_deficit} behind to bid blind"
    if is_blind and allowed.blind_low and contract < allowed.blind_low:
        return f"the lowest blind bid is {allowed.blind_low}"
    if contract < allowed.low and (game.has_partners or not entry.has_nil):
        is_board = allowed.low == BOARD and game.rules.trick_word == "books"
        return f"{'board' if is_board else 'the lowest bid for a side'} is {allowed.low}"
    if contract > allowed.high:
        return f"the highest bid for a side is {allowed.high}"
    if 0 in entry.bids and not allowed.zero:
        return "these rules have no plain 0 bid"
    return None
