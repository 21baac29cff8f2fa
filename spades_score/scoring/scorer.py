"""One side's score for one hand, in the steps that docs/rules.md lists."""

from enum import StrEnum, auto
from typing import NamedTuple

from spades_score.scoring.game import NIL, Entry, Side
from spades_score.scoring.rules import Rules
from spades_score.scoring.text import isolated, quantity

TRICK = 10
TEN_BID = 10


class LineKind(StrEnum):
    RENEGE = auto()
    AWARD = auto()
    UNBID = auto()
    MADE = auto()
    SET = auto()
    NIL = auto()
    BAGS = auto()
    BAG_PENALTY = auto()
    ADJUSTMENT = auto()


class Line(NamedTuple):
    """Points, and the reason for them."""

    kind: LineKind
    points: int
    reason: str


class Standing(NamedTuple):
    """Where a side stands after a hand, and the lines that took it there."""

    total: int = 0
    bags: int = 0
    sets: int = 0  # Those that count toward `sets_to_lose`: in a row, or in all.
    all_sets: int = 0
    new_bags: int = 0
    lines: tuple[Line, ...] = ()

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    def has(self, kind: LineKind) -> bool:
        return any(line.kind is kind for line in self.lines)


def starting(rules: Rules, side: Side) -> Standing:
    """Paper does not say whether its sets came in a row, so they alone never complete a run."""
    sets = side.start_sets
    if rules.sets_in_a_row and rules.sets_to_lose is not None:
        sets = min(sets, rules.sets_to_lose - 1)
    return Standing(side.start_score, side.start_bags, sets, side.start_sets)


def counted_tricks(rules: Rules, entry: Entry) -> int:
    """Those that count toward the contract. An award stops there, so it never makes a bag."""
    helping = entry.won if rules.failed_nil_tricks == "help" else entry.won - entry.nil_tricks
    kept = max(helping - entry.penalty_tricks, 0)
    return max(kept, min(kept + entry.awarded_tricks, entry.contract))


def score_side(rules: Rules, entry: Entry, before: Standing, tricks: int) -> Standing:
    """`tricks` is how many a hand has at this table."""
    counted = counted_tricks(rules, entry)
    lines = _nil_lines(rules, entry)
    new_bags, bags, is_set = 0, before.bags, False
    if entry.bids:
        over = counted - entry.contract
        is_set = over < 0 or _is_too_far_over(rules, entry, over)
        if is_set:
            lines.append(_set_line(rules, entry, over))
        elif not entry.has_nil or entry.contract:
            lines.append(_made_line(rules, entry, tricks))
        new_bags = 0 if is_set else over
        if rules.failed_nil_tricks in ("bags", "unscored bags"):
            new_bags += entry.nil_tricks
        unscored = entry.nil_tricks if rules.failed_nil_tricks == "unscored bags" else 0
        bag_lines, bags = _take_bags(rules, before.bags, new_bags, unscored)
        lines += bag_lines
    else:
        lines.append(Line(LineKind.UNBID, TRICK * counted, f"for {quantity(counted, rules.trick)}"))
    lines += table_lines(entry, rules.trick)

    sets = 0 if rules.sets_in_a_row and not is_set else before.sets + is_set
    total = before.total + sum(line.points for line in lines)
    return Standing(total, bags, sets, before.all_sets + is_set, new_bags, tuple(lines))


def _is_ten_bid(rules: Rules, entry: Entry) -> bool:
    return rules.ten_bid_win is not None and entry.contract >= TEN_BID


def _is_too_far_over(rules: Rules, entry: Entry, over: int) -> bool:
    too_many = rules.set_at_bags is not None and over >= rules.set_at_bags
    if not too_many and not (rules.set_at_double and over >= entry.contract):
        return False
    return entry.contract > 0 and not entry.is_blind_bid and not _is_ten_bid(rules, entry)


