import re
from dataclasses import replace

import pytest
from hypothesis import given

from spades_score.scoring import play
from spades_score.scoring.bidding import breach
from spades_score.scoring.game import TABLES, Game
from spades_score.scoring.presets import PRESETS
from spades_score.scoring.refusals import bid_fault
from spades_score.scoring.rules import OPTIONS
from spades_score.words import rulebook
from tests.builders import ODD, game, rules
from tests.strategies import rule_sets

# No limit on bids, so that a plain 0, a double nil and a bid of every trick can all be made.
OPEN = replace(ODD, min_team_bid=0, max_team_bid=None)


def said(rule_set, table=(2, 2)):
    topics = rulebook.rules_of(at_table(rule_set, table))
    return {topic: " ".join(each) for topic, each in topics.items()}


def at_table(rule_set, table=(2, 2)):
    return Game(rule_set, play.seat([""] * sum(table), len(table)))


def worked(rule_set, table=(2, 2)):
    return {each.story: each.result.points for each in rulebook.examples(at_table(rule_set, table))}


def test_each_preset_in_one_line():
    classic = "To 500 · out at −200 · 10 bags cost 100 · nil 100"
    assert {name: rulebook.one_line(each) for name, each in PRESETS.items()} == {
        "classic": classic,
        "books": "To 300 · team bids · board is 4 · 5 sandbags cost 100 · nil 100 · blind nil 200"
        " · 10 for 200 · no bids in hand 1",
        "pagat": "To 500 · 10 bags cost 100 · nil 100 · blind nil 200 · blind when 100 behind",
        "beginner": "To 500 · sets cost nothing · 10 bags cost 100 · no nil",
        "new-york": "To 500 · out on 2 sets in a row · team bids · minimum 4 · maximum 10"
        " · 3 over is a set · no nil · blind 6 · blind when 100 behind · 10 for 200"
        " · no bids in hand 1 · a Boston wins",
        "blind-seven": "To 500 · team bids · 10 bags cost 100 · no nil · blind 7",
        "cookout": "To 350 · out on 2 sets · team bids · minimum 4 · no nil · 10 for 150"
        " · a bid Boston 200",
        "tournament": "4 hands · team bids · minimum 4 · no nil · 10 for 200 · a Boston wins",
        "suicide": "To 500 · out at −200 · minimum 4 · 10 bags cost 100 · nil 100"
        " · one partner bids nil",
        "whiz": classic,
        "mirror": classic,
    }
    assert [name for name in PRESETS if rulebook.is_only_notes(PRESETS[name])] == ["whiz", "mirror"]


def test_odd_rules_in_one_line():
    assert rulebook.one_line(ODD) == (
        "To 400 · at most 9 hands · at most 45 minutes · out at −100 · out on 3 sets · team bids"
        " · minimum 3 · maximum 11 · sets cost 10 a trick short · 4 over is a set"
        " · twice the bid is a set · 7 bags cost 70 · −1 a bag · nil 50"
        " · blind nil 110 · blind 6 · blind when 80 behind · 10 for 150 and up"
        " · no bids in hand 1 · out under 3 in hand 1 · a Boston wins · 14 tricks"
    )
    endless = rules(win_score=None, lose_score=None, sets_to_lose=1, blind_deficit=50, bag_limit=1)
    assert rulebook.one_line(endless) == "No target · out on 1 set · every bag costs 100 · nil 100"
    assert rulebook.length(rules(win_score=None, minutes=30)) == "30 minutes"
    assert "no nil · except blind nil 200" in rulebook.one_line(rules("books", nil_win=None))
    assert "double nil 300" in rulebook.one_line(OPEN)


def test_classic_in_sentences():
    assert said(rules()) == {
        "Winning": "First to 500 wins. A side at −200 is out.",
        "Bidding": "Partners’ bids are added. A made bid scores 10 a trick.",
        "Bags": "A trick over the bid is a bag, and scores 1. "
        "Reaching 10 bags costs 100, and any more carry over.",
        "Sets": "A missed bid is a set, and costs 10 a trick bid.",
        "Nil": "Nil wins or loses 100. "
        "A failed nil’s tricks are bags, and do not help the partner.",
    }


