import pytest
from msgspec.structs import replace

from spades_score.scoring.scorecard import score
from spades_score.words import needs
from tests.builders import NAMES, NINE_HANDS, entry, game, hand

THREE = {"players": NAMES[:3], "sides": 3}


def lines(played, is_time_up=False, **held):
    return " / ".join(map("".join, needs.needs(score(replace(played, **held)), is_time_up)))


@pytest.mark.parametrize(
    ("played", "said"),
    [
        (game(*NINE_HANDS[:5]), "222 to go / 217 to go"),
        (game(*NINE_HANDS[:8]), "Bid 6 to reach 500 / Bid 3 to reach 500"),
        (game(*NINE_HANDS), " / "),
        (game(start=[370, 369]), "Bid 13 to reach 500 / 131 to go"),
        (game(start=[300, 299], ten_bid_win=200), "Bid 10 to reach 500 / 201 to go"),
        (game(start=[290, 10], preset="books"), "Bid 4 to reach 300 / 290 to go"),
        (game(start=[400, 390], max_team_bid=10), "Bid 10 to reach 500 / 110 to go"),
        (game(start=[495]), "Bid 2 to reach 500 / 500 to go"),  # Neither partner may bid 0.
        (game(start=[495], zero_bid=True), "Bid 1 to reach 500 / 500 to go"),
        (game(start=[495, 330], **THREE), "Bid 1 to reach 500 / Bid 17 to reach 500 / 500 to go"),
        (
            game(start=[390, 350], preset="suicide"),
            "Nil and 4 to reach 500 / Nil and 5 to reach 500",
        ),
        (game(preset="books", win_score=100), "100 to go / 100 to go"),  # Hand 1 has no bids.
        (game(start=[-100, -99]), "Out at −200 / 599 to go"),
        (game(start=[0, -1], lose_score=-50), "500 to go / Out at −50"),
        (game("7 7, 6 6", preset="tournament"), "3 hands left / 3 hands left"),
        (game("7 7, 6 6", hand_limit=2), "10 ahead / 10 behind"),
        (game(win_score=None, start=[5, 5, 1], **THREE), "Level / Level / 4 behind"),
        (game(start=[520, 300]), "220 ahead / 200 to go"),
    ],
)
def test_what_each_side_needs(played, said):
    assert lines(played) == said


@pytest.mark.parametrize(
    ("played", "rest"),
    [
        (game("7 7, 6 6", start=[440, 450]), ""),
        (game(start=[500, 500]), ""),
        (game(start=[-200, -200]), ""),
        (game("7 7, 6 6", start=[0, 10], hand_limit=1), ""),
        (game("6 6, 6 6, 5 5", start=[450, 450, 400], **THREE), " / 60 behind"),
        (game("6 6, 6 6, 9 5", start=[0, 0, -150], **THREE), " / 300 behind"),
    ],
)
def test_when_only_a_tie_keeps_the_game_going(played, rest):
    assert lines(played) == f"Level: one more hand / Level: one more hand{rest}"


def test_a_side_that_is_out_is_nobodys_leader():
    played = game("3 3, 3 3, 2 2, 9 5", start=[0, 0, 0, 400], sides=4, sets_to_lose=1)
    assert lines(played).split(" / ")[:3] == [*["Level: one more hand"] * 2, "10 behind"]


def test_the_last_hand_shows_who_is_ahead():
    played = game(start=[440, 474])
    assert lines(played, last_hand=1) == "34 behind / 34 ahead"
    assert lines(played, is_time_up=True) == "34 behind / 34 ahead"


def test_the_hand_in_play_bears_on_the_bid():
    played = game(start=[440, 474])
    ruled = (entry("- -", adjust=-20), entry("- -", penalty_tricks=3))
    assert lines(played, in_play=ruled) == "Bid 8 to reach 500 / 26 to go"
    assert lines(played, in_play=hand("6 -, 3 -")) == "60 to go / 26 to go"


@pytest.mark.parametrize(
    ("bids", "said"),
    [
        ("- -, - -", ""),
        ("nil+5 -, 3+3 -", "11 bid, 2 spare"),
        ("7 -, 6 -", "13 bid, none spare"),
        ("7 -, 7 -", "14 bid: someone will be set"),
    ],
)
def test_the_bids_are_added_up_once_they_are_in(bids, said):
    assert needs.spare(score(replace(game(), in_play=hand(bids)))) == said
