"""Names and seats are two things."""

import re

import pytest

from tests.builders import hand


def orders(user):
    page = user.get(f"{user.table}/players").html
    select = re.search(r'<select[^>]*name="clockwise".*?</select>', page, re.DOTALL)[0]
    return re.findall(r'value="(\d+)"[^>]*>(.*?)<', select)


def test_swapping_two_names_says_whose_bids_are_now_whose(user):
    user.start("nil+4 0+7, 3+3 6")
    page = user.edit("players", name0="Cy", name2="Ana")
    assert "Ana’s bids are now Cy’s. Cy’s bids are now Ana’s." in page.text
    assert "bids are now" not in user.edit("players", name0="Cyrus").text


def test_the_clockwise_order_decides_who_deals_and_bids_next_and_changes_no_hand(user):
    user.start("nil+4 0+7, 3+2 6")
    assert orders(user) == [("0123", "Ana, Ben, Cy, Di"), ("0321", "Ana, Di, Cy, Ben")]
    assert "Ana deals. Di bids first." in user.edit("players", clockwise="0321").text
    assert "Di deals. Cy bids first." in user.play("1+2 3, 4+5 10").text
    assert user.card.game.hands == (hand("nil+4 0+7, 3+2 6"), hand("1+2 3, 4+5 10"))
    assert "Ana, Ben, Cy, Di → Ana, Di, Cy, Ben" in user.get(f"{user.table}/corrections").text


@pytest.mark.parametrize(("table", "ways"), [("three", 2), ("four", 6), ("six", 8)])
def test_solo_players_sit_in_any_order_and_partners_opposite(user, table, ways):
    user.start(table=table)
    assert len(orders(user)) == ways


def test_a_form_with_no_order_leaves_it_and_a_bad_one_is_refused(user):
    user.start()
    user.edit("players", clockwise="0321")
    assert user.edit("players", clockwise=None, name0="Ann").status == 200
    for bad in ("0213", "x", " x"):
        assert "clockwise" in user.edit("players", clockwise=bad).errors
    assert user.card.game.clockwise == (0, 3, 2, 1)
