"""Python is the authority on scoring, and this holds the phone's JavaScript to it."""

import random
import re
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from spades_score.scoring import bidding, endings
from spades_score.scoring.game import TABLES
from spades_score.scoring.rules import OPTIONS
from spades_score.scoring.scorecard import score
from spades_score.scoring.scorer import LineKind
from spades_score.words import needs, sheet, wording
from tests import builders
from tests.twins import SCRIPTS, any_game, ask_node, needs_node, plain

pytestmark = needs_node
TWIN = Path(__file__).with_name("twin.js")
SAYINGS = (wording.verdict, wording.how_it_ended, wording.news, wording.standings)


def describe(card):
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
        "tally": sheet.tally(card),
        "draw": sheet.draw(card),
        "rows": sheet.rows(card),
        "needs": [needs.needs(card, is_time_up) for is_time_up in (False, True)],
        "spare": needs.spare(card),
    }


def generated(number):
    chance = random.Random(52)
    return [score(any_game(chance)) for _ in range(number)]


def check_twins(cards, scripts=SCRIPTS):
    answers = ask_node(TWIN, [plain(card.game) for card in cards], scripts)
    for card, answer in zip(cards, answers, strict=True):
        for topic, truth in plain(describe(card)).items():
            assert answer[topic] == truth, f"the twins differ on {topic} of {card.game}"


@pytest.mark.parametrize("games", [500, pytest.param(2000, marks=pytest.mark.slow)])
def test_the_twins_agree(games):
    cards = generated(games)
    check_twins(cards)

    # The games are worth comparing only if they reach everything.
    lines = [line for card in cards for row in card.rows for after in row for line in after.lines]
    assert {line.kind for line in lines} == set(LineKind)
    assert {card.ending.reason for card in cards if card.ending} == set(endings.Reason)
    assert {card.game.table_name for card in cards} == set(TABLES)
    said = {re.sub(r"\d+", "n", "".join(need)) for c in cards for need in needs.needs(c)}
    assert said == {
        *("", "Level: one more hand", "Level", "n ahead", "n behind", "Out at −n", "n to go"),
        *("Bid n to reach n", "Nil and n to reach n", "n hands left"),
    }
    for name in OPTIONS:
        assert len({getattr(card.game.rules, name) for card in cards}) > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("scoring/scorer.js", "bags >= limit", "bags > limit"),
        ("scoring/endings.js", "number >= game.last_hand", "number > game.last_hand"),
        ("words/sheet.js", "To come", "Coming"),
        ("words/needs.js", "after.total >= target", "after.total > target"),
    ],
)
def test_a_twin_that_drifts_is_caught(tmp_path, file, right, wrong):
    scripts = shutil.copytree(SCRIPTS, tmp_path / "js")
    (scripts / "package.json").write_text('{"type": "module"}')
    source = (scripts / file).read_text("utf-8")
    assert right in source
    (scripts / file).write_text(source.replace(right, wrong), "utf-8")
    with pytest.raises(AssertionError, match="the twins differ"):
        check_twins(generated(200), scripts)


def test_the_scripts_types_name_every_option():
    types = (SCRIPTS / "scoring/types.js").read_text("utf-8")
    assert set(OPTIONS) <= set(re.findall(r"@property \{.*\} (\w+)", types))


def test_the_script_survives_a_hand_that_the_rules_give_no_value():
    """Another phone can change the rules under a hand that this one has yet to send."""
    game = builders.game("4+nil 4, blind 9 9", nil_win=None)
    [answer] = ask_node(TWIN, [plain(replace(game, stopped="draw"))])
    assert [side["total"] for side in answer["tally"]] == ["40", "180"]
