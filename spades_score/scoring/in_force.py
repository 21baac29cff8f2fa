"""Rules as a table meets them. This is for describing rules, and never for scoring by them."""

from dataclasses import replace

from spades_score.scoring.rules import Rules, off_value, without_effect
from spades_score.scoring.scorer import TEN_BID


def in_force(rules: Rules, table: tuple[int, ...] = (2, 2)) -> Rules:
    """The rules, with every option turned off that no hand at this table could meet."""
    idle = without_effect(rules, table) | _out_of_reach(rules, table)
    if changes := {name: off_value(name) for name in idle if vars(rules)[name] != off_value(name)}:
        rules = replace(rules, **changes)
    if _can_take_a_bag(rules, table):
        return rules
    return replace(rules, bag_points=0, bag_limit=None)


def _out_of_reach(r: Rules, table: tuple[int, ...]) -> set[str]:
    """The options whose own value asks for more than a hand can give."""
    tricks = r.tricks_at(table)
    each_bids_one = r.bidding == "player" and not (r.zero_bid or r.has_nil)
    lowest = max(r.min_team_bid, table[0] if each_bids_one else 1)
    highest = min(r.max_team_bid or tricks, tricks)
    is_in_reach = {
        "max_team_bid": highest < tricks,
        "set_at_bags": lowest + (r.set_at_bags or 0) <= tricks,
        "set_at_double": 2 * lowest <= tricks,
        "boston_wins": {"ten_bid": TEN_BID, "bid": tricks}.get(r.boston_wins, 0) <= highest,
    }
    return {name for name in is_in_reach if not is_in_reach[name]}


def _can_take_a_bag(r: Rules, table: tuple[int, ...]) -> bool:
    """Where one trick over is a set, only a bid that is spared such a set can give a bag."""
    tricks = r.tricks_at(table)
    nil_stands_alone = table[0] == 1 or not (r.min_team_bid or r.nil_required)
    nil_gives_bags = {"ignored": False, "help": nil_stands_alone}.get(r.failed_nil_tricks, True)
    return (
        r.set_at_bags != 1
        or (r.zero_bid and not r.min_team_bid)
        or (r.has_nil and nil_gives_bags)
        or (r.ten_bid_win is not None and tricks > TEN_BID)
        or (r.blind_min_bid or tricks) < tricks
    )
