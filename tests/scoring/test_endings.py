from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from spades_score.scoring.endings import is_decided_at_start, out_on_starting_sets
from spades_score.scoring.scorecard import score
from spades_score.words import wording
from tests.builders import NINE_HANDS, card, entry, game, solo

NINE_PM = datetime(2026, 12, 18, 21, tzinfo=UTC)


def result(scored):
    return scored.winner, scored.totals, wording.how_it_ended(scored)


def test_first_to_the_target_wins():
    scored = card(*NINE_HANDS)
    assert result(scored) == (0, [522, 424], "From 122 behind, in 9 hands")
    assert [side.bags for side in scored.now] == [2, 4]


def test_exactly_the_target_is_enough():
    assert result(card("5 5, 8 8", start=[450])) == (0, [500, 80], "First to 500, in 1 more hand")


def test_when_both_pass_the_target_the_higher_wins():
    scored = card("5 5, 8 8", start=[480, 470])
    assert result(scored) == (1, [530, 550], "Highest of the sides past 500, in 1 more hand")


def test_level_past_the_target_means_another_hand():
    assert card("6 6, 7 7", start=[440, 430]).ending is None
    assert card("6 6, 7 7", "5 6, 7 7", start=[440, 430]).winner == 1


def test_the_tenth_bag_can_take_back_a_win():
    scored = card("4 6, 6 7", start=[468, 300], bags=[8])
    assert result(scored) == (None, [410, 361], "Unfinished after 1 more hand")


def test_bags_still_count_below_zero():
    scored = card("6 10, 3 3", start=[-1], bags=[9])
    assert (scored.totals, scored.now[0].bags) == ([-37, 30], 3)


def test_exactly_the_losing_score_loses_and_later_hands_do_not_count():
    scored = card("5 4, 7 9", "9 9, 4 4", start=[-150])
    assert result(scored) == (1, [-200, 72], "Falling to −200 put Ana & Cy out after 1 more hand")
    assert (scored.played, len(scored.game.hands)) == (1, 2)


def test_when_all_are_out_the_highest_wins():
    scored = card("7 6, 8 7", start=[-150, -150])
    assert result(scored) == (
        0,
        [-220, -230],
        "Falling to −220 put Ana & Cy out and falling to −230 put Ben & Di out after 1 more hand",
    )


def test_two_sets_in_a_row_lose_even_when_ahead():
    scored = card("4 7, 6 6", "7 6, 7 7", preset="new-york", start=[400, 100])
    assert result(scored) == (1, [290, 230], "2 sets in a row put Ana & Cy out after 2 more hands")


def test_a_made_hand_clears_sets_in_a_row_but_not_sets_in_all():
    hands = "7 6, 7 7", "6 6, 7 7", "7 6, 7 7"
    assert card(*hands, sets_to_lose=2).ending is None
    scored = card(*hands, sets_to_lose=2, sets_in_a_row=False)
    assert result(scored) == (1, [-80, 210], "2 sets put Ana & Cy out after 3 hands")


def test_one_set_can_lose():
    assert result(card("7 6, 7 7", sets_to_lose=1))[2] == "1 set put Ana & Cy out after 1 hand"


def test_being_out_comes_before_the_target():
    assert card("7 6, 7 7", start=[600], sets_to_lose=1).winner == 1


def test_being_out_is_not_remembered_after_a_level_hand():
    hands = "5 3, 7 7, 7 7", "5 5, 5 5, 7 7"
    assert solo(*hands, start=[-150]).ending is None


def test_a_boston_wins_from_behind():
    scored = card("8 13, 4 0", preset="tournament", start=[0, 300])
    assert result(scored) == (0, [80, 260], "A Boston in hand 1: all 13 tricks")


@pytest.mark.parametrize(
    ("hand", "wins", "winner"),
    [
        ("4 0, 10 13", "ten_bid", 1),
        ("4 0, 9 13", "ten_bid", None),
        ("4 0, 10 13", "never", None),
        ("4 1, 10 12", "always", None),
        ("- 0, - 13", "always", 1),
        ("4 0, 13 13", "bid", 1),
        ("4 0, 12 13", "bid", None),
        ("4 0, nil+13 1+12", "bid", None),
        ("- 0, - 13", "bid", None),
        ((entry("4 0"), entry("10 13", penalty_tricks=1)), "always", None),
    ],
)
def test_what_counts_as_a_boston(hand, wins, winner):
    assert card(hand, boston_wins=wins, lose_score=None).winner == winner


def test_the_leader_wins_at_the_hand_limit():
    assert card("6 6, 7 7", hand_limit=2).ending is None
    scored = card("7 7, 6 6", "7 7, 6 6", hand_limit=2)
    assert result(scored) == (0, [140, 120], "Ahead after 2 hands")


def test_level_at_the_hand_limit_means_another_hand():
    assert card("6 6, 7 7", "7 7, 6 6", "6 6, 7 7", hand_limit=2).played == 3


