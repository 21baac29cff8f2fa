"""The rule sets that come with the app. docs/rules.md gives their sources."""

from typing import Any

from spades_score.scoring.rules import Rules

_ALL = (
    Rules(),
    Rules(
        "books",
        "Books",
        "The 2♣ leads the first hand. No spade on a hand’s first trick. "
        "A blind nil trades one card. No table talk.",
        bidding="team",
        min_team_bid=4,
        zero_bid=True,
        first_hand_unbid=True,
        bag_points=0,
        bag_limit=5,
        blind_nil_win=200,
        failed_nil_tricks="help",
        ten_bid_win=200,
        win_score=300,
        lose_score=None,
        trick_word="books",
    ),
    Rules(
        "pagat",
        "Online standard",
        "A blind nil trades two cards.",
        blind_nil_win=200,
        blind_deficit=100,
        lose_score=None,
    ),
    Rules("beginner", "Beginner", set_cost="none", nil_win=None, lose_score=None),
    Rules(
        "new-york",
        "New York",
        bidding="team",
        min_team_bid=4,
        max_team_bid=10,
        first_hand_unbid=True,
        set_at_bags=3,
        bag_points=0,
        bag_limit=None,
        nil_win=None,
        ten_bid_win=200,
        ten_bid_loss=200,
        blind_min_bid=6,
        blind_loss_doubled=False,
        blind_deficit=100,
        sets_to_lose=2,
        boston_wins="ten_bid",
        lose_score=None,
    ),
    Rules(
        "blind-seven", "Blind Seven", bidding="team", nil_win=None, blind_min_bid=7, lose_score=None
    ),
    Rules(
        "cookout",
        "Cookout",
        "The top trumps are joker, joker, deuce, ace.",
        bidding="team",
        min_team_bid=4,
        ten_bid_win=150,
        ten_bid_loss=150,
        boston_bid_win=200,
        win_score=350,
        sets_to_lose=2,
        sets_in_a_row=False,
        bag_points=0,
        bag_limit=None,
        nil_win=None,
        lose_score=None,
    ),
    Rules(
        "tournament",
        "Tournament",
        bidding="team",
        min_team_bid=4,
        bag_points=0,
        ten_bid_win=200,
        ten_bid_loss=100,
        boston_wins="always",
        hand_limit=4,
        win_score=None,
        bag_limit=None,
        nil_win=None,
        lose_score=None,
    ),
    Rules("suicide", "Suicide", nil_required=True, min_team_bid=4),
    Rules(
        "whiz",
        "Whiz",
        "Bid nil, or the number of spades in your hand.",
        failed_nil_tricks="unscored bags",
    ),
    Rules(
        "mirror",
        "Mirror",
        "Bid the number of spades in your hand. With none, that is a nil.",
        failed_nil_tricks="unscored bags",
    ),
)

PRESETS = {rules.preset: rules for rules in _ALL}

# These sentences of the presets' notes hold only while an option is on.
NOTE_NEEDS = {
    "A blind nil trades one card.": "blind_nil_win",
    "A blind nil trades two cards.": "blind_nil_win",
    "Bid nil, or the number of spades in your hand.": "nil_win",
    "With none, that is a nil.": "nil_win",
}

# These presets were mended after their first release, and here are the values that they had then.
# A file that names only its preset is still recognised as the game that was imported before.
BEFORE_MENDING: dict[str, dict[str, Any]] = {
    "cookout": {"boston_bid_win": None},
    "whiz": {"failed_nil_tricks": "bags"},
    "mirror": {"failed_nil_tricks": "bags"},
}
