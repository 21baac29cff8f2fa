import pytest
from msgspec.structs import replace

from spades_score.scoring import play
from spades_score.scoring.game import Side
from tests.builders import game


def test_a_rematch_keeps_the_table_and_starts_from_nothing():
    played = game("7 7, 6 6", preset="books")
    played = replace(played, sides=(Side(("Ana", "Cy"), "Aces", 90, 3), played.sides[1]))
    again = play.rematch(played)
    assert again.sides == (Side(("Ana", "Cy"), "Aces"), Side(("Ben", "Di")))
    assert (again.rules, again.hands, again.dealer) == (played.rules, (), 0)


def test_three_swaps_try_every_pairing():
    table, pairings = game(), []
    for _ in range(3):
        table = play.swaps(table)[0]
        pairings.append(table.side_names)
    assert pairings == [["Ana & Di", "Cy & Ben"], ["Ana & Ben", "Di & Cy"], game().side_names]


def test_the_chairs_keep_their_order_and_their_deal_whoever_sits_in_them():
    played = replace(game("7 7, 6 6"), clockwise=(0, 3, 2, 1), dealer=3)
    for again in [play.rematch(played), play.winners_stay(played, 1), *play.swaps(played)]:
        assert again.bidding_order == [2, 1, 0, 3]


def test_the_losers_leave_with_their_team_name_and_nobody_after_a_draw():
    played = replace(game(), sides=(Side(("Ana", "Cy"), "Aces"), Side(("Ben", "Di"), "Kings")))
    assert play.winners_stay(played, 1).sides == (Side(("", "")), played.sides[1])
    assert play.winners_stay(played, None).sides == played.sides


@pytest.mark.parametrize(
    ("players", "pairings"),
    [
        ("Ana,Ben,Cy,", ["Ana,Cy,,Ben", "Ana,Cy,Ben,"]),
        ("Ana,,Cy,", ["Ana,Cy,,"]),
        ("Ana,Ben,,", ["Ana,,,Ben", "Ana,,Ben,"]),
        (",,,", [",,,"]),
        ("A,B,C,D,E,F", ["A,B,C,E,F,D", "A,B,C,F,D,E"]),
    ],
)
def test_a_swap_moves_blank_names_too_and_leaves_no_pair_together(players, pairings):
    names = players.split(",")
    swaps = play.swaps(game(players=names, sides=len(names) // 2))
    assert [",".join(each.players) for each in swaps] == pairings


def test_a_right_to_left_name_is_fenced_in():
    assert game(players=["שרה", "Zoë"]).side_names == ["\u2068שרה\u2069", "Zoë"]