@pytest.mark.parametrize(
    ("hands", "stopped", "winner", "verdict", "reason"),
    [
        (["6 6, 7 7"], "leader", 1, "Ben & Di win", "Ahead when play stopped, after 1 hand"),
        (
            ["6 6, 7 7"],
            "draw",
            None,
            "A draw",
            "Stopped early, after 1 hand, and still a draw with Ben & Di 10 ahead",
        ),
        ([], "leader", None, "A draw", "Stopped before a hand was scored"),
        (NINE_HANDS, "draw", 0, "Ana & Cy win", "From 122 behind, in 9 hands"),
    ],
)
def test_stopping_early(hands, stopped, winner, verdict, reason):
    scored = score(replace(game(*hands), stopped=stopped))
    assert scored.winner == winner
    assert (wording.verdict(scored), wording.how_it_ended(scored)) == (verdict, reason)


def test_three_solo_players_share_17_tricks():
    assert solo("6 7, nil 0, 8 10").totals == [61, 100, 82]


def from_paper(*hands, sets=0, played=0, **details):
    """Ana & Cy bring the sets."""
    begun = game(*hands, **details)
    sides = (replace(begun.sides[0], start_sets=sets), *begun.sides[1:])
    return replace(begun, sides=sides, start_hands=played)


def test_either_limit_on_sets_puts_a_side_out():
    limits = {"sets_to_lose": 2, "sets_in_all": 3, "lose_score": None}
    missed, made = "7 6, 7 7", "6 6, 7 7"
    assert result(card(missed, missed, **limits))[2].startswith("2 sets in a row put Ana & Cy out")
    assert card(missed, made, missed, made, **limits).ending is None
    assert result(card(*[missed, made] * 3, **limits))[2] == "3 sets put Ana & Cy out after 5 hands"


@pytest.mark.parametrize(
    ("begun", "winner"),
    [
        (game("- 3, - 10", first_hand_min=4), 1),
        (game("- 4, - 9", first_hand_min=4), None),
        (game("3 3, 9 10", first_hand_min=4), None),
        (game("- 6, - 7", "- 3, - 10", first_hand_min=4), None),
        (game((entry("- 9", penalty_tricks=6), entry("- 4")), first_hand_min=4), 1),
        (game("- 7, - 6", first_hand_min=8), 0),
        (from_paper("- 3, - 10", played=1, first_hand_min=4), None),
    ],
)
def test_too_few_in_a_first_hand_with_no_bids_puts_a_side_out(begun, winner):
    assert score(begun).winner == winner


def test_a_side_out_in_the_first_hand_is_told_why():
    scored = card("- 3, - 10", preset="books", first_hand_min=4)
    assert result(scored) == (1, [30, 100], "Taking 3 books put Ana & Cy out after 1 hand")


@pytest.mark.parametrize(
    ("minutes", "minutes_over", "call"),
    [(None, None, "Last hand"), (40, None, "Time"), (40, 1, "Time"), (40, -5, "Last hand")],
)
def test_the_last_hand_ends_the_game_and_says_who_called_it(minutes, minutes_over, call):
    called = replace(game("7 7, 6 6", "7 7, 6 6", "4 4, 9 9", minutes=minutes), last_hand=2)
    if minutes_over is not None:
        called = replace(
            called, ends_at=NINE_PM, last_played=NINE_PM + timedelta(minutes=minutes_over)
        )
    assert result(score(called)) == (0, [140, 120], f"{call} was called: ahead after 2 hands")


def test_the_scorer_reads_no_clock():
    late = replace(game("7 7, 6 6", minutes=1), ends_at=NINE_PM, last_played=NINE_PM + timedelta(1))
    assert score(late).ending is None


def test_the_last_hand_is_counted_here_and_the_hand_limit_from_paper_too():
    assert score(replace(from_paper("7 7, 6 6", played=3), last_hand=2)).ending is None
    assert result(score(from_paper("7 7, 6 6", played=3, hand_limit=4)))[2] == "Ahead after 4 hands"


def test_a_run_of_sets_from_paper_starts_one_short_of_its_limit():
    assert out_on_starting_sets(from_paper(sets=5, sets_to_lose=2)) == []
    assert score(from_paper("7 6, 7 7", sets=5, sets_to_lose=2)).winner == 1
    assert score(from_paper("6 6, 7 7", "7 6, 7 7", sets=5, sets_to_lose=2)).ending is None


@pytest.mark.parametrize("limit", [{"sets_in_all": 2}, {"sets_to_lose": 2, "sets_in_a_row": False}])
def test_sets_from_paper_count_toward_a_limit_in_all(limit):
    assert [out_on_starting_sets(from_paper(sets=sets, **limit)) for sets in (1, 2)] == [[], [0]]
    assert score(from_paper("6 6, 7 7", "7 6, 7 7", sets=1, **limit)).winner == 1


@pytest.mark.parametrize(
    ("begun", "is_decided"),
    [
        (game(start=[320, 280]), False),
        (game(start=[320, 280], win_score=300), True),
        (game("4 4, 9 9", start=[320, 280], win_score=300), True),
        (game(start=[320, 320], win_score=300), False),
        (game(start=[-200, 0]), True),
        (from_paper(start=[10], played=4, hand_limit=4), True),
        (from_paper(start=[10], played=3, hand_limit=4), False),
        (game(preset="books", first_hand_min=4), False),
    ],
)
def test_whether_the_start_already_decides_the_game(begun, is_decided):
    assert is_decided_at_start(begun) == is_decided


def test_a_result_from_paper_is_a_stopped_game_with_no_hands():
    begun = game(start=[320, 510])
    assert score(begun).ending is None
    assert result(score(replace(begun, stopped="leader"))) == (1, [320, 510], "A result from paper")
