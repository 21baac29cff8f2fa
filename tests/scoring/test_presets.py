import pytest

from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import OPTIONS, Rules
from tests.builders import card

TEAM_BIDS = {"bidding": "team"}
BOARD = TEAM_BIDS | {"min_team_bid": 4, "bag_points": 0}
PLAIN = {"bag_limit": None, "nil_win": None}

# How each differs from Classic, besides having no losing score.
DIFFERENCES = {
    "books": BOARD | {
        "zero_bid": True, "first_hand_unbid": True, "bag_limit": 5, "blind_nil_win": 200,
        "failed_nil_tricks": "help", "ten_bid_win": 200, "win_score": 300, "trick_word": "books",
    },
    "pagat": {"blind_nil_win": 200, "blind_deficit": 100},
    "beginner": {"set_cost": "none", "nil_win": None},
    "new-york": BOARD | PLAIN | {
        "max_team_bid": 10, "first_hand_unbid": True, "set_at_bags": 3, "ten_bid_win": 200,
        "ten_bid_loss": 200, "blind_min_bid": 6, "blind_loss_doubled": False, "blind_deficit": 100,
        "sets_to_lose": 2, "boston_wins": "ten_bid",
    },
    "blind-seven": TEAM_BIDS | {"nil_win": None, "blind_min_bid": 7},
    "cookout": BOARD | PLAIN | {
        "ten_bid_win": 150, "ten_bid_loss": 150, "win_score": 350, "sets_to_lose": 2,
        "sets_in_a_row": False, "boston_bid_win": 200,
    },
    "tournament": BOARD | PLAIN | {
        "ten_bid_win": 200, "ten_bid_loss": 100, "boston_wins": "always", "hand_limit": 4,
        "win_score": None,
    },
}  # fmt: skip
# These keep Classic's losing score.
VARIANTS = {
    "suicide": {"nil_required": True, "min_team_bid": 4},
    "whiz": {"failed_nil_tricks": "unscored bags"},
    "mirror": {"failed_nil_tricks": "unscored bags"},
}


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - {"classic"}))
def test_a_preset_is_as_its_source_gives_it(preset):
    values = {name: getattr(PRESETS[preset], name) for name in OPTIONS}
    changed = {name: value for name, value in values.items() if value != getattr(Rules, name)}
    expected = (
        VARIANTS[preset] if preset in VARIANTS else DIFFERENCES[preset] | {"lose_score": None}
    )
    assert changed == expected


@pytest.mark.parametrize("preset", ["whiz", "mirror"])
def test_a_failed_nils_trick_is_a_bag_that_scores_nothing(preset):
    """The example at zone.msn.com: a nil and a 2 take 1 and 1."""
    side = card("nil+2 1+1, 5+5 11", preset=preset).now[0]
    assert (side.total, side.bags) == (-120, 1)
