import pytest

from spades_score.scoring import unplayable
from spades_score.scoring.presets import PRESETS
from tests.builders import game, rules


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_can_be_played_by_two_teams(preset):
    assert unplayable.at_this_table(game(preset=preset)) == {}


@pytest.mark.parametrize(
    ("option", "works", "fails", "others"),
    [
        ("lose_score", 0, 1, {}),
        ("blind_min_bid", 13, 14, {}),
        ("blind_min_bid", 18, None, {"tricks_per_hand": 18}),
        ("min_team_bid", 6, 7, {}),
        ("first_hand_min", 6, 7, {"first_hand_unbid": True}),
        ("first_hand_min", 7, None, {}),
    ],
)
def test_what_works_at_no_table(option, works, fails, others):
    assert unplayable.at_any_table(rules(**{option: works}, **others)) == {}
    if fails:
        assert [*unplayable.at_any_table(rules(**{option: fails}, **others))] == [option]


@pytest.mark.parametrize(
    ("players", "sides", "options", "faults"),
    [
        (4, 4, {"min_team_bid": 3}, []),
        (4, 4, {"min_team_bid": 4}, ["min_team_bid"]),
        (4, 2, {"tricks_per_hand": 18}, ["tricks_per_hand"]),
        (4, 2, {"tricks_per_hand": 26}, []),
        (3, 3, {"tricks_per_hand": 18}, []),
        (3, 3, {"tricks_per_hand": 19}, ["tricks_per_hand"]),
        (6, 3, {}, []),
        (6, 3, {"tricks_per_hand": 19}, ["tricks_per_hand"]),
    ],
)
def test_what_works_at_one_table_and_not_at_another(players, sides, options, faults):
    table = game(players=[""] * players, sides=sides, **options)
    assert [*unplayable.at_this_table(table)] == faults
