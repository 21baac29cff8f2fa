"""Every house rule, declared once with its label, help and range."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from spades_score.scoring.text import figure, listed, name_fault, note_fault

MAX_HANDS = 200
MAX_TRICKS = 26
MAX_SCORE = 1_000_000

WINNING, BIDS, BAGS, SETS = "Winning", "Bidding", "Bags", "Sets"
NILS, BIG_BIDS = "Nil", "Big bids"
POINTS = (0, 10_000)
YES_NO = {True: "Yes", False: "No"}


class RulesError(ValueError):
    """An option that is out of range, or that contradicts another."""

    def __init__(self, option: str, cause: str) -> None:
        super().__init__(f"{option}: {cause}")
        self.option, self.cause = option, cause


@dataclass(frozen=True)
class Option:
    """How one rule is asked for and checked."""

    group: str
    label: str
    help: str
    allows: tuple[int, int] | Mapping[Any, str]
    off: str = ""  # What None is called, for an option that can be turned off.
    needs: tuple[str, ...] = ()  # It has no effect while all of these are off.
    question: str = ""  # What the editor asks, where the answer is one tap.
    usual: Any = None  # The value that a Yes to that question starts from.
    under: str = ""  # The editor asks for it under the Yes of this other option.

    def fault(self, value: Any) -> str | None:
        if value is None and self.off:
            return None
        if isinstance(self.allows, tuple):
            low, high = self.allows
            if value is None or not low <= value <= high:
                return f"use a number from {figure(low)} to {high:,}"
        elif value not in self.allows:
            return "use " + listed([f'"{choice}"' for choice in self.allows], "or")
        return None

    def show(self, value: Any) -> str:
        if value is None:
            return self.off
        return figure(value) if isinstance(self.allows, tuple) else self.allows[value]


def option(default: Any, *declaration: Any, **extra: Any) -> Any:
    return field(default=default, metadata={"option": Option(*declaration, **extra)})


@dataclass(frozen=True)
class Rules:
    """A table's house rules. The defaults are Classic, and costs are positive numbers.

    A new option goes last, so that calls by position keep their meaning.
    """

    preset: str = "classic"
    name: str = "Classic"
    notes: str = ""

    # fmt: off
    win_score: int | None = option(
        500, WINNING, "Play to", "", (1, MAX_SCORE),
        off="No target", question="Do you play to a score?", usual=500)
    lose_score: int | None = option(
        -200, WINNING, "Out at", "", (-MAX_SCORE, MAX_SCORE),
        off="Never", question="Does a low score lose?", usual=-200)
    hand_limit: int | None = option(
        None, WINNING, "Number of hands", "The leader wins after that many.", (1, MAX_HANDS),
        off="No limit", question="A fixed number of hands?", usual=8)
    sets_to_lose: int | None = option(
        None, SETS, "Sets that lose the game", "A side that is set too often is out.",
        (1, MAX_HANDS), off="Never", question="Can sets lose the game?", usual=2)
    sets_in_a_row: bool = option(
        True, SETS, "Those sets are counted", "", {True: "In a row", False: "In all"},
        needs=("sets_to_lose",), under="sets_to_lose")
    boston_wins: str = option(
        "never", BIG_BIDS, "A Boston wins the game", "A Boston is one side taking every trick.",
        {"never": "Never", "always": "Always", "ten_bid": "On a bid of 10 or more",
         "bid": "Only if it was bid"}, question="Can a Boston win?", usual="always")
    bidding: str = option(
        "player", BIDS, "Who bids", "", {"player": "Each player", "team": "Each team"},
        question="Who bids?")
    min_team_bid: int = option(
        0, BIDS, "Lowest bid for a side", "Many tables call 4 “board”.", (0, 13),
        question="Is there a lowest bid?", usual=4)
    max_team_bid: int | None = option(
        None, BIDS, "Highest bid for a side", "It counts both partners’ bids.", (2, MAX_TRICKS),
        off="Every trick", question="Is there a highest bid?", usual=10)
    zero_bid: bool = option(
        False, BIDS, "A plain 0 may be bid", "It wins nothing and risks nothing.", YES_NO,
        question="May a player bid a plain 0?")
    first_hand_unbid: bool = option(
        False, BIDS, "Bids in the first hand", "If not, each trick in it scores 10.",
        {False: "Yes", True: "No"}, question="Is the first hand bid?")
    tricks_per_hand: int | None = option(
        None, BIDS, "Tricks in a hand", "Usually 13, or 17 with three sides.", (2, MAX_TRICKS),
        off="As usual", question="Change the tricks in a hand?", usual=13)
    set_cost: str = option(
        "bid", SETS, "A set costs", "A side that misses its bid is set.",
        {"bid": "10 a trick bid", "short": "10 a trick short", "none": "Nothing"})
    set_at_bags: int | None = option(
        None, SETS, "Extra tricks that are a set", "", (1, MAX_TRICKS),
        off="Never", question="Is going far over the bid a set?", usual=3)
    ten_bid_win: int | None = option(
        None, BIG_BIDS, "A made bid of 10 or more scores", "A bonus for bidding ten.", POINTS,
        off="As usual", question="10 for 200?", usual=200)
    ten_bid_loss: int | None = option(
        None, BIG_BIDS, "A missed bid of 10 or more costs", "If not, it is an ordinary set.",
        POINTS, off="As usual", needs=("ten_bid_win",),
        question="A special cost for missing ten?", usual=200)
    bag_points: int = option(
        1, BAGS, "A bag scores", "A bag is a trick over the bid.", (-10, 1))
    bag_limit: int | None = option(
        10, BAGS, "Bags that bring a penalty", "A bag is a trick over the bid.", (1, 100),
        off="No penalty", question="Bag penalty?", usual=10)
    bag_penalty: int = option(
        100, BAGS, "The bag penalty costs", "", POINTS, needs=("bag_limit",), under="bag_limit")
    bags_carry: bool = option(
        True, BAGS, "Bags past the limit", "Carried over, they count toward the next penalty.",
        {True: "Carry over", False: "Are dropped"}, needs=("bag_limit",))
    nil_win: int | None = option(
        100, NILS, "A made nil scores", "A bid to take no tricks.", POINTS,
        off="No nil", question="Nil?", usual=100)
    nil_loss: int = option(
        100, NILS, "A failed nil costs", "", POINTS, needs=("nil_win",), under="nil_win")
    blind_nil_win: int | None = option(
        None, NILS, "A made blind nil scores", "Nil, bid before seeing the cards.", POINTS,
        off="No blind nil", question="Blind nil?", usual=200)
    blind_nil_loss: int = option(
        200, NILS, "A failed blind nil costs", "", POINTS,
        needs=("blind_nil_win",), under="blind_nil_win")
    failed_nil_tricks: str = option(
        "bags", NILS, "A failed nil’s tricks", "",
        {"bags": "Are bags", "unscored bags": "Are bags, but score nothing",
         "help": "Help the partner", "ignored": "Are ignored"},
        needs=("nil_win", "blind_nil_win"))
    blind_min_bid: int | None = option(
        None, NILS, "Lowest blind bid", "A number, bid unseen, that scores double.",
        (1, MAX_TRICKS), off="No blind bids", question="Blind bids?", usual=7)
    blind_loss_doubled: bool = option(
        True, NILS, "A missed blind bid costs", "", {True: "Double", False: "The usual"},
        needs=("blind_min_bid",), under="blind_min_bid")
    blind_deficit: int = option(
        0, NILS, "Points behind to bid blind", "This holds for blind nil too.", POINTS,
        needs=("blind_nil_win", "blind_min_bid"),
        question="Must a side be behind to bid blind?", usual=100)
    minutes: int | None = option(
        None, WINNING, "Minutes to play", "When time is up, the hand in play is the last.",
        (1, 600), off="No clock", question="A time limit?", usual=60)
    first_hand_min: int | None = option(
        None, BIDS, "Tricks needed in an unbid hand 1", "A side that takes too few is out.",
        (1, MAX_TRICKS), off="None", needs=("first_hand_unbid",),
        question="Can hand 1 lose the game?", usual=4)
    trick_word: str = option(
        "tricks", BIDS, "The table says", "Every screen and printout uses these words.",
        {"tricks": "Tricks and bags", "books": "Books and sandbags"})
    set_at_double: bool = option(
        False, SETS, "Twice the bid is a set", "Bid 4 and take 8, and the side is set.", YES_NO,
        question="Is twice the bid a set?")
    ten_bid_grows: bool = option(
        False, BIG_BIDS, "Each trick bid past ten adds 10", "With 10 for 200, a bid of 11 is 210.",
        YES_NO, needs=("ten_bid_win",), question="More for a bid past ten?")
    boston_bid_win: int | None = option(
        None, BIG_BIDS, "A made bid of every trick scores", "A miss is a set like any other.",
        POINTS, off="As usual", question="A bonus for bidding every trick?", usual=200)
    nil_required: bool = option(
        False, NILS, "One partner must bid nil", "In every hand, as in Suicide.", YES_NO,
        needs=("nil_win",), question="Must one partner bid nil?")
    double_nil_win: int | None = option(
        None, NILS, "Two nils, both made, score", "Two partners’ nils win or lose as one.", POINTS,
        off="Each its own", needs=("nil_win",), question="Double nil?", usual=400)
    double_nil_loss: int = option(
        0, NILS, "Two nils cost, if either fails", "", POINTS,
        needs=("double_nil_win",), under="double_nil_win")
    sets_in_all: int | None = option(
        None, SETS, "Sets in all that lose the game", "It counts every set of the game.",
        (1, MAX_HANDS), off="Never", question="Also limit the total of sets?", usual=3)
    # fmt: on

    def __post_init__(self) -> None:
        faults = {"name": name_fault(self.name), "notes": note_fault(self.notes)}
        faults |= {name: each.fault(getattr(self, name)) for name, each in OPTIONS.items()}
        for name, fault in faults.items():
            if fault:
                raise RulesError(name, fault)
        self._refuse_contradictions()

    def _refuse_contradictions(self) -> None:
        for name in ("min_team_bid", "blind_min_bid"):
            lowest = getattr(self, name) or 0
            if self.max_team_bid and lowest > self.max_team_bid:
                raise RulesError(name, f"{lowest} is above the highest bid, {self.max_team_bid}")
            if self.tricks_per_hand and lowest > self.tricks_per_hand:
                raise RulesError(name, f"a hand has only {self.tricks_per_hand} tricks")
        if self.win_score and self.lose_score and self.lose_score >= self.win_score:
            raise RulesError("lose_score", f"it must be below the winning score, {self.win_score}")

    def tricks_at(self, table: tuple[int, ...]) -> int:
        """How many tricks a hand has. A table is the number of players on each side."""
        return self.tricks_per_hand or (17 if len(table) == 3 else 13)

    @property
    def trick(self) -> str:
        """The table's word for one trick."""
        return "book" if self.trick_word == "books" else "trick"

    @property
    def bag(self) -> str:
        """The table's word for one bag."""
        return "sandbag" if self.trick_word == "books" else "bag"

    @property
    def has_nil(self) -> bool:
        """Whether there is a nil of either kind."""
        return self.nil_win is not None or self.blind_nil_win is not None

    @property
    def has_bags(self) -> bool:
        """Whether a bag can move the score. If not, no screen speaks of them."""
        return self.bag_points != 0 or self.bag_limit is not None


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"]
    for group in (WINNING, BIDS, BAGS, SETS, NILS, BIG_BIDS)
    for each in fields(Rules)
    if each.metadata and each.metadata["option"].group == group
}


