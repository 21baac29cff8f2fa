import random
import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from spades_score import reports
from spades_score.scoring.scorecard import score
from spades_score.words import sheet, wording
from spades_score.words.sheet import Cell
from tests.builders import NINE_HANDS, card, entry, game, solo
from tests.twins import any_game


@pytest.mark.parametrize(
    ("played", "options", "said", "why"),
    [
        ("7 7, 6 6", {}, "Bid 7, took 7", "+70"),
        ("2+2 7, 6 6", {}, "Bid 4, took 7", "40 + 3 bags = +43"),
        ("2+2 7, 6 6", {"preset": "books"}, "Bid 4, took 7", "+40, 3 sandbags"),
        ("2+2 7, 6 6", {"preset": "cookout"}, "Bid 4, took 7", "+40"),
        ("2+2 7, 6 6", {"bags": [8]}, "Bid 4, took 7", "40 + 3 bags − 100 = −57"),
        (
            "4 7, 6 6",
            {"preset": "books", "bags": [4]},
            "Bid 4, took 7",
            "40 − 100 = −60, 3 sandbags",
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
    assert [(row.kind, row.number, row.deal, row.note) for row in rows] == [
        ("paper", "3", None, ""),
        ("misdeal", "", 1, "Misdeal"),
        ("hand", "4", 2, ""),
        ("misdeal", "", 4, "Misdeal"),
        ("hand", "5", 5, ""),
        ("misdeal", "", 6, "Misdeal"),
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


def test_the_tally():
    assert sheet.tally(card(*NINE_HANDS[:5])) == [
        ("Ana & Cy", "278", [("8 bags", True, (8, 10))], 0, ""),
        ("Ben & Di", "283", [("3 bags", False, (3, 10))], 0, ""),
    ]


@pytest.mark.parametrize(
    ("scored", "counts"),
    [
        (card(preset="books"), [("0 sandbags", False, (0, 5))]),
        (card(bags=[7]), [("7 bags", False, (7, 10))]),
        (card(bags=[12]), [("12 bags", True, (10, 10))]),
        (card("7 7, 6 6", bags=[9], win_score=50), []),
        (card("4 7, 6 6", bag_limit=None), [("3 bags", False, None)]),
        (card("4 7, 6 6", preset="tournament"), []),
        (
            card("7 6, 7 7", preset="new-york", sets_in_all=3),
            [("1 of 2 sets in a row", True, None), ("1 of 3 sets", False, None)],
        ),
    ],
)
def test_the_tally_counts_only_what_the_rules_count(scored, counts):
    assert sheet.tally(scored)[0].counts == counts


def test_at_the_end_the_winner_is_first_and_the_rest_follow_by_score():
    ended = solo("4 4, 7 7, 6 6", win_score=70)
    assert [(side.title, side.place) for side in sheet.tally(ended)] == [
        ("Ana", 3),
        ("Ben wins", 1),
        ("Cy", 2),
    ]
    out_on_sets = card("7 6, 7 7", start=[600], sets_to_lose=1)
    assert [side.place for side in sheet.tally(out_on_sets)] == [2, 1]


@pytest.mark.parametrize(
    ("first", "title"),
    [("Christopher", "Christopher & Alexandria win"), ("W" * 40, "W" * 14 + "… & Alexandria win")],
)
def test_a_winners_name_is_cut_only_when_very_long(first, title):
    ended = card("7 7, 6 6", players=[first, "Ben", "Alexandria", "Di"], win_score=70)
    assert sheet.tally(ended)[0].title == title


@pytest.mark.parametrize(
    ("played", "remark"),
    [("6 7, 6 6", ", and still a draw with Ana & Cy 1 ahead"), ("9 7, 9 6", "")],
)
def test_a_draw_that_is_not_level_says_so(played, remark):
    drawn = score(replace(game(played), stopped="draw"))
    assert sheet.draw(drawn) == f"Stopped early, after 1 hand{remark}"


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
    assert [side.title for side in sheet.tally(scored)] == [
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
