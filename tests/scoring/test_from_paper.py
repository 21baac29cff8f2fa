import pytest
from msgspec.structs import replace

from spades_score.scoring.from_paper import settled
from spades_score.scoring.game import Side
from spades_score.scoring.refusals import GameError
from tests.builders import game, rules


def under(before, **options):
    return settled(before, replace(before, rules=rules(**options)))


def test_a_start_that_decides_the_game_stops_it_until_it_no_longer_does():
    result = under(game(start=[320, 280]), win_score=300)
    assert (result.stopped, under(result, win_score=500).stopped) == ("leader", None)


def test_level_scores_play_on():
    assert under(game(start=[320, 320]), win_score=300).stopped is None


@pytest.mark.parametrize(("how", "target"), [("leader", 400), ("draw", 300)])
def test_a_stop_that_the_table_chose_holds(how, target):
    assert under(replace(game(start=[320, 280]), stopped=how), win_score=target).stopped == how


def test_a_game_cannot_have_been_over_before_its_hands():
    with pytest.raises(GameError, match="over on paper"):
        under(game("7 7, 6 6", start=[320, 280]), win_score=300)


def test_sets_from_paper_cannot_put_a_side_out():
    sides = (Side(("Ana",)), Side(("Ben",), start_sets=2))
    with pytest.raises(GameError, match="would put Ben out"):
        under(replace(game(), sides=sides), sets_in_all=2)
