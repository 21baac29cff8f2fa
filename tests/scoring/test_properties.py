import random
import re

import pytest
from msgspec.structs import replace

from spades_score import gamefile
from spades_score.scoring.scorecard import score
from spades_score.scoring.scorer import LineKind
from spades_score.words.wording import why
from tests.twins import any_game


@pytest.fixture(scope="module")
def cards():
    chance = random.Random(13)
    return [score(any_game(chance)) for _ in range(600)]


def test_the_figures_in_a_reason_add_up_to_the_points(cards):
    """Read as a player reads it: "40 + 3 bags − 100 bag penalty" is −57."""
    sums = [
        (why(after.lines), after.total - before.total)
        for card in cards
        for number, row in enumerate(card.rows[1:])
        for before, after in zip(card.rows[number], row, strict=True)
        if len(after.lines) > 1
    ]
    assert len(sums) > 1000
    for reason, points in sums:
        terms = re.findall(r"(^−?| − | \+ )(\d+)(?!\d)", reason)
        assert sum(-int(size) if "−" in sign else int(size) for sign, size in terms) == points, (
            reason
        )


def test_swapping_the_sides_swaps_the_result(cards):
    for card in cards:
        game = card.game
        forfeit = None if game.forfeit is None else len(game.sides) - 1 - game.forfeit
        swapped = score(
            replace(
                game,
                sides=game.sides[::-1],
                hands=tuple(h[::-1] for h in game.hands),
                forfeit=forfeit,
            )
        )
        assert [row[::-1] for row in swapped.rows] == list(card.rows)
        assert swapped.winner == (
            None if card.winner is None else len(game.sides) - 1 - card.winner
        )


def test_bags_are_conserved(cards):
    for card in cards:
        rules = card.game.rules
        if not (rules.bags_carry and rules.bag_limit and rules.bag_penalty):
            continue
        for side in zip(*card.rows, strict=True):
            lost = sum(
                x.points for after in side for x in after.lines if x.kind is LineKind.BAG_PENALTY
            )
            paid_for = -lost // rules.bag_penalty * rules.bag_limit
            assert side[0].bags + sum(after.new_bags for after in side) == paid_for + side[-1].bags


def test_a_game_survives_its_file(cards):
    for card in cards:
        assert gamefile.read_game(gamefile.write_game(card.game).encode()) == card
