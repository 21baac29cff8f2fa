import pytest
from msgspec.structs import replace

from spades_score.scoring.game import Side
from spades_score.words.corrections import describe
from tests.builders import entry, game, hand, rules

GAME = replace(game("7 7, 6 6", "4 4, 9 9", "5 5, 8 8"), dealer=2)
ONE, TWO, THREE = GAME.hands


@pytest.mark.parametrize(
    ("after", "heading", "lines"),
    [
        (
            replace(GAME, hands=(ONE, hand("3 4, 9 9"), THREE)),
            "the change to hand 2",
            ["Hand 2, Ana & Cy: Bid 4, took 4 → Bid 3, took 4"],
        ),
        (
            replace(GAME, hands=(ONE, THREE), deals=(1, 3, 4)),
            "the deletion of hand 2",
            [
                "Hand 2, Ana & Cy: Bid 4, took 4 → nothing",
                "Hand 2, Ben & Di: Bid 9, took 9 → nothing",
            ],
        ),
        (
            replace(GAME, hands=(ONE, TWO), in_play=hand("5 -, 8 -")),
            "the change to hand 3",
            [
                "Hand 3, Ana & Cy: Bid 5, took 5 → Bid 5",
                "Hand 3, Ben & Di: Bid 8, took 8 → Bid 8",
            ],
        ),
        (
            replace(GAME, hands=(ONE, TWO, (THREE[0], entry("8 8", adjust=-30)))),
            "the change to hand 3",
            ["Hand 3, Ben & Di: Bid 8, took 8 → Bid 8, took 8, −30 agreed"],
        ),
        (
            replace(GAME, in_play=(entry("- -"), entry("- -", penalty_tricks=3))),
            "the change to hand 4",
            ["Hand 4, Ben & Di: nothing → renege costs 3 tricks"],
        ),
        (
            replace(GAME, sides=(Side(("Al", "Cy"), "Aces", -5, 1), GAME.sides[1])),
            "the players and the start",
            [
                "Player: Ana → Al",
                "Team name: none → Aces",
                "Start for Aces: 0 → −5",
                "Start for Aces: 0 bags → 1 bag",
            ],
        ),
        (replace(GAME, dealer=3), "the deal", ["Dealer: Cy → Di"]),
        (
            replace(GAME, rules=rules(name="Ours", notes="Jokers", win_score=300)),
            "the rules",
            ["Rules: Classic → Ours", "Table notes: none → Jokers", "Play to: 500 → 300"],
        ),
        (replace(GAME, stopped="draw"), "the end", ["Game: in play → stopped, a draw"]),
    ],
)
def test_a_change_is_described(after, heading, lines):
    assert describe(GAME, after) == (heading, "\n".join(lines))


@pytest.mark.parametrize(
    "after",
    [
        replace(GAME, in_play=hand("3 -, 9 -")),
        replace(GAME, hands=(ONE, TWO, THREE, ONE, TWO), deals=(1, 2, 3, 4, 70, 71), dealer=0),
    ],
)
def test_bids_and_tricks_entered_in_the_ordinary_way_are_no_change(after):
    assert describe(GAME, after) == ("", "")


def test_a_hand_put_in_among_the_others_is_a_change():
    after = replace(GAME, hands=(ONE, ONE, TWO, THREE), deals=(1, 70, 2, 3, 4))
    assert describe(GAME, after)[0] == "the change to hand 2"
