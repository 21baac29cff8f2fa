"""Games written the way a score sheet reads: "4+3 9, nil+5 0+6" is one hand."""

from dataclasses import replace

from spades_score.scoring import play
from spades_score.scoring.game import Entry, Game, Side
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.scorecard import score

NAMES = ["Ana", "Ben", "Cy", "Di"]
OTHERS = ["Ed", "Flo", "Gus", "Hal"]

# Ana & Cy win this 522 to 424 under Classic.
NINE_HANDS = [
    "4+3 9, 2+3 4",
    "3+2 6, 4+2 7",
    "2+2 7, nil+5 0+6",
    "3+3 8, 1+4 5",
    "3+2 5, 4+3 8",
    "1+3 7, 3+3 6",
    "5+nil 5+0, 4+3 8",
    "4+3 7, 2+4 6",
    "5+3 9, 2+3 4",
]


# NINE_HANDS as taps. The bidding starts one seat further left in each hand.
NINE_HANDS_TAPS = [
    "4 2 3 3 9",
    "4 2 2 3 6",
    "2 5 2 nil 0 7",
    "4 3 1 3 8",
    "3 4 2 3 5",
    "3 3 3 1 7",
    "nil 3 5 4 0 5",
    "4 4 2 3 7",
    "5 2 3 3 9",
]


def entry(text, **extras):
    """Bids, then tricks. A dash is none of either."""
    bids, tricks = (
        () if part == "-" else tuple(int(x) if x.isdigit() else x for x in part.split("+"))
        for part in text.strip().rsplit(" ", 1)
    )
    return Entry(bids, tricks, **extras)


def hand(text):
    return text if isinstance(text, tuple) else tuple(map(entry, text.split(",")))


def rules(preset="classic", **options):
    return replace(PRESETS[preset], **options)


def game(*hands, players=NAMES, sides=2, start=(), bags=(), **options):
    seated = play.seat(players, sides)
    starts = zip(seated, [*start, 0, 0, 0, 0], [*bags, 0, 0, 0, 0], strict=False)
    sides = tuple(Side(side.players, "", points, held) for side, points, held in starts)
    return Game(rules(**options), sides, tuple(map(hand, hands)))


def card(*hands, **details):
    return score(game(*hands, **details))


def solo(*hands, count=3, **details):
    return card(*hands, players=NAMES[:count], sides=count, **details)


# Nearly every option away from its default.
ODD = rules(
    win_score=400, lose_score=-100, hand_limit=9, sets_to_lose=3, sets_in_a_row=False,
    boston_wins="always", bidding="team", min_team_bid=3, max_team_bid=11, zero_bid=True,
    first_hand_unbid=True, tricks_per_hand=14, set_cost="short", set_at_bags=4, ten_bid_win=150,
    ten_bid_loss=120, bag_points=-1, bag_limit=7, bag_penalty=70, bags_carry=False, nil_win=50,
    nil_loss=60, blind_nil_win=110, blind_nil_loss=130, failed_nil_tricks="ignored",
    blind_min_bid=6, blind_loss_doubled=False, blind_deficit=80, minutes=45, first_hand_min=3,
    set_at_double=True, double_nil_win=300, double_nil_loss=90, ten_bid_grows=True,
    boston_bid_win=400,
)  # fmt: skip
