"""A rule set in words: one line, plain sentences, and worked examples."""

from collections.abc import Iterator
from typing import NamedTuple

from spades_score.scoring.game import BLIND_NIL, NIL, Entry
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import Rules, differences
from spades_score.scoring.scorer import TEN_BID, Standing, score_side
from spades_score.scoring.text import capital, count, figure, signed


def title(rules: Rules) -> str:
    """The name, which owns up to it when a preset's name covers other rules."""
    preset = PRESETS[rules.preset]
    changed = rules.name == preset.name and differences(rules, preset)
    return f"{rules.name}, with changes" if changed else rules.name


def goal(rules: Rules) -> str:
    if rules.win_score is not None:
        return f"to {rules.win_score}"
    return count(rules.hand_limit, "hand") if rules.hand_limit else "no target"


def stake(win: int, loss: int) -> str:
    return f"±{win}" if win == loss else f"{signed(win)}/{signed(-loss)}"


def one_line(rules: Rules) -> str:
    r = rules
    parts = [
        goal(r),
        r.win_score and r.hand_limit and f"at most {count(r.hand_limit, 'hand')}",
        r.lose_score is not None and f"out at {figure(r.lose_score)}",
        r.sets_to_lose and f"out on {_sets(r)}",
        r.bidding == "team" and "team bids",
        r.min_team_bid and f"minimum {r.min_team_bid}",
        r.max_team_bid and f"maximum {r.max_team_bid}",
        {"short": "sets cost 10 a trick short", "none": "sets cost nothing"}.get(r.set_cost),
        r.set_at_bags and f"{r.set_at_bags} over is a set",
        r.bag_limit and f"{count(r.bag_limit, 'bag')} {figure(-r.bag_penalty)}",
        r.bag_points < 0 and f"{figure(r.bag_points)} a bag",
        "no nil" if r.nil_win is None else f"nil {r.nil_win}",
        r.blind_nil_win is not None and f"blind nil {r.blind_nil_win}",
        r.blind_min_bid and f"blind {r.blind_min_bid}",
        _has_blind(r) and r.blind_deficit and f"blind when {r.blind_deficit} behind",
        r.ten_bid_win and f"10 for {r.ten_bid_win}",
        r.first_hand_unbid and "no bids in hand 1",
        r.boston_wins != "never" and "a Boston wins",
        r.tricks_per_hand and f"{r.tricks_per_hand} tricks",
    ]
    return capital(" · ".join(str(part) for part in parts if part))


def _has_blind(r: Rules) -> bool:
    return r.blind_nil_win is not None or r.blind_min_bid is not None


def _sets(r: Rules) -> str:
    in_a_row = r.sets_in_a_row and r.sets_to_lose != 1
    return count(r.sets_to_lose or 0, "set") + (" in a row" if in_a_row else "")


def sentences(rules: Rules, *, partners: bool = True) -> dict[str, list[str]]:
    """Every rule that has an effect, by topic."""
    topics = {
        "Winning": _winning(rules),
        "Bidding": _bidding(rules, partners),
        "Made and set": _contracts(rules),
        "Bags": _bags(rules),
        "Nil": _nils(rules, partners),
        "Blind": _blind(rules),
    }
    return {topic: said for topic, each in topics.items() if (said := list(each))}


def _winning(r: Rules) -> Iterator[str]:
    if r.win_score is not None:
        yield f"First to {r.win_score} wins."
    if r.hand_limit:
        yield f"The leader wins after {count(r.hand_limit, 'hand')}."
    if r.win_score is None and not r.hand_limit:
        yield "There is no target: stop when you like."
    if r.lose_score is not None:
        yield f"A side at {figure(r.lose_score)} is out."
    if r.sets_to_lose:
        yield f"A side is out after {_sets(r)}."
    if r.boston_wins != "never":
        condition = " on a bid of 10 or more" if r.boston_wins == "ten_bid" else ""
        yield f"Taking every trick{condition} wins the game."


def _bidding(r: Rules, partners: bool) -> Iterator[str]:
    if r.tricks_per_hand:
        yield f"A hand has {r.tricks_per_hand} tricks."
    if partners:
        yield "Each team makes one bid." if r.bidding == "team" else "Partners’ bids are added."
    if r.min_team_bid:
        yield f"A side bids at least {r.min_team_bid}."
    if r.max_team_bid:
        yield f"A side bids at most {r.max_team_bid}."
    if r.zero_bid:
        yield "A plain 0, which is not nil, may be bid."
    if r.first_hand_unbid:
        yield "Hand 1 has no bids, and each trick scores 10."


