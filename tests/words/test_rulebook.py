from dataclasses import replace

import pytest
from hypothesis import given

from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import OPTIONS
from spades_score.words import rulebook
from tests.builders import rules
from tests.strategies import rule_sets

# Every option is on, and none is at its default.
ODD = rules(
    win_score=400, lose_score=-100, hand_limit=9, sets_to_lose=3, sets_in_a_row=False,
    boston_wins="always", bidding="team", min_team_bid=3, max_team_bid=11, zero_bid=True,
    first_hand_unbid=True, tricks_per_hand=14, set_cost="short", set_at_bags=4, ten_bid_win=150,
    ten_bid_loss=120, bag_points=-1, bag_limit=7, bag_penalty=70, bags_carry=False, nil_win=50,
    nil_loss=60, blind_nil_win=110, blind_nil_loss=130, failed_nil_tricks="ignored",
    blind_min_bid=6, blind_loss_doubled=False, blind_deficit=80,
)  # fmt: skip


def said(rule_set, **table):
    return {topic: " ".join(each) for topic, each in rulebook.sentences(rule_set, **table).items()}


def worked(rule_set, tricks=13, **table):
    return {story: after.points for story, after in rulebook.examples(rule_set, tricks, **table)}


def test_each_preset_in_one_line():
    assert {name: rulebook.one_line(each) for name, each in PRESETS.items()} == {
        "classic": "To 500 · out at −200 · 10 bags −100 · nil 100",
        "books": "To 300 · team bids · minimum 4 · 5 bags −100 · nil 100 · blind nil 200"
        " · 10 for 200 · no bids in hand 1",
        "pagat": "To 500 · 10 bags −100 · nil 100 · blind nil 200 · blind when 100 behind",
        "beginner": "To 500 · sets cost nothing · 10 bags −100 · no nil",
        "new-york": "To 500 · out on 2 sets in a row · team bids · minimum 4 · maximum 10"
        " · 3 over is a set · no nil · blind 6 · blind when 100 behind · 10 for 200"
        " · no bids in hand 1 · a Boston wins",
        "blind-seven": "To 500 · team bids · 10 bags −100 · no nil · blind 7",
        "cookout": "To 350 · out on 2 sets · team bids · minimum 4 · no nil · 10 for 150",
        "tournament": "4 hands · team bids · minimum 4 · no nil · 10 for 200 · a Boston wins",
    }


def test_odd_rules_in_one_line():
    assert rulebook.one_line(ODD) == (
        "To 400 · at most 9 hands · out at −100 · out on 3 sets · team bids · minimum 3"
        " · maximum 11 · sets cost 10 a trick short · 4 over is a set · 7 bags −70 · −1 a bag"
        " · nil 50 · blind nil 110 · blind 6 · blind when 80 behind · 10 for 150"
        " · no bids in hand 1 · a Boston wins · 14 tricks"
    )
    endless = rules(win_score=None, lose_score=None, sets_to_lose=1, blind_deficit=50)
    assert rulebook.one_line(endless) == "No target · out on 1 set · 10 bags −100 · nil 100"


def test_classic_in_sentences():
    assert said(rules()) == {
        "Winning": "First to 500 wins. A side at −200 is out.",
        "Bidding": "Partners’ bids are added.",
        "Made and set": "A made bid scores 10 a trick; a set costs 10 a trick bid.",
        "Bags": "A trick over the bid is a bag, and scores 1. "
        "Reaching 10 bags costs 100, and any more carry over.",
        "Nil": "Nil wins 100 or loses 100. "
        "A failed nil’s tricks are bags, and do not help the partner.",
    }


