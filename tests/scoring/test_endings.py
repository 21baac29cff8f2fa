import pytest
from msgspec.structs import replace

from spades_score.scoring.scorecard import score
from spades_score.words import wording
from tests.builders import NINE_HANDS, card, entry, game, solo


def result(scored):
    return scored.winner, scored.totals, wording.how_it_ended(scored)


def test_first_to_the_target_wins():
    scored = card(*NINE_HANDS)
    assert result(scored) == (0, [522, 424], "First to 500, from 122 behind")
    assert [side.bags for side in scored.now] == [2, 4]


def test_exactly_the_target_is_enough():
    assert result(card("5 5, 8 8", start=[450])) == (0, [500, 80], "First to 500")


def test_when_both_pass_the_target_the_higher_wins():
    scored = card("5 5, 8 8", start=[480, 470])
    assert result(scored) == (1, [530, 550], "Highest past 500, from 10 behind")


def test_level_past_the_target_means_another_hand():
    assert card("6 6, 7 7", start=[440, 430]).ending is None
    assert card("6 6, 7 7", "5 6, 7 7", start=[440, 430]).winner == 1


def test_the_tenth_bag_can_take_back_a_win():
    assert result(card("4 6, 6 7", start=[468, 300], bags=[8])) == (None, [410, 361], "Unfinished")


def test_bags_still_count_below_zero():
    scored = card("6 10, 3 3", start=[-1], bags=[9])
    assert (scored.totals, scored.now[0].bags) == ([-37, 30], 3)


def test_exactly_the_losing_score_loses_and_later_hands_do_not_count():
    scored = card("5 4, 7 9", "9 9, 4 4", start=[-150])
    assert result(scored) == (1, [-200, 72], "Ana & Cy went out at −200")
    assert (scored.played, len(scored.game.hands)) == (1, 2)


def test_when_all_are_out_the_highest_wins():
    scored = card("7 6, 8 7", start=[-150, -150])
    assert result(scored) == (
        0,
        [-220, -230],
        "Ana & Cy went out at −220; Ben & Di went out at −230",
    )


def test_two_sets_in_a_row_lose_even_when_ahead():
    scored = card("4 7, 6 6", "7 6, 7 7", preset="new-york", start=[400, 100])
    assert result(scored) == (1, [290, 230], "Ana & Cy went out on 2 sets in a row")


def test_a_made_hand_clears_sets_in_a_row_but_not_sets_in_all():
    hands = "7 6, 7 7", "6 6, 7 7", "7 6, 7 7"
    assert card(*hands, sets_to_lose=2).ending is None
    scored = card(*hands, sets_to_lose=2, sets_in_a_row=False)
    assert result(scored) == (1, [-80, 210], "Ana & Cy went out on 2 sets")


def test_one_set_can_lose():
    assert wording.how_it_ended(card("7 6, 7 7", sets_to_lose=1)) == "Ana & Cy went out on 1 set"


def test_being_out_comes_before_the_target():
    assert card("7 6, 7 7", start=[600], sets_to_lose=1).winner == 1


def test_being_out_is_not_remembered_after_a_level_hand():
    hands = "5 3, 7 7, 7 7", "5 5, 5 5, 7 7"
    assert solo(*hands, start=[-150]).ending is None


def test_a_boston_wins_from_behind():
    scored = card("8 13, 4 0", preset="tournament", start=[0, 300])
    assert result(scored) == (0, [80, 260], "A Boston: every trick of the hand, from 300 behind")


@pytest.mark.parametrize(
    ("hand", "wins", "winner"),
    [
        ("4 0, 10 13", "ten_bid", 1),
        ("4 0, 9 13", "ten_bid", None),
        ("4 0, 10 13", "never", None),
        ("4 1, 10 12", "always", None),
        ("- 0, - 13", "always", 1),
        ((entry("4 0"), entry("10 13", penalty_tricks=1)), "always", None),
    ],
)
def test_what_counts_as_a_boston(hand, wins, winner):
    assert card(hand, boston_wins=wins).winner == winner


def test_the_leader_wins_at_the_hand_limit():
    assert card("6 6, 7 7", hand_limit=2).ending is None
    scored = card("7 7, 6 6", "7 7, 6 6", hand_limit=2)
    assert result(scored) == (0, [140, 120], "Ahead after 2 hands")


def test_level_at_the_hand_limit_means_another_hand():
    assert card("6 6, 7 7", "7 7, 6 6", "6 6, 7 7", hand_limit=2).played == 3


@pytest.mark.parametrize(
    ("hands", "stopped", "winner", "verdict", "reason"),
    [
        (["6 6, 7 7"], "leader", 1, "Ben & Di win", "Ahead when play stopped"),
        (["6 6, 7 7"], "draw", None, "A draw", "Stopped early"),
        ([], "leader", None, "A draw", "Stopped early"),
        (NINE_HANDS, "draw", 0, "Ana & Cy win", "First to 500, from 122 behind"),
    ],
)
def test_stopping_early(hands, stopped, winner, verdict, reason):
    scored = score(replace(game(*hands), stopped=stopped))
    assert scored.winner == winner
    assert (wording.verdict(scored), wording.how_it_ended(scored)) == (verdict, reason)


def test_three_solo_players_share_17_tricks():
    assert solo("6 7, nil 0, 8 10").totals == [61, 100, 82]
