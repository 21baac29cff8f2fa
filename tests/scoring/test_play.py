from msgspec.structs import replace

from spades_score.scoring import play
from spades_score.scoring.game import Side
from tests.builders import game


def test_a_rematch_keeps_the_table_and_starts_from_nothing():
    played = game("7 7, 6 6", preset="books")
    played = replace(played, sides=(Side(("Ana", "Cy"), "Aces", 90, 3), played.sides[1]))
    again = play.rematch(played, swap=False)
    assert again.sides == (Side(("Ana", "Cy"), "Aces"), Side(("Ben", "Di")))
    assert (again.rules, again.hands, again.dealer) == (played.rules, (), 0)


def test_three_swaps_try_every_pairing():
    table, pairings = game(), []
    for _ in range(3):
        table = play.rematch(table, swap=True)
        pairings.append(table.side_names)
    assert pairings == [["Ana & Di", "Cy & Ben"], ["Ana & Ben", "Di & Cy"], game().side_names]


def test_a_right_to_left_name_is_fenced_in():
    assert game(players=["שרה", "Zoë"]).side_names == ["\u2068שרה\u2069", "Zoë"]