def test_odd_rules_in_sentences():
    assert said(ODD) == {
        "Winning": "First to 400 wins. The leader wins after 9 hands. A side at −100 is out. "
        "A side is out after 3 sets. Taking every trick wins the game.",
        "Bidding": "A hand has 14 tricks. Each team makes one bid. A side bids at least 3. "
        "A side bids at most 11. A plain 0, which is not nil, may be bid. "
        "Hand 1 has no bids, and each trick scores 10.",
        "Made and set": "A made bid scores 10 a trick; a set costs 10 a trick short. "
        "Going 4 or more over an ordinary bid is a set. "
        "A made bid of 10 or more scores at least 150; missing it costs 120.",
        "Bags": "A trick over the bid is a bag, and costs 1. "
        "Reaching 7 bags costs 70, and the count starts again at 0.",
        "Nil": "Nil wins 50 or loses 60. Blind nil wins 110 or loses 130. "
        "A failed nil’s tricks count for nothing.",
        "Blind": "A blind bid of 6 or more scores double; a set costs the usual. "
        "Only a side 80 or more behind may bid blind.",
    }


@pytest.mark.parametrize(
    ("rule_set", "topic", "ending"),
    [
        (
            rules(win_score=None, lose_score=None),
            "Winning",
            "There is no target: stop when you like.",
        ),
        (rules("tournament", boston_wins="never"), "Winning", "The leader wins after 4 hands."),
        (rules("new-york"), "Winning", "Taking every trick on a bid of 10 or more wins the game."),
        (rules("beginner"), "Made and set", "a set costs nothing."),
        (rules("books"), "Made and set", "scores at least 200."),
        (rules("cookout"), "Bags", "and scores nothing."),
        (rules("beginner"), "Nil", "There is no nil."),
        (
            rules("books", nil_win=None),
            "Nil",
            "A failed nil’s tricks count toward the partner’s bid.",
        ),
        (rules("blind-seven"), "Blind", "a set costs double."),
    ],
)
def test_other_readings_in_sentences(rule_set, topic, ending):
    assert said(rule_set)[topic].endswith(ending)


def test_solo_players_read_nothing_about_partners():
    solo = said(rules(), partners=False)
    assert "Bidding" not in solo
    assert solo["Nil"].endswith("A failed nil’s tricks are bags.")


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_shows_in_the_sentences(option):
    assert said(replace(ODD, **{option: getattr(rules(), option)})) != said(ODD)


def test_worked_examples():
    assert worked(ODD) == {
        "Win 5 in the first hand": 50,
        "Bid 5, win 3": -20,
        "Bid 5, win 5": 50,
        "Bid 5, win 7": 48,
        "Bid 5, win 9": -50,
        "Bid 5, win 6, holding 6 bags": -21,
        "Bid 10, win 10": 150,
        "Bid 10, win 9": -120,
        "Bid blind 6, win 6": 120,
        "Bid blind 6, win 5": -10,
        "Bid nil, win none; partner bids 5, wins 5": 100,
        "Bid nil, win 1; partner bids 5, wins 4": -70,
        "Bid blind nil, win none; partner bids 5, wins 5": 160,
        "Bid blind nil, win 1; partner bids 5, wins 4": -140,
    }


def test_worked_examples_fit_the_table():
    assert worked(rules(ten_bid_win=200, bag_limit=2), tricks=2, partners=False) == {
        "Bid 1, win 0": -10,
        "Bid 1, win 1": 10,
        "Bid 1, win 2, holding 1 bag": -89,
        "Bid nil, win none": 100,
        "Bid nil, win 1": -99,
    }
    capped = rules("beginner", max_team_bid=4, ten_bid_win=200, bag_limit=1)
    assert worked(capped) == {"Bid 4, win 2": 0, "Bid 4, win 4": 40, "Bid 4, win 6": -158}


@given(rule_sets)
def test_any_rules_can_be_put_into_words(rule_set):
    words = [rulebook.one_line(rule_set), *said(rule_set).values(), *worked(rule_set)]
    assert not any(stray in text for text in words for stray in ("None", "False", "True"))


def test_a_changed_preset_says_so():
    titles = [rules(), rules(win_score=300), rules(name="Ours", win_score=300)]
    assert [*map(rulebook.title, titles)] == ["Classic", "Classic, with changes", "Ours"]


def test_a_stake_shows_both_figures_when_they_differ():
    assert (rulebook.stake(100, 100), rulebook.stake(100, 50)) == ("±100", "+100/−50")