def test_odd_rules_in_sentences():
    assert said(ODD) == {
        "Winning": "First to 400 wins. The leader wins after 9 hands. "
        "After 45 minutes, the hand in play is the last. A side at −100 is out.",
        "Bidding": "A hand has 14 tricks. Each team makes one bid. A side bids at least 3. "
        "A side bids at most 11. "
        "A made bid scores 10 a trick. Hand 1 has no bids, and each trick scores 10. "
        "A side that takes fewer than 3 in it is out.",
        "Bags": "A trick over the bid is a bag, and costs 1. "
        "Reaching 7 bags costs 70, and the count starts again at 0.",
        "Sets": "A missed bid is a set, and costs 10 a trick short. "
        "Going 4 or more over the bid is a set, except on a blind bid or a bid of 10 or more. "
        "Taking twice the bid, or more, is a set, except on a blind bid or a bid of 10 or more. "
        "A side is out after 3 sets.",
        "Nil": "Nil wins 50 or loses 60. "
        "Blind nil wins 110 or loses 130. A failed nil’s tricks count for nothing.",
        "Blind bids": "A blind bid of 6 or more scores double. "
        "Missing it costs the same as any set. "
        "Only a side 80 or more behind may bid blind.",
        "Big bids": "A made bid of 10 or more scores at least 150, "
        "and 10 more for each trick bid past ten; missing it costs 120. "
        "Taking every trick wins the game.",
    }


@pytest.mark.parametrize(
    ("rule_set", "sentence"),
    [
        (rules(win_score=None), "There is no target: stop when you like."),
        (rules("new-york"), "Taking every trick on a bid of 10 or more wins the game."),
        (rules(boston_wins="bid"), "Bidding and taking every trick wins the game."),
        (rules("beginner"), "A missed bid is a set, and costs nothing."),
        (rules("beginner"), "There is no nil."),
        (rules("cookout"), "Tricks over the bid score nothing."),
        (rules("books"), "A side bids at least 4, which is board."),
        (OPEN, "Two partners’ nils win 300 together, or lose 90 if either fails."),
        (OPEN, "A made bid of every trick scores at least 400."),
        (
            rules("books", bidding="player"),
            "bid 0, which is not nil, only if their partner bids at least 4.",
        ),
        (rules(zero_bid=True), "A plain 0, which is not nil, may be bid."),
        (rules("books"), "A book over the bid is a sandbag, and scores nothing."),
        (rules("books"), "A failed nil’s books count toward the partner’s bid."),
        (rules("suicide"), "One partner on each side must bid nil, and only one."),
        (rules("blind-seven"), "A blind bid of 7 or more scores double. Missing it costs double."),
        (rules(sets_in_all=3), "A side is out after 3 sets."),
        (rules(sets_to_lose=2, sets_in_all=3), "A side is out after 2 sets in a row or 3 in all."),
        (rules(sets_to_lose=3, sets_in_all=2), "A side is out after 2 sets."),
        (rules(failed_nil_tricks="unscored bags"), "tricks are bags that score nothing, and"),
    ],
)
def test_other_readings_in_sentences(rule_set, sentence):
    assert sentence in " ".join(said(rule_set).values())


def test_a_books_table_never_reads_of_tricks_or_bags():
    books = replace(ODD, trick_word="books")
    words = " ".join(
        [rulebook.one_line(books), *said(books), *said(books).values(), *worked(books)]
    )
    assert not re.search(r"\b(trick|bag)", words, re.IGNORECASE)
    assert "Sandbags" in said(books)


def test_only_a_presets_own_notes_are_put_into_the_tables_words():
    assert "first book" in rulebook.notes(rules("books"))
    assert rulebook.notes(rules("books", notes="No tricks.")) == "No tricks."


def test_solo_players_read_nothing_about_partners():
    solo = " ".join(said(replace(ODD, nil_required=True), (1, 1)).values())
    assert "partner" not in solo.lower()


