import pytest
from msgspec.structs import replace

from spades_score.scoring import play
from spades_score.scoring.game import Side
from spades_score.words.corrections import describe
from tests.builders import game, hand, rules

GAME = replace(game("7 7, 6 6", "4 4, 9 9", "5 5, 8 8"), dealer=2)


@pytest.mark.parametrize(
    ("after", "lines"),
    [
        (play.with_hand(GAME, 2, hand("3 4, 9 9")), ["Hand 2, Ana & Cy: 4, won 4 → 3, won 4"]),
        (
            play.without_hand(GAME, 2),
            ["Hand 2, Ana & Cy: 4, won 4 → nothing", "Hand 2, Ben & Di: 9, won 9 → nothing"],
        ),
        (
            play.with_bids(GAME, hand("3 -, 9 -")),
            ["Hand 4, Ana & Cy: nothing → 3", "Hand 4, Ben & Di: nothing → 9"],
        ),
        (
            play.with_entry(GAME, 3, 1, adjust=-30),
            ["Hand 3, Ben & Di: 8, won 8 → 8, won 8, −30 agreed"],
        ),
        (
            play.with_entry(GAME, 4, 1, penalty_tricks=3),
            ["Hand 4, Ben & Di: nothing → renege: 3 tricks struck"],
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
    undone = play.with_bids(play.without_hand(GAME, 3), hand("5 -, 8 -"))
    assert describe(GAME, undone) == [
        "Hand 3, Ana & Cy: 5, won 5 → 5",
        "Hand 3, Ben & Di: 8, won 8 → 8",
    ]
