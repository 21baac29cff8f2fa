import random
from pathlib import Path

import msgspec
import pytest

from spades_score.scoring.commands import GameCommand
from spades_score.scoring.facts import facts_of, game_of
from spades_score.scoring.game import Game
from spades_score.scoring.ledger import Ledger, apply
from spades_score.scoring.scorecard import score
from tests.twins import any_game, ask_node, needs_node


@needs_node
@pytest.mark.parametrize(("seed", "count"), [(1, 40), pytest.param(2, 300, marks=pytest.mark.slow)])
def test_the_pad_always_has_an_answer_and_offers_only_what_the_rules_allow(seed, count):
    chance = random.Random(seed)
    games = [any_game(chance) for _ in range(count)]
    games = [Game(g.rules, g.sides) for g in games if g.rules.min_team_bid <= g.tricks]
    asked = [
        {"facts": facts_of(game), "draws": [[chance.random(), chance.random()] for _ in range(40)]}
        for game in games
    ]
    hands = 0
    outboxes = ask_node(Path(__file__).with_name("pad_at_random.js"), asked)
    for game, outbox in zip(games, outboxes, strict=True):
        ledger = Ledger(facts_of(game), [], 0)
        for command in msgspec.convert(outbox, list[GameCommand]):
            status, ledger, cause, _ = apply(ledger, command)
            assert status == "applied", cause
        card = score(game_of(ledger.facts))
        assert not any(flag for number in range(card.played) for flag in card.flags(number + 1))
        hands += card.played
    assert hands > count