def _contracts(r: Rules) -> Iterator[str]:
    cost = {"bid": "10 a trick bid", "short": "10 a trick short", "none": "nothing"}[r.set_cost]
    yield f"A made bid scores 10 a trick; a set costs {cost}."
    if r.set_at_bags:
        yield f"Going {r.set_at_bags} or more over an ordinary bid is a set."
    if r.ten_bid_win is not None:
        loss = "" if r.ten_bid_loss is None else f"; missing it costs {r.ten_bid_loss}"
        yield f"A made bid of 10 or more scores at least {r.ten_bid_win}{loss}."


def _bags(r: Rules) -> Iterator[str]:
    worth = f"costs {-r.bag_points}" if r.bag_points < 0 else f"scores {r.bag_points or 'nothing'}"
    yield f"A trick over the bid is a bag, and {worth}."
    if r.bag_limit:
        rest = "any more carry over" if r.bags_carry else "the count starts again at 0"
        yield f"Reaching {count(r.bag_limit, 'bag')} costs {r.bag_penalty}, and {rest}."


def _nils(r: Rules, partners: bool) -> Iterator[str]:
    if r.nil_win is not None:
        yield f"Nil wins {r.nil_win} or loses {r.nil_loss}."
    if r.blind_nil_win is not None:
        yield f"Blind nil wins {r.blind_nil_win} or loses {r.blind_nil_loss}."
    if r.nil_win is None and r.blind_nil_win is None:
        yield "There is no nil."
    elif r.failed_nil_tricks == "ignored":
        yield "A failed nil’s tricks count for nothing."
    elif not partners:
        yield "A failed nil’s tricks are bags."
    elif r.failed_nil_tricks == "help":
        yield "A failed nil’s tricks count toward the partner’s bid."
    else:
        yield "A failed nil’s tricks are bags, and do not help the partner."


def _blind(r: Rules) -> Iterator[str]:
    if r.blind_min_bid:
        loss = "double" if r.blind_loss_doubled else "the usual"
        yield f"A blind bid of {r.blind_min_bid} or more scores double; a set costs {loss}."
    if _has_blind(r) and r.blind_deficit:
        yield f"Only a side {r.blind_deficit} or more behind may bid blind."


class Example(NamedTuple):
    story: str
    result: Standing


def examples(rules: Rules, tricks: int, *, partners: bool = True) -> list[Example]:
    """A hand for each rule that scores, as the scorer scores it."""
    return [
        Example(story, score_side(rules, entry, Standing(bags=bags)))
        for story, entry, bags in _stories(rules, tricks, partners)
        if entry.won <= tricks and entry.contract <= (rules.max_team_bid or tricks)
    ]


def _stories(r: Rules, tricks: int, partners: bool) -> Iterator[tuple[str, Entry, int]]:
    def plain(bid: int, won: int, blind: str = "") -> tuple[str, Entry, int]:
        return f"Bid {blind}{bid}, win {won}", Entry((f"blind {bid}" if blind else bid,), (won,)), 0

    bid = max(r.min_team_bid, min(5, r.max_team_bid or tricks, tricks - 1))
    if r.first_hand_unbid:
        yield f"Win {bid} in the first hand", Entry((), (bid,)), 0
    for won in sorted({bid, bid + 2, max(bid - 2, 0), bid + (r.set_at_bags or 0)}):
        yield plain(bid, won)
    if r.bag_limit and r.bag_limit > 1:
        story, entry, _ = plain(bid, bid + 1)
        yield f"{story}, holding {count(r.bag_limit - 1, 'bag')}", entry, r.bag_limit - 1
    if r.ten_bid_win is not None:
        yield from (plain(TEN_BID, won) for won in (TEN_BID, TEN_BID - 1))
    if r.blind_min_bid:
        blind = max(r.blind_min_bid, r.min_team_bid)
        yield from (plain(blind, won, "blind ") for won in (blind, blind - 1))
    for nil in [NIL] * (r.nil_win is not None) + [BLIND_NIL] * (r.blind_nil_win is not None):
        for won in (0, 1):
            story, entry = f"Bid {nil}, win {won or 'none'}", Entry((nil,), (won,))
            if partners:
                story += f"; partner bids {bid}, wins {bid - won}"
                entry = Entry((nil, bid), (won, bid - won))
            yield story, entry, 0
