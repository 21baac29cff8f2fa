import json
import random
from pathlib import Path

import msgspec
import pytest

from spades_score import gamefile
from spades_score.scoring.game import Game
from tests.twins import any_game, ask_node, needs_node


@needs_node
@pytest.mark.parametrize(("seed", "count"), [(1, 40), pytest.param(2, 300, marks=pytest.mark.slow)])
def test_the_pad_always_has_an_answer_and_offers_only_what_the_rules_allow(seed, count):
    chance = random.Random(seed)
    games = [any_game(chance) for _ in range(count)]
    games = [Game(g.rules, g.sides) for g in games if g.rules.min_team_bid <= g.tricks]
    asked = [
        {
            "game": msgspec.to_builtins(game),
            "draws": [[chance.random(), chance.random()] for _ in range(40)],
        }
        for game in games
    ]
    hands = 0
    for played in ask_node(Path(__file__).with_name("pad_at_random.js"), asked):
        card = gamefile.read_game(json.dumps(played))
        assert not any(flag for number in range(card.played) for flag in card.flags(number + 1))
        hands += card.played
    assert hands > count
