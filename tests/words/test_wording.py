from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from spades_score.records.figures import game_figures
from spades_score.scoring.scorecard import score
from spades_score.words import wording
from tests.builders import NINE_HANDS, card, entry, game, solo


@pytest.mark.parametrize(
    ("played", "said"),
    [
        ("4+3 9", "Bid 4+3, took 9"),
        ("nil+5 0+6", "Nil+5, took 6"),
        ("5+nil 4+2", "5+Nil, took 4+2"),
        ("blind 7 7", "Blind 7, took 7"),
        ("- 8", "No bid, took 8"),
        ("4+3 -", "Bid 4+3"),
    ],
)
def test_a_hand_is_written_as_the_table_says_it(played, said):
    assert wording.said(entry(played)) == said


@pytest.mark.parametrize(
    ("scored", "headline", "verdict"),
    [
        (card(*NINE_HANDS), "Ana & Cy beat Ben & Di, 522 to 424", "Ana & Cy win"),
        (card("5 4, 7 9"), "Ben & Di lead Ana & Cy, 72 to −50", "In progress"),
        (card("7 7, 6 6", players=[""] * 4), "A lead for Us over Them, 70 to 60", "In progress"),
        (
            card("6 6, 7 7", players=[""] * 4, win_score=70),
            "A win for Them over Us, 70 to 60",
            "A win for Them",
        ),
        (card(), "Level: Ana & Cy 0, Ben & Di 0", "In progress"),
        (score(replace(game(), stopped="draw")), "A draw: Ana & Cy 0, Ben & Di 0", "A draw"),
        (solo("4 4, 7 7, 6 6"), "Ben leads Cy and Ana, 70 to 60 and 40", "In progress"),
        (solo("7 7, 6 6", count=2, win_score=70), "Ana beat Ben, 70 to 60", "Ana wins"),
        (
            card("7 6, 7 7", start=[600], sets_to_lose=1),
            "Ben & Di beat Ana & Cy, 70 to 530",
            "Ben & Di win",
        ),
    ],
)
def test_the_result_in_a_line(scored, headline, verdict):
    assert (wording.headline(scored), wording.verdict(scored)) == (headline, verdict)


@pytest.mark.parametrize(
    ("minutes", "duration"), [(0, ""), (1, "1 minute"), (719, "719 minutes"), (720, "")]
)
def test_how_long_a_game_took(minutes, duration):
    began = datetime(2026, 12, 18, tzinfo=UTC)
    undated = replace(game("7 7, 6 6"), started=began)
    assert wording.duration(undated) == ""
    dated = replace(undated, last_played=began + timedelta(minutes=minutes))
    assert wording.duration(dated) == duration


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        (["4 4, 8 9", "9 9, 4 4", "9 9, 4 4"], "First to 200, in 3 hands"),
        (["4 4, 9 9", "9 9, 4 4", "9 9, 4 4"], "From 50 behind, in 3 hands"),
    ],
)
def test_only_a_real_comeback_is_told(hands, reason):
    assert wording.how_it_ended(card(*hands, win_score=200)) == reason


def test_the_game_in_figures():
    rows = [
        (str(each.bids), str(each.nils), each.bags.hits, each.lost_to_bags, each.best_hand)
        for each in game_figures(card(*NINE_HANDS))
    ]
    assert rows == [("9 of 9", "1 of 1", 12, -100, 150), ("7 of 9", "1 of 1", 4, 0, 151)]


def test_figures_leave_out_what_was_not_bid():
    scored = card("- 8, - 5", "blind nil+nil 1+0, 9 12", "4 6, 7 7", preset="books", bag_points=-2)
    ours = game_figures(scored)[0]
    assert [str(rate) for rate in (ours.bids, ours.nils, ours.blind_nils, ours.bags)] == [
        "1 of 1",
        "1 of 1",
        "0 of 1",
        "3 of 2",
    ]
    assert (ours.lost_to_bags, str(game_figures(card())[0].bids)) == (-6, "—")
