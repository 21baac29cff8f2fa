import random
import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from spades_score import reports
from spades_score.scoring.scorecard import score
from spades_score.words import sheet, wording
from spades_score.words.sheet import Cell
from tests.builders import card, entry, game
from tests.twins import any_game


@pytest.mark.parametrize(
    ("played", "options", "said", "why"),
    [
        ("7 7, 6 6", {}, "Bid 7, took 7", "+70"),
        ("2+2 7, 6 6", {}, "Bid 4, took 7", "40 + 3 bags = +43"),
        ("2+2 7, 6 6", {"preset": "books"}, "Bid 4, took 7", "+40, 3 sandbags"),
        ("2+2 7, 6 6", {"preset": "cookout"}, "Bid 4, took 7", "+40"),
        ("2+2 7, 6 6", {"bags": [8]}, "Bid 4, took 7", "40 + 3 bags − 100 penalty = −57"),
        (
            "4 7, 6 6",
            {"preset": "books", "bags": [4]},
            "Bid 4, took 7",
            "40 − 100 penalty = −60, 3 sandbags",
        ),
        ("4 7, 6 6", {"bag_points": -10}, "Bid 4, took 7", "40 − 30 for 3 bags = +10"),
        ("7 4, 9 9", {}, "Bid 7, took 4", "Set: −70"),
        ("5 4, 9 9", {"preset": "beginner"}, "Bid 5, took 4", "+0, set"),
        ("10 10, 3 3", {"ten_bid_win": 200}, "Bid 10, took 10", "Ten bid: +200"),
        ("nil+5 0+5, 7 8", {}, "Nil+5, took 5", "100 nil + 50 = +150"),
        ("nil+5 1+5, 7 7", {}, "Nil+5, took 1+5", "−100 failed nil + 50 + 1 bag = −49"),
        (
            "nil+5 0+3, 7 10",
            {"set_cost": "short"},
            "Nil+5, took 3",
            "100 nil − 20 set (2 short) = +80",
        ),
        ("- 8, - 5", {"preset": "books"}, "No bid, took 8", "8 books: +80"),
        (
            (entry("7 7", adjust=25, note="a bet: 5 + 20"), entry("6 6")),
            {},
            "Bid 7, took 7",
            "70 + 25 agreed = +95, a bet: 5 + 20",
        ),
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
    assert (cell.said, cell.why.replace("\N{NO-BREAK SPACE}", " ")) == (said, why)


def test_under_any_rules_the_terms_add_up_and_no_sign_can_part_from_its_number():
    chance, sums = random.Random(19), 0
    for scored in (score(any_game(chance)) for _ in range(700)):
        hands = [row.cells for row in sheet.rows(scored) if row.kind == "hand"]
        for cells, (was, now) in zip(hands, pairwise(scored.rows), strict=False):
            for cell, before, after in zip(cells, was, now, strict=True):
                text, points = cell.why.replace("−", "-"), after.total - before.total
                assert not re.search("[-+=] ", text)
                working, _, rest = text.rpartition("=")
                shown = re.search(r"[-+]\d+", rest)[0]
                assert int(shown) == points == int(cell.points.replace("−", "-")), text
                terms = re.findall(r"(^-?|[-+])\s?(\d+)", working)
                assert not working or sum(int(sign + size) for sign, size in terms) == points, text
                sums += bool(working)
    assert sums > 1000


def test_misdeals_are_marked_where_they_fell_and_hands_count_on_from_paper():
    played = replace(
        game("7 7, 6 6", "7 7, 6 6", start=[120], bags=[2]),
        start_hands=3,
        deals=(2, 5, 7),
        misdeals=(1, 4, 6),
    )
    rows = sheet.rows(score(played))
    assert [(row.kind, row.number, row.hand_id, row.note) for row in rows] == [
        ("paper", "3", 0, ""),
        ("misdeal", "", 2, "Misdeal"),
        ("hand", "4", 2, ""),
        ("misdeal", "", 5, "Misdeal"),
        ("hand", "5", 5, ""),
        ("misdeal", "", 7, "Misdeal"),
    ]
    assert rows[0].cells == [Cell("From paper", "2 bags", "120"), Cell("From paper", "", "0")]


@pytest.mark.parametrize(
    ("stopped", "state"), [(None, "To come"), ("draw", "Left out of the score")]
)
def test_points_agreed_on_the_hand_in_play(stopped, state):
    in_play = (entry("- -", adjust=-50, note="late"), entry("- -"))
    [row] = sheet.rows(score(replace(game(), in_play=in_play, stopped=stopped)))
    assert (row.kind, row.cells) == ("pending", [Cell(state, "−50 agreed: late"), Cell()])


def test_bids_alone_make_no_row():
    assert sheet.rows(score(replace(game(), in_play=(entry("4 -"), entry("5 -"))))) == []


def test_a_hand_after_the_end_is_shown_and_flagged_but_has_no_total():
    cell = sheet.rows(card("7 7, 6 6", "0 7, 6 6", win_score=70))[1].cells[0]
    assert cell[1:] == ("After the end: not counted", "", "These rules have no plain 0 bid.", "")


@pytest.mark.parametrize(
    ("played", "remark"),
    [("6 7, 6 6", ", and still a draw with Ana & Cy 1 ahead"), ("9 7, 9 6", "")],
)
def test_a_draw_that_is_not_level_says_so(played, remark):
    drawn = score(replace(game(played), stopped="draw"))
    assert wording.how_it_ended(drawn) == f"Stopped early, after 1 hand{remark}"


def test_a_table_reads_only_its_own_words():
    chance = random.Random(4)
    for scored in (score(any_game(chance)) for _ in range(300)):
        rules = scored.game.rules
        shown = sheet.rows(scored)
        words = f"{shown} {reports.as_sheet(scored)}"
        assert ("trick" if rules.trick == "book" else "book") not in words
        assert rules.has_bags or "bag" not in words
        assert ("sandbag" if rules.bag == "bag" else " bag") not in words
