import pytest
from msgspec.structs import replace

from spades_score.scoring.game import Side
from spades_score.words.corrections import describe
from tests.builders import entry, game, hand, rules

GAME = replace(game("7 7, 6 6", "4 4, 9 9", "5 5, 8 8"), dealer=2)
ONE, TWO, THREE = GAME.hands


@pytest.mark.parametrize(
    ("after", "lines"),
    [
        (
            replace(GAME, hands=(ONE, hand("3 4, 9 9"), THREE)),
            ["Hand 2, Ana & Cy: Bid 4, took 4 → Bid 3, took 4"],
        ),
        (
            replace(GAME, hands=(ONE, THREE), deals=(1, 3, 4)),
            [
                "Hand 2, Ana & Cy: Bid 4, took 4 → nothing",
                "Hand 2, Ben & Di: Bid 9, took 9 → nothing",
            ],
        ),
        (
            replace(GAME, in_play=hand("3 -, 9 -")),
            ["Hand 4, Ana & Cy: nothing → Bid 3", "Hand 4, Ben & Di: nothing → Bid 9"],
        ),
        (
            replace(GAME, hands=(ONE, TWO, (THREE[0], entry("8 8", adjust=-30)))),
            ["Hand 3, Ben & Di: Bid 8, took 8 → Bid 8, took 8, −30 agreed"],
        ),
        (
            replace(GAME, in_play=(entry("- -"), entry("- -", penalty_tricks=3))),
            ["Hand 4, Ben & Di: nothing → renege costs 3 tricks"],
        ),
        (
            replace(GAME, sides=(Side(("Al", "Cy"), "Aces", -5, 1), GAME.sides[1])),
            [
                "Player: Ana → Al",
                "Team name: none → Aces",
                "Start for Aces: 0 and 0 bags → −5 and 1 bag",
            ],
        ),
        (replace(GAME, dealer=3), ["Dealer: Cy → Di"]),
        (
            replace(GAME, rules=rules(name="Ours", notes="Jokers", win_score=300)),
            ["Rules: Classic → Ours", "Table notes: none → Jokers", "Play to: 500 → 300"],
        ),
        (replace(GAME, stopped="draw"), ["Game: in play → stopped, a draw"]),
    ],
)
def test_a_change_is_described_and_so_is_taking_it_back(after, lines):
    assert describe(GAME, after) == lines
    reverse = [line.split(": ", 1)[1].split(" → ")[::-1] for line in describe(after, GAME)]
    assert reverse == [line.split(": ", 1)[1].split(" → ") for line in lines]


def test_undoing_the_tricks_shows_the_bids_that_stay():
    undone = replace(GAME, hands=(ONE, TWO), in_play=hand("5 -, 8 -"))
    assert describe(GAME, undone) == [
        "Hand 3, Ana & Cy: Bid 5, took 5 → Bid 5",
        "Hand 3, Ben & Di: Bid 8, took 8 → Bid 8",
    ]
