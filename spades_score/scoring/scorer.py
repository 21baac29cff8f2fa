"""One side's score for one hand, in the steps that docs/rules.md lists."""

from enum import Enum, auto
from typing import NamedTuple

from spades_score.scoring.game import NIL, Entry
from spades_score.scoring.rules import Rules
from spades_score.scoring.text import count, isolated

TRICK = 10
TEN_BID = 10


class LineKind(Enum):
    RENEGE = auto()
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
    sets: int = 0  # Those that count toward losing the game.
    new_bags: int = 0
    lines: tuple[Line, ...] = ()

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    def has(self, kind: LineKind) -> bool:
        return any(line.kind is kind for line in self.lines)


def score_side(rules: Rules, entry: Entry, before: Standing) -> Standing:
    nil_tricks = sum(tricks for _, _, tricks in entry.nils)
    counted = entry.won if rules.failed_nil_tricks == "help" else entry.won - nil_tricks
    counted = max(counted - entry.penalty_tricks, 0)

    lines = _nil_lines(rules, entry)
    new_bags, bags, is_set = 0, before.bags, False
    if entry.bids:
        over = counted - entry.contract
        is_set = over < 0 or _is_too_far_over(rules, entry, over)
        if is_set:
            lines.append(_set_line(rules, entry, over))
        elif not entry.has_nil or entry.contract:
            lines.append(_made_line(rules, entry))
        new_bags = 0 if is_set else over
        if rules.failed_nil_tricks == "bags":
            new_bags += nil_tricks
        bag_lines, bags = _take_bags(rules, before.bags, new_bags)
        lines += bag_lines
    else:
        lines.append(Line(LineKind.UNBID, TRICK * counted, f"for {count(counted, 'trick')}"))
    lines += table_lines(entry)

    sets = 0 if rules.sets_in_a_row and not is_set else before.sets + is_set
    total = before.total + sum(line.points for line in lines)
    return Standing(total, bags, sets, new_bags, tuple(lines))


def _is_ten_bid(rules: Rules, entry: Entry) -> bool:
    return rules.ten_bid_win is not None and entry.contract >= TEN_BID


def _is_too_far_over(rules: Rules, entry: Entry, over: int) -> bool:
    if rules.set_at_bags is None or over < rules.set_at_bags:
        return False
    return entry.contract > 0 and not entry.is_blind_bid and not _is_ten_bid(rules, entry)


def _made_line(rules: Rules, entry: Entry) -> Line:
    points, reason = TRICK * entry.contract, "made"
    if rules.ten_bid_win and _is_ten_bid(rules, entry) and rules.ten_bid_win > points:
        points, reason = rules.ten_bid_win, "ten bid"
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
    lines = []
    for _, bid, tricks in entry.nils:
        win = rules.nil_win if bid == NIL else rules.blind_nil_win
        loss = rules.nil_loss if bid == NIL else rules.blind_nil_loss
        points, reason = (-loss, f"failed {bid}") if tricks else (win or 0, str(bid))
        lines.append(Line(LineKind.NIL, points, reason))
    return lines


def _take_bags(rules: Rules, held: int, new: int) -> tuple[list[Line], int]:
    """The lines for a hand's bags, and the side's count afterwards."""
    lines = [Line(LineKind.BAGS, new * rules.bag_points, count(new, "bag"))] if new else []
    bags = held + new
    if rules.bag_limit is not None and bags >= rules.bag_limit:
        penalties, bags = divmod(bags, rules.bag_limit) if rules.bags_carry else (1, 0)
        reason = "bag penalty" if penalties == 1 else f"for {penalties} bag penalties"
        lines.append(Line(LineKind.BAG_PENALTY, -penalties * rules.bag_penalty, reason))
    return lines, bags


def table_lines(entry: Entry) -> list[Line]:
    """What the table ruled on this hand, whatever its bids and tricks."""
    lines = []
    if entry.penalty_tricks:
        all_of_them = entry.tricks and entry.penalty_tricks >= entry.won
        struck = "all tricks" if all_of_them else count(entry.penalty_tricks, "trick")
        lines.append(Line(LineKind.RENEGE, 0, f"renege: {struck} struck"))
    if entry.adjust or entry.note:
        note = f": {isolated(entry.note)}" if entry.note else ""
        lines.append(Line(LineKind.ADJUSTMENT, entry.adjust, f"agreed{note}"))
    return lines
