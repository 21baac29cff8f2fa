"""Every house rule, declared once with its label, help and range."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from spades_score.scoring.text import figure, listed, name_fault, note_fault

MAX_HANDS = 200
MAX_TRICKS = 26
MAX_SCORE = 1_000_000

WINNING, BIDS, BAGS, SETS = "Winning", "Bidding", "Bags", "Sets"
NILS, BIG_BIDS = "Nil and blind bids", "Big bids"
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
    needs: tuple[str, ...] = ()  # It has no effect while all of these are off,
    unless: str = ""  # or while this one is on.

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

    def is_off(self, value: Any) -> bool:
        return value is None or (self.allows == YES_NO and not value)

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
        500, WINNING, "Play to", "Reaching this score wins.", (1, MAX_SCORE), off="No target")
    lose_score: int | None = option(
        -200, WINNING, "Out at", "Falling to this score loses.",
        (-MAX_SCORE, MAX_SCORE), off="Never")
    hand_limit: int | None = option(
        None, WINNING, "Number of hands", "The leader wins after this many hands.",
        (1, MAX_HANDS), off="No limit")
    sets_to_lose: int | None = option(
        None, SETS, "Sets that lose the game", "A side is out once it is set this often.",
        (1, MAX_HANDS), off="Never")
    sets_in_a_row: bool = option(
        True, SETS, "Those sets are counted", "In a row, any hand without a set clears the count.",
        {True: "In a row", False: "In all"}, needs=("sets_to_lose",))
    boston_wins: str = option(
        "never", BIG_BIDS, "A Boston wins the game", "A Boston is one side taking every trick.",
        {"never": "Never", "always": "Always", "ten_bid": "On a bid of 10 or more",
         "bid": "Only if it was bid"})
    bidding: str = option(
        "player", BIDS, "Who bids", "Partners’ bids are added, or the team gives one number.",
        {"player": "Each player", "team": "Each team"})
    min_team_bid: int = option(
        0, BIDS, "Lowest bid for a side", "“Board” is 4. A nil’s partner must reach it alone.",
        (0, 13))
    max_team_bid: int | None = option(
        None, BIDS, "Highest bid for a side", "The most that partners may bid together.",
        (2, MAX_TRICKS), off="Every trick")
    zero_bid: bool = option(
        False, BIDS, "A plain 0 may be bid", "Unlike nil, it wins and risks nothing.", YES_NO)
    first_hand_unbid: bool = option(
        False, BIDS, "First hand without bids", "Each trick of hand 1 scores 10.", YES_NO)
    tricks_per_hand: int | None = option(
        None, BIDS, "Tricks in a hand", "Usually 13. Three sides have 17, or 18 with jokers.",
        (2, MAX_TRICKS), off="As usual")
    set_cost: str = option(
        "bid", SETS, "A set costs", "A side that misses its bid is set.",
        {"bid": "10 a trick bid", "short": "10 a trick short", "none": "Nothing"})
    set_at_bags: int | None = option(
        None, SETS, "Extra tricks that are a set", "Going this far over the bid is a set too.",
        (1, MAX_TRICKS), off="Never")
    ten_bid_win: int | None = option(
        None, BIG_BIDS, "A made bid of 10 or more scores", "For “10 for 200”, put 200.",
        POINTS, off="As usual")
    ten_bid_loss: int | None = option(
        None, BIG_BIDS, "A missed bid of 10 or more costs", "In place of the usual cost of a set.",
        POINTS, off="As usual", needs=("ten_bid_win",))
    bag_points: int = option(
        1, BAGS, "A bag scores", "A bag is a trick over the bid.", (-10, 1))
    bag_limit: int | None = option(
        10, BAGS, "Bags that bring a penalty", "They add up from hand to hand.",
        (1, 100), off="No penalty")
    bag_penalty: int = option(
        100, BAGS, "The bag penalty costs", "Put 110 if it also cancels the ten bags’ points.",
        POINTS, needs=("bag_limit",))
    bags_carry: bool = option(
        True, BAGS, "Bags past the limit", "Carried over, one hand can cost two penalties.",
        {True: "Carry over", False: "Are dropped"}, needs=("bag_limit",))
    nil_win: int | None = option(
        100, NILS, "A made nil scores", "Nil is a bid to take no tricks.", POINTS, off="No nil")
    nil_loss: int = option(
        100, NILS, "A failed nil costs", "One trick fails it.", POINTS, needs=("nil_win",))
    blind_nil_win: int | None = option(
        None, NILS, "A made blind nil scores", "Nil, bid before seeing the cards.",
        POINTS, off="No blind nil")
    blind_nil_loss: int = option(
        200, NILS, "A failed blind nil costs", "One trick fails it.",
        POINTS, needs=("blind_nil_win",))
    failed_nil_tricks: str = option(
        "bags", NILS, "A failed nil’s tricks", "What becomes of the tricks the nil bidder took.",
        {"bags": "Are bags", "unscored bags": "Are bags, but score nothing",
         "help": "Help the partner", "ignored": "Are ignored"},
        needs=("nil_win", "blind_nil_win"))
    blind_min_bid: int | None = option(
        None, NILS, "Lowest blind bid", "A side may bid this or more unseen, for double.",
        (1, MAX_TRICKS), off="No blind bids")
    blind_loss_doubled: bool = option(
        True, NILS, "A missed blind bid costs", "A made one always scores double.",
        {True: "Double", False: "The usual"}, needs=("blind_min_bid",))
    blind_deficit: int = option(
        0, NILS, "Points behind to bid blind", "For blind nil too. With 0, anyone may.",
        POINTS, needs=("blind_nil_win", "blind_min_bid"))
    minutes: int | None = option(
        None, WINNING, "Minutes to play", "When time is up, the hand in play is the last.",
        (1, 600), off="No clock")
    first_hand_min: int | None = option(
        None, BIDS, "Tricks needed in an unbid hand 1", "A side that takes fewer is out.",
        (1, MAX_TRICKS), off="None", needs=("first_hand_unbid",))
    trick_word: str = option(
        "tricks", BIDS, "The table says", "Every screen and printout uses these words.",
        {"tricks": "Tricks and bags", "books": "Books and sandbags"})
    set_at_double: bool = option(
        False, SETS, "Twice the bid is a set", "Bid 4 and take 8, and the side is set.", YES_NO)
    ten_bid_grows: bool = option(
        False, BIG_BIDS, "Each trick bid past ten adds 10", "With 10 for 200, a bid of 11 is 210.",
        YES_NO, needs=("ten_bid_win",))
    boston_bid_win: int | None = option(
        None, BIG_BIDS, "A made bid of every trick scores", "A miss is a set like any other.",
        POINTS, off="As usual")
    nil_required: bool = option(
        False, NILS, "One partner must bid nil", "In every hand, as in Suicide.",
        YES_NO, needs=("nil_win",))
    double_nil_win: int | None = option(
        None, NILS, "Two nils, both made, score", "When both partners bid nil, in place of each.",
        POINTS, off="Each its own", needs=("nil_win",), unless="nil_required")
    double_nil_loss: int = option(
        0, NILS, "Two nils cost, if either fails", "It is paid once.",
        POINTS, needs=("double_nil_win",))
    sets_in_all: int | None = option(
        None, SETS, "Sets in all that lose the game", "A second limit, however far apart they are.",
        (1, MAX_HANDS), off="Never")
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

    @property
    def trick(self) -> str:
        """The table's word for one trick."""
        return "book" if self.trick_word == "books" else "trick"

    @property
    def bag(self) -> str:
        """The table's word for one bag."""
        return "sandbag" if self.trick_word == "books" else "bag"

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


def without_effect(values: Mapping[str, Any]) -> set[str]:
    """The options that the others leave nothing to do. Each is declared after those it needs."""
    on, idle = set[str](), set[str]()
    for name, declared in OPTIONS.items():
        if (declared.needs and on.isdisjoint(declared.needs)) or declared.unless in on:
            idle.add(name)
        elif values[name] is not None and values[name] is not False:
            on.add(name)
    return idle


def _in_force(rules: Rules) -> dict[str, Any]:
    """The options that are on, and have an effect."""
    values = vars(rules)
    idle = without_effect(values)
    return {
        name: values[name]
        for name, each in OPTIONS.items()
        if name not in idle and not each.is_off(values[name])
    }


def differences(*rule_sets: Rules) -> dict[str, list[str]]:
    """The options on which rule sets disagree: each one's label, and every set's value.

    A value that has no effect is a dash, which agrees only with an option that is off.
    """
    forces = [_in_force(rules) for rules in rule_sets]
    sets = [(vars(rules), without_effect(vars(rules))) for rules in rule_sets]
    return {
        each.label: ["—" if name in idle else each.show(values[name]) for values, idle in sets]
        for name, each in OPTIONS.items()
        if len({force.get(name) for force in forces}) > 1
    }