def _made_line(rules: Rules, entry: Entry, tricks: int) -> Line:
    contract = entry.contract
    points, reason = TRICK * contract, "made"
    if rules.ten_bid_win is not None and contract >= TEN_BID:
        bonus = rules.ten_bid_win + (TRICK * (contract - TEN_BID) if rules.ten_bid_grows else 0)
        if bonus > points:
            points, reason = bonus, "ten bid"
    if rules.boston_bid_win is not None and contract == tricks and rules.boston_bid_win > points:
        points, reason = rules.boston_bid_win, "Boston"
    if entry.is_blind_bid:
        points, reason = 2 * points, f"{reason} blind"
    return Line(LineKind.MADE, points, reason)


def _set_line(rules: Rules, entry: Entry, over: int) -> Line:
    reason = "set" if over < 0 else f"set, {over} over"
    if _is_ten_bid(rules, entry) and rules.ten_bid_loss is not None:
        cost, reason = rules.ten_bid_loss, "set on a ten bid"
    elif rules.set_cost == "none":
        cost = 0
    elif rules.set_cost == "short" and over < 0:
        cost, reason = TRICK * -over, f"set, {-over} short"
    else:
        cost = TRICK * entry.contract
    if entry.is_blind_bid and rules.blind_loss_doubled:
        cost, reason = 2 * cost, f"blind {reason}"
    return Line(LineKind.SET, -cost, reason)


def _nil_lines(rules: Rules, entry: Entry) -> list[Line]:
    if rules.double_nil_win is not None and entry.bids == (NIL, NIL):
        if entry.won:
            return [Line(LineKind.NIL, -rules.double_nil_loss, "failed double nil")]
        return [Line(LineKind.NIL, rules.double_nil_win, "double nil")]
    lines = []
    for _, bid, tricks in entry.nils:
        win = rules.nil_win if bid == NIL else rules.blind_nil_win
        loss = rules.nil_loss if bid == NIL else rules.blind_nil_loss
        points, reason = (-loss, f"failed {bid}") if tricks else (win or 0, str(bid))
        lines.append(Line(LineKind.NIL, points, reason))
    return lines


def _take_bags(rules: Rules, held: int, new: int, unscored: int) -> tuple[list[Line], int]:
    """The lines for a hand's bags, and the side's count afterwards."""
    lines = []
    scored = new - unscored if rules.bag_points else new
    if scored and rules.has_bags:
        lines.append(Line(LineKind.BAGS, scored * rules.bag_points, quantity(scored, rules.bag)))
    if new > scored and rules.bag_limit is not None:
        lines.append(Line(LineKind.BAGS, 0, quantity(unscored, f"unscored {rules.bag}")))
    bags = held + new
    if rules.bag_limit is not None and bags >= rules.bag_limit:
        penalties, bags = divmod(bags, rules.bag_limit) if rules.bags_carry else (1, 0)
        reason = (
            f"{rules.bag} penalty" if penalties == 1 else f"for {penalties} {rules.bag} penalties"
        )
        lines.append(Line(LineKind.BAG_PENALTY, -penalties * rules.bag_penalty, reason))
    return lines, bags


def table_lines(entry: Entry, trick: str = "trick") -> list[Line]:
    """What the table ruled on this hand, whatever its bids and tricks."""
    lines = []
    if entry.penalty_tricks:
        all_of_them = entry.tricks and entry.penalty_tricks >= entry.won
        cost = f"every {trick}" if all_of_them else quantity(entry.penalty_tricks, trick)
        lines.append(Line(LineKind.RENEGE, 0, f"renege costs {cost}"))
    if entry.awarded_tricks:
        is_all = entry.bids and entry.awarded_tricks >= entry.contract
        given = "their bid" if is_all else quantity(entry.awarded_tricks, trick)
        lines.append(Line(LineKind.AWARD, 0, f"awarded {given}"))
    if entry.adjust or entry.note:
        note = f": {isolated(entry.note)}" if entry.note else ""
        lines.append(Line(LineKind.ADJUSTMENT, entry.adjust, f"agreed{note}"))
    return lines
