import random

import pytest
from msgspec.structs import replace

from spades_score import reports
from spades_score.scoring.scorecard import score
from spades_score.words import sheet, wording
from tests.builders import NINE_HANDS, card, entry, game
from tests.twins import any_game


@pytest.mark.parametrize(
    ("played", "options", "said", "why"),
    [
        ("2+2 7, 6 6", {}, "Bid 4, took 7", "+43 with 3 bags"),
        ("2+2 7, 6 6", {"preset": "books"}, "Bid 4, took 7", "+40 with 3 sandbags"),
        ("2+2 7, 6 6", {"preset": "cookout"}, "Bid 4, took 7", "+40"),
        ("2+2 7, 6 6", {"bags": [8]}, "Bid 4, took 7", "−57 with 3 bags, −100 bag penalty"),
        ("5 4, 9 9", {}, "Bid 5, took 4", "−50 set"),
        ("5 4, 9 9", {"preset": "beginner"}, "Bid 5, took 4", "+0 set"),
        ("nil+5 0+6, 7 7", {}, "Nil+5, took 6", "+151 nil, 1 bag"),
        ("nil+5 1+5, 7 7", {}, "Nil+5, took 1+5", "−49 failed nil, 1 bag"),
        ("- 8, - 5", {"preset": "books"}, "No bid, took 8", "+80 for 8 books"),
        ((entry("7 7", adjust=25), entry("6 6")), {}, "Bid 7, took 7", "+95 with +25 agreed"),
        (
            (entry("6 7", penalty_tricks=1), entry("6 6")),
            {},
            "Bid 6, took 7",
            "+60, renege costs 1 trick",
        ),
    ],
)
def test_a_hand_on_the_sheet(played, options, said, why):
    cell = sheet.rows(card(played, **options))[-1].cells[0]
    assert (cell.said, cell.why) == (said, why)


def test_misdeals_are_marked_where_they_fell_and_hands_count_on_from_paper():
    played = replace(
        game("7 7, 6 6", "7 7, 6 6", start=[120], bags=[2]),
        start_hands=3,
        deals=(2, 5, 7),
        misdeals=(1, 4, 6),
    )
    rows = sheet.rows(score(played))
    assert [(row.kind, row.number, row.deal, row.note) for row in rows] == [
        ("paper", "3", None, ""),
        ("misdeal", "", 1, "Misdeal"),
        ("hand", "4", 2, ""),
        ("misdeal", "", 4, "Misdeal"),
        ("hand", "5", 5, ""),
        ("misdeal", "", 6, "Misdeal"),
    ]
    assert rows[0].cells == [("From paper", "2 bags", "120", ""), ("From paper", "", "0", "")]


@pytest.mark.parametrize(
    ("stopped", "state"), [(None, "To come"), ("draw", "Left out of the score")]
)
def test_points_agreed_on_the_hand_in_play(stopped, state):
    in_play = (entry("- -", adjust=-50, note="late"), entry("- -"))
    [row] = sheet.rows(score(replace(game(), in_play=in_play, stopped=stopped)))
    assert (row.kind, row.cells) == ("pending", [(state, "−50 agreed: late", "", ""), sheet.Cell()])


def test_bids_alone_make_no_row():
    assert sheet.rows(score(replace(game(), in_play=(entry("4 -"), entry("5 -"))))) == []


def test_a_hand_after_the_end_is_shown_and_flagged_but_has_no_total():
    cell = sheet.rows(card("7 7, 6 6", "0 7, 6 6", win_score=70))[1].cells[0]
    assert cell[1:] == ("After the end: not counted", "", "These rules have no plain 0 bid.")


def test_the_tally():
    assert sheet.tally(card(*NINE_HANDS[:5])) == [
        ("Ana & Cy", "Ana & Cy", "278", 55, [("8 of 10 bags", True)]),
        ("Ben & Di", "Ben & Di", "283", 56, [("3 of 10 bags", False)]),
    ]


@pytest.mark.parametrize(
    ("scored", "progress", "lines"),
    [
        (card(preset="books"), 0, [("No sandbags", False)]),
        (card(bags=[7]), 0, [("7 of 10 bags", False)]),
        (card("7 7, 6 6", bags=[9], win_score=50), 100, [("9 of 10 bags", False)]),
        (card("4 7, 6 6", bag_limit=None), 8, [("3 bags", False)]),
        (card("4 7, 6 6", preset="tournament"), None, []),
        (
            card("7 6, 7 7", preset="new-york", sets_in_all=3),
            0,
            [("1 of 2 sets in a row", True), ("1 of 3 sets", False)],
        ),
    ],
)
def test_the_tally_counts_only_what_the_rules_count(scored, progress, lines):
    assert sheet.tally(scored)[0][3:] == (progress, lines)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Sixteen letters!", "The Mighty Spades"], ["Sixteen letters!", "The Mighty Spad…"]),
        (["The Mighty Spades A", "The Mighty Spades B"], ["The Mig…Spades A", "The Mig…Spades B"]),
        (["W" * 39, "W" * 40], ["W" * 14 + "…1", "W" * 14 + "…2"]),
        (["ש" * 17], ["\u2068" + "ש" * 15 + "…\u2069"]),
    ],
)
def test_long_names_that_start_alike_stay_apart(names, short):
    assert sheet.short_names(names, 16) == short


def test_long_partners_are_cut_one_by_one():
    scored = card(players=["Christopher", "Christophe", "Alexandria", "Bartholomew"])
    assert [side.short for side in sheet.tally(scored)] == [
        "Chr…her & Alexan…",
        "Chr…phe & Bartho…",
    ]


def test_a_table_reads_only_its_own_words():
    chance = random.Random(4)
    for scored in (score(any_game(chance)) for _ in range(300)):
        rules = scored.game.rules
        shown = [*sheet.tally(scored), *sheet.rows(scored), wording.news(scored)]
        words = f"{shown} {reports.as_sheet(scored)}"
        assert ("trick" if rules.trick == "book" else "book") not in words
        assert rules.has_bags or "bag" not in words
        assert ("sandbag" if rules.bag == "bag" else " bag") not in words
