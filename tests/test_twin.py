"""Python is the authority on scoring, and this holds the phone's JavaScript to it."""

import random
import re
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest

from spades_score.scoring import bidding, endings, hands
from spades_score.scoring.game import TABLES
from spades_score.scoring.rules import OPTIONS
from spades_score.scoring.scorecard import score
from spades_score.scoring.scorer import LineKind
from spades_score.scoring.text import name_key
from spades_score.words import feats, needs, sheet, tonight, wording
from tests import builders
from tests.twins import EVENING, SCRIPTS, any_game, ask_node, needs_node, plain

pytestmark = needs_node
TWIN = Path(__file__).with_name("twin.js")
SAYINGS = (wording.verdict, wording.how_it_ended, wording.standings)


def changed(game):
    """The first hand played again, and deleted."""
    if not game.hands:
        return []
    at = EVENING + timedelta(seconds=1)
    games = (
        hands.with_hand(game, game.next_number, game.hands[0], at, 99),
        hands.without_hand(game, 1),
    )
    return [
        [sheet.rows(score(g)), g.dealer, g.last_hand, g.played_on, len([*filter(None, g.times)])]
        for g in games
    ]


def describe(card, night):
    game = card.game
    numbers = range(1, game.next_number + 1)
    behind = [card.deficits_before(number) for number in numbers]
    return {
        "standings": card.rows,
        "ending": card.ending,
        "decided": endings.is_decided_at_start(game),
        "behind": behind,
        "limits": [bidding.limits(game, points) for points in behind[-1]],
        "flags": [card.flags(number) for number in numbers],
        "unbid": [game.is_unbid(number) for number in numbers],
        "names": [game.players, game.seat_names, game.side_names],
        "seats": [game.bidding_order, *map(game.seats_of, range(len(game.sides)))],
        "said": [[wording.said(entry) for entry in game.hand(number)] for number in numbers],
        "why": [[wording.why(after.lines) for after in row] for row in card.rows],
        "words": [say(card) for say in SAYINGS],
        "keys": list(map(name_key, game.players)),
        "night": tonight.as_chat([tonight.result_of(each) for each in night]),
        "changed": changed(game),
        "rows": sheet.rows(card),
        "needs": [needs.needs(card, is_time_up) for is_time_up in (False, True)],
        "feats": feats.feats(card),
        "spare": needs.spare(card),
    }


def generated(number):
    chance = random.Random(52)
    return [score(any_game(chance)) for _ in range(number)]


@pytest.mark.parametrize("games", [500, pytest.param(2000, marks=pytest.mark.slow)])
def test_the_twins_agree(games):
    cards = generated(games)
    answers = ask_node(TWIN, [msgspec.to_builtins(card.game) for card in cards])
    for index, (card, answer) in enumerate(zip(cards, answers, strict=True)):
        for topic, truth in plain(describe(card, [*cards[index : index + 3], card])).items():
            assert answer[topic] == truth, f"the twins differ on {topic} of {card.game}"

    # The games are worth comparing only if they reach everything.
    lines = [line for card in cards for row in card.rows for after in row for line in after.lines]
    assert {line.kind for line in lines} == set(LineKind)
    assert {card.ending.reason for card in cards if card.ending} == set(endings.Reason)
    assert {card.game.table_name for card in cards} == set(TABLES)
    said = {re.sub(r"−?\d+", "n", need) for c in cards for need in needs.needs(c)}
    assert said == {
        *("", "Level: one more hand", "Level", "n ahead", "n behind", "Out at n", "n to go"),
        *("Bid n to reach n", "Nil and n to reach n", "n hands left"),
    }
    for name in OPTIONS:
        assert len({getattr(card.game.rules, name) for card in cards}) > 1


def test_the_scripts_types_name_every_option():
    types = (SCRIPTS / "scoring/types.js").read_text("utf-8")
    assert set(OPTIONS) <= set(re.findall(r"@property \{.*\} (\w+)", types))


def test_the_script_survives_a_hand_that_the_rules_give_no_value():
    """Another phone can change the rules under a hand that this one has yet to send."""
    game = builders.game("4+nil 4, blind 9 9", nil_win=None)
    [answer] = ask_node(TWIN, [msgspec.to_builtins(game)])
    assert [side["total"] for side in answer["standings"][-1]] == [40, 180]
