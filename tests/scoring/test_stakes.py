from datetime import UTC, datetime

from hypothesis import given
from msgspec.structs import replace

from spades_score.scoring import play
from spades_score.scoring.game import Entry
from spades_score.scoring.scorecard import score
from spades_score.scoring.scorer import LineKind
from spades_score.scoring.stakes import bid_needed, trick_stakes
from tests.builders import card, entry, game, hand
from tests.strategies import games


def with_bids(bids, **details):
    return score(replace(game(**details), in_play=hand(bids)))


def played_out(bid, side, won):
    """The game once a side has won this many tricks, and its neighbour the rest."""
    shares = [0] * len(bid.sides)
    shares[side], shares[side - 1] = won, bid.tricks - won
    tricks = tuple(Entry((), (share,)) for share in shares)
    return score(play.with_tricks(bid, tricks, datetime.now(UTC)))


@given(games(max_hands=3).filter(lambda game: game.hands))
def test_each_stake_is_what_the_hand_scores_once_played(whole):
    in_play = tuple(replace(entry, tricks=()) for entry in whole.hands[-1])
    before = score(replace(whole, hands=whole.hands[:-1], in_play=in_play))
    if before.ending:
        return
    for side, stakes in enumerate(trick_stakes(before) or []):
        for won, (points, marks) in enumerate(stakes):
            after = played_out(before.game, side, won)
            assert points == after.totals[side] - before.totals[side]
            assert ("set" in marks) == after.now[side].has(LineKind.SET)
            assert ("bags" in marks) == after.now[side].has(LineKind.BAG_PENALTY)
            assert ("win" in marks) == (after.winner == side and len(whole.sides) == 2)


@given(games(max_hands=0))
def test_the_bid_needed_is_the_lowest_that_reaches_the_target(empty):
    rules = empty.rules

    def reaches(bid):
        bids = (Entry((bid,)),) * len(empty.sides)
        return played_out(replace(empty, in_play=bids), 0, bid).totals[0] >= rules.win_score

    legal = range(max(rules.min_team_bid, 1), min(rules.max_team_bid or 99, empty.tricks) + 1)
    enough = filter(reaches, legal if rules.win_score and not empty.is_unbid(1) else [])
    assert bid_needed(score(empty), 0) == next(enough, None)


def test_stakes_mark_a_set_a_bag_penalty_and_a_win():
    ours, theirs = trick_stakes(with_bids("5 -, 6 -", start=[450], bags=[8]))
    assert ours[4:8] == [(-50, ["set"]), (50, ["win"]), (51, ["win"]), (-48, ["bags"])]
    assert (len(ours), theirs[13]) == (14, (67, []))


def test_a_win_comes_before_the_other_marks():
    ours, _ = trick_stakes(with_bids("5 -, 9 -", start=[100, -150], bags=[9]))
    assert ours[6].marks == ["win", "bags"]


def test_among_three_a_stake_says_only_that_the_target_is_reached():
    scored = with_bids("5 -, 6 -, 6 -", players="abc", sides=3, start=[0, 0, 600], bags=[0, 0, 9])
    assert [stake.marks for stake in trick_stakes(scored)[2][5:8]] == [
        ["500+", "set"],
        ["500+"],
        ["500+", "bags"],
    ]


def test_there_are_no_stakes_before_the_bids_or_with_a_nil():
    assert trick_stakes(card()) is None
    assert trick_stakes(with_bids("5 -, nil+4 -")) is None


def test_an_unbid_hand_has_stakes_and_needs_no_bid():
    scored = card(preset="books", win_score=50)
    assert trick_stakes(scored)[0][5] == (50, [])
    assert bid_needed(scored, 0) is None


def test_the_bid_needed_counts_the_ten_bonus_and_agreed_points():
    assert bid_needed(card(start=[441]), 0) == 6
    assert bid_needed(card(start=[0, 499]), 1) == 1
    assert bid_needed(card(start=[100], preset="books"), 0) == 10
    assert bid_needed(with_bids((entry("- -", adjust=20), Entry()), start=[441]), 0) == 4


def test_the_bid_needed_is_never_below_the_minimum():
    assert bid_needed(card(start=[499], min_team_bid=4), 0) == 4
