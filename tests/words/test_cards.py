"""A card never states a rule that cannot apply.

What can apply is found the long way: every bid is tried, and those that can be entered are scored.
"""

import random
import re
from itertools import product

import pytest

from spades_score.scoring import play, unplayable
from spades_score.scoring.bidding import breach
from spades_score.scoring.game import NILS, TABLES, Entry, Game
from spades_score.scoring.refusals import bid_fault
from spades_score.scoring.scorer import Standing, score_side
from spades_score.words import rulebook
from tests.builders import rules
from tests.twins import any_rules


def at_table(rule_set, table=(2, 2)):
    return Game(rule_set, play.seat([""] * sum(table), len(table)))


def card(game):
    sentences = [each for topic in rulebook.rules_of(game).values() for each in topic]
    return " ".join([*sentences, rulebook.notes(game.rules)])


def bids_on_the_pad(game):
    """With team bids, partners give a bid each only when one of them is a nil."""
    numbers = range(game.tricks + 1)
    alone = [(f"blind {number}",) for number in numbers[1:]] + [(number,) for number in numbers]
    pairs = [*product([*NILS, *numbers], repeat=2)]
    if not game.has_partners:
        tried = alone + [(nil,) for nil in NILS]
    elif game.rules.bidding == "team":
        tried = alone + [pair for pair in pairs if {*pair} & {*NILS}]
    else:
        tried = alone[: game.tricks] + pairs
    entries = [Entry(bids) for bids in tried]
    return [e for e in entries if not bid_fault(game, e) and not breach(game, 2, e, behind=10_000)]


def outcomes(game, entries):
    """Each kind of bid with each count of tricks, and what it scores."""
    kinds = {(e.contract, e.is_blind_bid, e.has_nil): e for e in entries}
    for entry, won in product(kinds.values(), range(game.tricks + 1)):
        for tricks in [(won, 0), (0, won)] if len(entry.bids) == 2 else [(won,)]:
            played = Entry(entry.bids, tricks)
            yield played, score_side(game.rules, played, Standing(), game.tricks)


def what_can_happen(game):
    """The words that state a rule, and whether any hand at this table could meet that rule."""
    entries = bids_on_the_pad(game)
    highest = max(entry.contract for entry in entries)
    blind = [entry.contract for entry in entries if entry.is_blind_bid]
    has_blind_nil = any("blind nil" in entry.bids for entry in entries)
    has_nil = any(entry.has_nil for entry in entries)
    hands = [*outcomes(game, entries)]
    reasons = [(entry, line) for entry, result in hands for line in result.lines]
    too_far = [entry for entry, line in reasons if re.match(r"set, \d+ over", line.reason)]
    over = game.rules.set_at_bags or 0
    return {
        "bid 0|plain 0": any(0 in entry.bids for entry in entries),
        "one bid": not all(entry.has_nil for entry in entries),
        "Two partners’ nils": any(entry.bids == ("nil", "nil") for entry in entries),
        "[Bb]lind nil": has_blind_nil,
        "[Bb]id nil|is a nil|failed nil": has_nil,
        "There is no nil": not has_nil,
        "[Aa] blind bid": bool(blind),
        f"blind bid of (?!{min(blind, default=0)} )": False,
        "Missing it costs double": any(
            line.points for _, line in reasons if line.reason.startswith("blind set")
        ),
        "bid blind": bool(blind) or has_blind_nil,
        "bids at most": highest < game.tricks,
        "bid of 10 or more": highest >= 10,
        "past ten": highest > 10,
        "bid of every|Bidding and taking every": highest == game.tricks,
        "or more over": any(entry.won - entry.contract >= over for entry in too_far),
        "Taking twice": any(entry.won >= 2 * entry.contract for entry in too_far),
        r"is a (sand)?bag|Reaching \d": any(result.new_bags for _, result in hands),
    }


@pytest.mark.parametrize("table", ["teams", "two", "three"])
def test_no_sentence_states_a_rule_that_cannot_apply(table):
    chance = random.Random(table)
    games = [at_table(any_rules(chance), TABLES[table]) for _ in range(200)]
    # A hand of two tricks may leave no room for a bag. No table deals one.
    playable = [g for g in games if g.tricks > 2 and not unplayable.at_any_table(g.rules)]
    assert len(playable) > 100
    for game in playable:
        text, possible = card(game), what_can_happen(game)
        idle = [words for words in possible if re.search(words, text) and not possible[words]]
        assert idle == [], text


def test_books_offers_no_plain_0():
    assert "bid 0" not in card(at_table(rules("books")))


@pytest.mark.parametrize(
    ("rule_set", "notes"),
    [
        (
            rules("books", blind_nil_win=None),
            "The 2♣ leads the first hand. No spade on a hand’s first book. No table talk.",
        ),
        (rules("pagat", blind_nil_win=None), ""),
        (rules("mirror", nil_win=None), "Bid the number of spades in your hand."),
        (
            rules("pagat", blind_nil_win=None, notes="A blind nil trades two cards. No  tricks."),
            "No  tricks.",
        ),
    ],
)
def test_a_presets_note_goes_with_the_rule_that_it_is_about(rule_set, notes):
    assert rulebook.notes(rule_set) == notes
