from datetime import timedelta

import pytest
from msgspec.structs import replace

from spades_score.scoring import hands, play
from tests.builders import NINE_HANDS, game, hand, rules
from tests.twins import EVENING


def minutes(number):
    return EVENING + timedelta(minutes=number)


@pytest.mark.parametrize(
    ("was", "now", "ends", "last_hand"),
    [
        (None, 30, 40, 1),
        (30, 45, 45, None),
        (30, 20, 20, 1),
        (30, None, None, None),
        (30, 30, 30, 1),
    ],
)
def test_a_new_clock_counts_from_now_and_another_limit_moves_the_end(was, now, ends, last_hand):
    begun = replace(play.begun(game(minutes=was), EVENING), last_hand=1)
    after = play.under_rules(begun, rules(minutes=now), minutes(10))
    assert (after.ends_at, after.last_hand) == (ends and minutes(ends), last_hand)


def test_the_first_hand_to_finish_after_time_is_the_last():
    begun = play.begun(game(minutes=10), EVENING)
    first = hands.with_hand(begun, 1, hand(NINE_HANDS[0]), minutes(10), 7)
    second = hands.with_hand(first, 2, hand(NINE_HANDS[1]), minutes(11), 8)
    assert (first.last_hand, second.last_hand, second.dealer) == (None, 2, 1)
    assert (second.deals, second.times) == ((7, 8, 9), (minutes(10), minutes(11)))


@pytest.mark.parametrize(("deleted", "last_hand", "misdeals"), [(1, 1, [2, 0]), (2, 2, [1, 1])])
def test_a_deleted_hand_leaves_its_misdeals_and_the_deal(deleted, last_hand, misdeals):
    played = replace(game(*NINE_HANDS[:2]), deals=(2, 4, 5), misdeals=(1, 3), last_hand=2)
    after = hands.without_hand(played, deleted)
    assert (after.last_hand, after.misdeals_before, after.dealer) == (last_hand, misdeals, 1)


def test_a_right_to_left_name_is_fenced_in():
    assert game(players=["שרה", "Zoë"]).side_names == ["\u2068שרה\u2069", "Zoë"]
