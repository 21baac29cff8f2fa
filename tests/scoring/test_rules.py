import pytest

from spades_score.scoring.presets import PRESETS
from spades_score.scoring.rules import (
    OPTIONS,
    Option,
    Rules,
    RulesError,
    differences,
    option,
    without_effect,
)
from tests.builders import rules


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bag_points": 2}, "bag_points: use a number from −10 to 1"),
        ({"bag_points": -11}, "bag_points: use a number from −10 to 1"),
        ({"nil_loss": None}, "nil_loss: use a number from 0 to 10,000"),
        ({"set_cost": "half"}, 'set_cost: use "bid", "short" or "none"'),
        ({"name": "x" * 41}, "name: a name can have 40 characters, and this has 41"),
        ({"notes": "x" * 501}, "notes: a note can have 500 characters, and this has 501"),
        ({"min_team_bid": 5, "max_team_bid": 4}, "min_team_bid: 5 is above the highest bid, 4"),
        ({"blind_min_bid": 7, "max_team_bid": 6}, "blind_min_bid: 7 is above the highest bid, 6"),
        ({"min_team_bid": 9, "tricks_per_hand": 8}, "min_team_bid: a hand has only 8 tricks"),
        ({"lose_score": 500}, "lose_score: it must be below the winning score, 500"),
    ],
)
def test_a_value_out_of_range_or_a_contradiction_names_its_option(options, message):
    with pytest.raises(RulesError) as caught:
        Rules(**options)
    assert str(caught.value) == f"{caught.value.option}: {caught.value.cause}" == message


def test_limits_may_meet():
    tight = Rules(min_team_bid=8, max_team_bid=8, tricks_per_hand=8, bag_points=-10, lose_score=499)
    assert tight.min_team_bid == 8


def test_a_comparison_has_only_the_differences():
    assert differences(PRESETS["classic"], PRESETS["beginner"]) == {
        "Out at": ["−200", "Never"],
        "A set costs": ["10 a trick bid", "Nothing"],
        "A made nil scores": ["100", "No nil"],
        "A failed nil costs": ["100", "—"],
        "A failed nil’s tricks": ["Are bags", "—"],
    }


def test_an_option_with_an_effect_on_one_side_only_is_a_difference():
    rows = differences(PRESETS["classic"], PRESETS["books"])
    assert rows["A failed blind nil costs"] == ["—", "200"]
    assert "Each trick bid past ten adds 10" not in rows
    dropped = differences(rules(bag_limit=None), rules(bags_carry=False))
    assert dropped["Bags past the limit"] == ["—", "Are dropped"]


def test_an_option_with_no_effect_is_no_difference():
    assert differences(rules(), rules(blind_nil_loss=50)) == {}
    sets = rules(nil_win=None), rules(failed_nil_tricks="help"), rules()
    assert differences(*sets)["A failed nil’s tricks"] == ["—", "Help the partner", "Are bags"]


def test_an_option_is_declared_after_those_that_decide_whether_it_has_an_effect():
    for place, each in enumerate(OPTIONS.values()):
        assert {*each.needs, each.under} <= {*[*OPTIONS][:place], ""}


def test_an_option_with_no_effect_gives_none_to_those_that_need_it():
    both = {"double_nil_win", "double_nil_loss"}
    assert both.isdisjoint(without_effect(rules(double_nil_win=400)))
    for cause in ({"nil_win": None}, {"nil_required": True}, {"min_team_bid": 4}):
        assert both <= without_effect(rules(double_nil_win=400, **cause))


def test_a_rule_that_can_be_off_has_a_question_and_a_usual_value():
    for name, each in OPTIONS.items():
        if each.off:
            assert each.question, name
            assert getattr(rules(**{name: each.usual}), name) is not None


def test_the_ranges_stay_as_wide_as_stored_games_rely_on():
    ranges = {name: each.allows for name, each in OPTIONS.items() if type(each.allows) is tuple}
    assert {name: allows for name, allows in ranges.items() if allows != (0, 10_000)} == {
        "win_score": (1, 1_000_000),
        "lose_score": (-1_000_000, 1_000_000),
        "hand_limit": (1, 200),
        "minutes": (1, 600),
        "first_hand_min": (1, 26),
        "sets_in_all": (1, 200),
        "sets_to_lose": (1, 200),
        "min_team_bid": (0, 13),
        "max_team_bid": (2, 26),
        "tricks_per_hand": (2, 26),
        "set_at_bags": (1, 26),
        "bag_points": (-10, 1),
        "bag_limit": (1, 100),
        "blind_min_bid": (1, 26),
    }


def test_an_option_is_declared_with_its_default():
    declared = option(3, "Group", "Label", "Help", (1, 5), off="Off")
    assert declared.default == 3
    assert declared.metadata == {"option": Option("Group", "Label", "Help", (1, 5), off="Off")}


def test_a_call_by_position_means_what_it_did_in_the_first_release():
    rules = Rules("classic", "Ours", "", 300, None, 9, 2, False, "always", "team", 4)
    assert (rules.sets_to_lose, rules.boston_wins, rules.min_team_bid) == (2, "always", 4)
