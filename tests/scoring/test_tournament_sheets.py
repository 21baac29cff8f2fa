"""Small games under the rules of real tournament sheets and other score keepers.

Each test names where its rule comes from. The hands are ours, and the results are model-labelled.
"""

from msgspec.structs import replace

from spades_score.scoring.scorecard import score
from tests.builders import card, game

LEAGUE = {
    "bidding": "team", "min_team_bid": 4, "bag_points": 0, "bag_limit": None, "win_score": 350,
    "lose_score": None,
}  # fmt: skip


def result(scored):
    return scored.winner, scored.totals, [side.bags for side in scored.now]


def test_twice_the_bid_is_a_set_and_one_fewer_is_not():
    """kingsofspades.cards, league rules."""
    scored = card("5 10, 4 3", "4 8, 4 5", "6 11, 4 2", set_at_double=True, **LEAGUE)
    assert result(scored) == (None, [-30, -40], [5, 1])


def test_a_third_set_loses_though_no_two_came_running():
    """paperzz.com, a 2017 tournament's rules."""
    missed, made = "8 7, 4 6", "7 7, 4 6"
    scored = card(missed, made, missed, made, missed, sets_to_lose=2, sets_in_all=3, **LEAGUE)
    assert result(scored) == (1, [-100, 200], [0, 10])


def test_under_four_in_the_unbid_hand_loses():
    """palavertreetheater.org, tournament rules."""
    scored = card("- 3, - 10", first_hand_unbid=True, first_hand_min=4, **LEAGUE)
    assert result(scored) == (1, [30, 100], [0, 0])


def test_only_a_boston_that_was_bid_wins():
    """jokerswildspades.com, FAQ."""
    options = LEAGUE | {"win_score": 500, "ten_bid_win": 200, "boston_wins": "bid"}
    assert result(card("10 13, 4 0", "13 13, 4 0", **options)) == (0, [400, -80], [3, 0])


def test_thirteen_bid_and_made_is_200_with_no_bonus_for_ten():
    """games.rmwinslow.com, Spades."""
    scored = card("10 10, 3 3", "13 13, 1 0", boston_bid_win=200)
    assert result(scored) == (None, [300, 20], [0, 0])


def test_a_ten_bonus_of_200_on_top_of_the_bid():
    """github.com/nforbes35/spades-score, tests."""
    hands = "6+4 10, 3 3", "6+5 12, 1 1", "6+4 9, 4 4"
    scored = card(*hands, ten_bid_win=300, ten_bid_grows=True, win_score=1000)
    assert result(scored) == (None, [511, 80], [1, 0])


def test_two_nils_made_are_400_and_a_failure_costs_only_its_bags():
    """spades.co, scoring, for the 400."""
    scored = card("nil+nil 0+0, 13 13", "nil+nil 0+2, 11 11", double_nil_win=400)
    assert result(scored) == (None, [402, 240], [2, 0])


def test_a_failed_nils_trick_is_a_bag_that_scores_nothing():
    """zone.msn.com, Spades."""
    scored = card("nil+2 1+1, 9 11", failed_nil_tricks="unscored bags")
    assert result(scored) == (None, [-120, 92], [1, 2])


def test_three_teams_of_two_at_13_tricks_a_hand():
    """github.com/Jus144tice/spades."""
    scored = card("2+2 5, 2+2 4, 3+2 4", players="ABCDEF", sides=3, tricks_per_hand=13)
    assert result(scored) == (None, [41, 40, -50], [1, 0, 0])


def test_level_when_time_is_called_one_more_hand_decides():
    """paperzz.com, a 2017 tournament's rules."""
    timed = game("7 7, 6 6", "6 6, 7 7", "5 5, 8 8", minutes=40, **LEAGUE)
    assert result(score(replace(timed, last_hand=2))) == (1, [180, 210], [0, 0])


def test_with_one_set_from_paper_the_next_puts_a_side_out():
    begun = game("5 8, 6 5", preset="cookout", start=[120, -50])
    sides = (begun.sides[0], replace(begun.sides[1], start_sets=1))
    assert result(score(replace(begun, sides=sides))) == (0, [170, -110], [3, 0])


def test_two_hands_on_paper_leave_two_of_four():
    begun = game("5 7, 5 6", "5 7, 5 6", preset="tournament", start=[120, 90])
    assert result(score(replace(begun, start_hands=2))) == (0, [220, 190], [4, 2])
