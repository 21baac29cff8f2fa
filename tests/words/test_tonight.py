from spades_score.words.tonight import Result, as_chat, result_of, tally
from tests.builders import NINE_HANDS, card


def beat(*sides, totals=(300, 200), winner=0):
    return Result(sides, [side.split(" & ") for side in sides], totals, winner, None)


EVENING = [
    beat("Ana & Cy", "Ben & Di"),
    beat("Ana & Cy", "Eli & Flo", totals=(-50, 310), winner=1),
    beat("Eli & Flo", "Gus & Hal"),
]


def test_the_tally_keeps_those_who_have_left_the_table():
    assert tally(EVENING) == [("Eli & Flo", 2), ("Ana & Cy", 1), ("Ben & Di, Gus & Hal", 0)]


def test_partners_share_a_line_only_if_they_never_parted():
    games = [beat("Ana & Cy", "Ben & Di"), beat("cy & ANA", "Ben & Eli"), beat("Ben & Di", "X & Y")]
    assert tally(games) == [("Ana & Cy", 2), ("Ben", 1), ("Di", 1), ("Eli, X & Y", 0)]


def test_a_side_is_known_by_its_own_name_where_it_has_one_or_no_player_is_named():
    games = [
        Result(["Us", other], [["", ""], ["Eli", "Flo"]], (300, 0), 0, None)
        for other in ("Aces", "Aces")
    ]
    assert tally(games) == [("Us", 2), ("Aces", 0)]


def test_the_chat_gets_each_result_and_then_the_tally():
    three = beat("Ana", "Ben", "Cy", totals=(100, 120, 90), winner=2)
    games = [result_of(card(*NINE_HANDS)), beat("Ana & Cy", "Ben & Di", winner=None), three]
    assert as_chat(games).splitlines() == [
        "♠ Tonight, 3 games",
        "1. Ana & Cy beat Ben & Di, 522 to 424",
        "2. A draw: Ana & Cy 300, Ben & Di 200",
        "3. Cy beat Ben and Ana, 90 to 120 and 100",
        "",
        "Cy: 2 wins",
        "Ana: 1 win",
        "Ben, Di: 0 wins",
    ]
