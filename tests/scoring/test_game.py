import msgspec
import pytest

from spades_score.scoring.game import Entry, Side
from tests.builders import card, game


@pytest.mark.parametrize(
    ("name", "players", "sides", "tricks"),
    [
        ("teams", 4, 2, 13),
        ("two", 2, 2, 13),
        ("three", 3, 3, 17),
        ("four", 4, 4, 13),
        ("six", 6, 3, 17),
    ],
)
def test_each_table(name, players, sides, tricks):
    table = game(players=[""] * players, sides=sides)
    assert (table.table_name, table.tricks) == (name, tricks)
    assert table.bidding_order == list(range(players))


def test_hands_are_numbered_from_1_and_the_next_is_in_play():
    played = game("7 7, 6 6", "4 4, 9 9")
    assert played.next_number == 3
    assert [played.hand(number)[0].bids for number in (1, 2, 3)] == [(7,), (4,), ()]


def test_a_start_below_zero_also_means_bids_in_hand_1():
    assert not game(preset="books", start=[-10]).is_unbid(1)


def test_hands_played_on_paper_also_mean_bids_in_hand_1():
    assert not msgspec.structs.replace(game(preset="books"), start_hands=1).is_unbid(1)


@pytest.mark.parametrize(
    ("players", "sides", "names"),
    [
        (["", "", " ", ""], 2, ["Us", "Them"]),
        (["Ana", "", "", ""], 2, ["Ana & North", "Them"]),
        (["", ""], 2, ["Us", "Them"]),
        (["", "Ben", ""], 3, ["Player 1", "Ben", "Player 3"]),
        (["", "Ben", "", "", "Ed", ""], 3, ["Team 1", "Ben & Ed", "Team 3"]),
    ],
)
def test_what_sides_with_no_names_are_called(players, sides, names):
    assert game(players=players, sides=sides).side_names == names


def test_a_deficit_is_taken_just_before_its_hand():
    assert card("7 7, 6 6", "4 4, 9 9", "7 7, 6 6").deficits_before(3) == [40, 0]


def test_only_hands_that_count_are_scored():
    assert len(card("7 7, 6 6", "7 7, 6 6", win_score=70).scored_hands) == 1


def test_a_side_starts_from_nothing_and_has_no_other_keys():
    assert msgspec.to_builtins(Side(("Ana",), "", 0, 0)) == {"players": ("Ana",)}
    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        msgspec.convert({"players": [], "score": 1}, Side)


@pytest.mark.parametrize("value", [Side(()), Entry(), game()])
def test_values_cannot_be_changed(value):
    with pytest.raises(AttributeError, match="immutable"):
        setattr(value, value.__struct_fields__[0], None)
