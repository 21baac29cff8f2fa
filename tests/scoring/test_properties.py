from itertools import pairwise

from hypothesis import given
from msgspec.structs import replace

from spades_score import gamefile
from spades_score.scoring.scorecard import score
from spades_score.scoring.scorer import LineKind
from spades_score.words.wording import why
from tests.strategies import games


@given(games())
def test_the_lines_sum_to_the_points(game):
    rows = score(game).rows
    for before, after in pairwise(rows):
        for was, now in zip(before, after, strict=True):
            assert now.total - was.total == sum(line.points for line in now.lines)
            assert why(now.lines)


@given(games())
def test_swapping_the_sides_swaps_the_result(game):
    swapped = replace(game, sides=game.sides[::-1], hands=tuple(h[::-1] for h in game.hands))
    one, other = score(game), score(swapped)
    assert [row[::-1] for row in other.rows] == list(one.rows)
    assert other.winner == (None if one.winner is None else len(game.sides) - 1 - one.winner)


@given(games().filter(lambda g: g.rules.bags_carry and g.rules.bag_limit and g.rules.bag_penalty))
def test_bags_are_conserved(game):
    for side in zip(*score(game).rows, strict=True):
        lost = sum(
            x.points for after in side for x in after.lines if x.kind is LineKind.BAG_PENALTY
        )
        paid_for = -lost // game.rules.bag_penalty * game.rules.bag_limit
        assert sum(after.new_bags for after in side) == paid_for + side[-1].bags
        assert side[-1].bags < game.rules.bag_limit


@given(games())
def test_a_game_survives_its_file(game):
    assert gamefile.read_game(gamefile.write_game(game).encode()) == score(game)
