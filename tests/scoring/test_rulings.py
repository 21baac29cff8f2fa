"""Awarded tricks and forfeits. The figures are model-labelled, from docs/rules.md."""

import pytest
from msgspec.structs import replace

from spades_score import reports
from spades_score.scoring.refusals import GameError
from spades_score.scoring.scorecard import score
from spades_score.words import wording
from spades_score.words.feats import feats
from tests.builders import NINE_HANDS, card, entry, game


def test_cookout_pays_200_for_a_bid_boston():
    assert card("13 13, 4 0", preset="cookout").totals == [200, -40]


@pytest.mark.parametrize(
    ("ours", "awarded", "theirs", "struck", "totals"),
    [
        ("6 5", 0, "5 8", 3, [-60, 50]),
        ("6 5", 3, "5 8", 3, [60, 50]),
        ("6 4", 13, "6 9", 13, [60, -60]),
        ("6 2", 3, "5 11", 3, [-60, 53]),
        ("4 6", 3, "4 7", 3, [42, 40]),
        ("nil+4 1+2", 3, "5 10", 3, [-59, 52]),
        ("- 5", 3, "- 8", 3, [50, 50]),
    ],
)
def test_an_award_counts_only_as_far_as_the_contract(ours, awarded, theirs, struck, totals):
    hand = entry(ours, awarded_tricks=awarded), entry(theirs, penalty_tricks=struck)
    assert card(hand).totals == totals


@pytest.mark.parametrize(
    ("start", "forfeit", "results"),
    [
        ([150, 90], 0, ["lost", "won"]),
        ([0, 0], 1, ["won", "lost"]),
        ([150, 90, 100], 0, ["lost", "lost", "won"]),
        ([150, 90, 90], 0, ["lost", "draw", "draw"]),
    ],
)
def test_the_side_that_forfeits_loses_and_the_best_of_the_rest_wins(start, forfeit, results):
    seated = game(start=start, sides=len(start), players="ABC"[: len(start)])
    ended = score(replace(seated, forfeit=forfeit))
    rows = [row.split(",") for row in reports.as_csv([ended]).decode().splitlines()[1:]]
    assert ([row[-3] for row in rows], ended.totals) == (results, start)
    assert [row[-1] for row in rows].index("yes") == forfeit
    assert wording.how_it_ended(ended) == f"A forfeit by {'ABC'[forfeit]}"
    assert feats(ended) == []


def test_a_game_that_its_hands_ended_cannot_be_forfeited():
    assert score(replace(game(*NINE_HANDS), forfeit=0)).winner == 0


def test_a_forfeit_or_an_award_out_of_range_is_named():
    with pytest.raises(GameError, match="forfeit: use a side from 0 to 1"):
        score(replace(game(), forfeit=2))
    with pytest.raises(GameError, match="awarded_tricks must be from 0"):
        card((entry("7 7", awarded_tricks=-1), entry("6 6")))