def off_value(name: str) -> Any:
    """What an option holds when a table does without it."""
    return None if OPTIONS[name].off else getattr(Rules, name)


def is_off(name: str, value: Any) -> bool:
    """An option that every table must choose, such as what a set costs, is never off."""
    return bool(OPTIONS[name].question) and value == off_value(name)


def without_effect(rules: Rules, table: tuple[int, ...] = (2, 2)) -> set[str]:
    """The options that the other rules, or the table, leave nothing to do."""
    idle, on = _ruled_out(rules, table), set[str]()
    for name, declared in OPTIONS.items():  # Each is declared after those that it needs.
        if declared.needs and on.isdisjoint(declared.needs):
            idle.add(name)
        if name not in idle and not is_off(name, getattr(rules, name)):
            on.add(name)
    return idle


def _ruled_out(r: Rules, table: tuple[int, ...]) -> set[str]:
    """The options that are about a bid which nobody could make."""
    has_partners, tricks = table[0] == 2, r.tricks_at(table)
    must_bid_nil = has_partners and r.nil_required and r.nil_win is not None
    bids_freely = has_partners and not must_bid_nil
    highest = min(r.max_team_bid or tricks, tricks)
    can_apply = {
        "bidding": bids_freely,
        "zero_bid": not r.min_team_bid or (bids_freely and r.bidding == "player"),
        "nil_required": has_partners,
        "double_nil_win": bids_freely and not r.min_team_bid,
        "blind_min_bid": not must_bid_nil,
        "ten_bid_win": highest >= 10,
        "ten_bid_grows": highest > 10,
        "boston_bid_win": highest == tricks,
    }
    return {name for name in can_apply if not can_apply[name]}


def differing(*rule_sets: Rules) -> list[str]:
    """The options on which rule sets disagree. One that has no effect counts as off."""
    in_use = [_in_use(rules) for rules in rule_sets]
    return [name for name in OPTIONS if len({each.get(name) for each in in_use}) > 1]


def _in_use(rules: Rules) -> dict[str, Any]:
    names = OPTIONS.keys() - without_effect(rules)
    return {name: getattr(rules, name) for name in names if not is_off(name, getattr(rules, name))}


def differences(*rule_sets: Rules) -> dict[str, list[str]]:
    """The label of each option that differs, with every set's value, or a dash for no effect."""
    rows: dict[str, list[str]] = {}
    idle_options = [without_effect(rules) for rules in rule_sets]
    for name in differing(*rule_sets):
        rows[OPTIONS[name].label] = [
            "—" if name in idle else OPTIONS[name].show(getattr(rules, name))
            for rules, idle in zip(rule_sets, idle_options, strict=True)
        ]
    return rows