def test_a_games_own_sentences_fit_its_table_and_its_start():
    def of(**details):
        return " ".join(sum(rulebook.rules_of(game(**details)).values(), []))  # noqa: RUF017

    assert "One player going out ends the game for all" in of(sides=4)
    assert "going out" not in of() + of(sides=4, lose_score=None)
    assert "Hand 1 has no bids" in of(preset="books")
    assert "Hand 1" not in of(preset="books", start=[120])


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_shows_in_the_sentences(option):
    others = {"nil_required": True, "trick_word": "books", "sets_in_all": 2}
    base = ODD if option.endswith("_team_bid") else OPEN
    changed = replace(base, **{option: others.get(option, getattr(rules(), option))})
    assert said(changed) != said(base)


def test_worked_examples():
    assert worked(OPEN) == {
        "Take 5 in the first hand": 50,
        "Bid 5, take 3": -20,
        "Bid 5, take 5": 50,
        "Bid 5, take 7": 48,
        "Bid 5, take 9": -50,
        "Bid 5, take 10": -50,
        "Bid 5, take 6, holding 6 bags": -21,
        "Bid 10, take 10": 150,
        "Bid 10, take 9": -120,
        "Bid 11, take 11": 160,
        "Bid 14, take 14": 400,
        "Bid blind 6, take 6": 120,
        "Bid blind 6, take 5": -10,
        "Bid nil, take none; partner bids 5, takes 5": 100,
        "Bid nil, take 1; partner bids 5, takes 4": -70,
        "Bid blind nil, take none; partner bids 5, takes 5": 160,
        "Bid blind nil, take 1; partner bids 5, takes 4": -140,
        "Both partners bid nil, and take none": 300,
        "Both partners bid nil, and one takes 1": -90,
    }


def test_worked_examples_fit_the_table():
    assert worked(rules(ten_bid_win=200, bag_limit=2, tricks_per_hand=2), table=(1, 1)) == {
        "Bid 1, take 0": -10,
        "Bid 1, take 1": 10,
        "Bid 1, take 2, holding 1 bag": -89,
        "Bid nil, take none": 100,
        "Bid nil, take 1": -99,
    }
    capped = rules("beginner", max_team_bid=4, ten_bid_win=200, bag_limit=1)
    assert worked(capped) == {"Bid 4, take 2": 0, "Bid 4, take 4": 40, "Bid 4, take 6": -158}


def test_every_example_of_suicide_has_its_nil():
    assert worked(rules("suicide")) == {
        "Bid nil, take none; partner bids 5, takes 3": 50,
        "Bid nil, take none; partner bids 5, takes 5": 150,
        "Bid nil, take none; partner bids 5, takes 7": 152,
        "Bid nil, take none; partner bids 5, takes 6, holding 9 bags": 51,
        "Bid nil, take 1; partner bids 5, takes 4": -149,
    }


@given(rule_sets)
def test_no_example_under_any_rules_breaks_a_bidding_limit(rule_set):
    for table in TABLES.values():
        played = at_table(rule_set, table)
        for _, entry, _ in rulebook.examples(played):
            number = 2 if entry.bids else 1
            assert breach(played, number, entry, behind=10_000) is None
            assert (bid_fault(played, entry), entry.won <= played.tricks) == (None, True)


def test_a_0_that_nobody_could_bid_is_not_offered():
    assert "not nil" not in said(rules("books"), (1, 1))["Bidding"]
    assert "not nil" not in said(rules("suicide", zero_bid=True))["Bidding"]


@given(rule_sets)
def test_any_rules_can_be_put_into_words(rule_set):
    words = [rulebook.one_line(rule_set), *said(rule_set).values(), *worked(rule_set)]
    assert not any(stray in text for text in words for stray in ("None", "False", "True"))


def test_a_changed_preset_says_so():
    titles = [rules(), rules(win_score=300), rules(name="Ours", win_score=300)]
    assert [*map(rulebook.title, titles)] == ["Classic", "Classic, with changes", "Ours"]
