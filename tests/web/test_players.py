"""Names and seats are two things."""

import re

import pytest
from msgspec.structs import replace

from spades_score.scoring.game import Side
from tests.builders import game, hand


def orders(user):
    page = user.get(f"{user.table}/players").html
    select = re.search(r'<select[^>]*name="clockwise".*?</select>', page, re.DOTALL)[0]
    return re.findall(r'value="(\d+)"[^>]*>(.*?)<', select)


def test_swapping_two_names_is_listed_and_moves_no_bid(user):
    user.start("nil+4 0+7, 3+3 6")
    user.edit("players", name0="Cy", name2="Ana")
    assert "Ana → Cy" in user.get(f"{user.table}/corrections").text
    assert user.card.game.hands == (hand("nil+4 0+7, 3+3 6"),)


def test_the_clockwise_order_decides_who_deals_and_bids_next_and_changes_no_hand(user):
    user.start("nil+4 0+7, 3+2 6")
    assert orders(user) == [("0123", "Ana, Ben, Cy, Di"), ("0321", "Ana, Di, Cy, Ben")]
    user.edit("players", clockwise="0321")
    assert "Cy deals." in user.get(f"{user.table}/sheet").text
    assert "Ben deals." in user.play("1+2 3, 4+5 10").text
    assert user.card.game.hands == (hand("nil+4 0+7, 3+2 6"), hand("1+2 3, 4+5 10"))
    assert "Ana, Ben, Cy, Di → Ana, Di, Cy, Ben" in user.get(f"{user.table}/corrections").text


@pytest.mark.parametrize(
    ("hands", "chosen", "dealer"),
    [
        (["7 7, 6 6", "7 7, 6 6"], {}, "Di"),  # Ana dealt last, and now has Di on her left.
        (["7 7, 6 6", "7 7, 6 6"], {"dealer": 2}, "Cy"),
        (["7 7, 6 6", "7 7, 6 6", "7 -, 6 -"], {}, "Ben"),  # Ben has dealt already.
        ([], {}, "Di"),
    ],
)
def test_with_a_new_order_the_deal_passes_on_from_the_last_dealer(user, hands, chosen, dealer):
    user.start(*hands)
    user.edit("players", clockwise="0321", **chosen)
    assert user.card.game.players[user.card.game.dealer_seat] == dealer


def test_a_stored_game_with_namesake_teams_opens_and_the_form_asks_for_another_name(user):
    sides = tuple(Side(each.players, "Aces") for each in game().sides)
    user.bring_in(replace(game(), sides=sides))
    assert user.edit("players").errors == {"team1": "Two teams have this name: change one."}
    user.edit("players", team1="Kings")
    assert user.card.game.side_names == ["Aces", "Kings"]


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


def test_a_form_that_was_open_does_not_put_back_what_another_phone_changed(user, stranger):
    user.start()
    stranger.table, form = user.table, user.get(f"{user.table}/players")
    stranger.edit("players", name0="Anna", clockwise="0321")
    stranger.play("7 7, 6 6")
    dealer = user.card.game.dealer_seat
    user.submit(form, name1="Benjamin")
    game = user.card.game
    assert game.players == ["Anna", "Benjamin", "Cy", "Di"]
    assert (game.clockwise, game.dealer_seat) == ((0, 3, 2, 1), dealer)


def test_a_name_that_two_phones_change_is_put_to_the_second(user):
    user.start()
    form = user.get(f"{user.table}/players")
    user.submit("/records?who=ana", name="Anna")
    page = user.submit(form, name0="Annie")
    assert "changed this to “Anna”" in page.errors["name0"]
    assert user.card.game.players[0] == "Anna"
    user.submit(page)
    assert user.card.game.players[0] == "Annie"


def test_a_choice_means_the_people_it_names_though_the_boxes_have_changed(user):
    user.start("4+3 7, nil+5 0+6", "4+3 7, 2+4 6")
    user.edit("players", name1="Di", name3="Ben", clockwise="0321", dealer=1)
    game = user.card.game
    assert [game.players[seat] for seat in game.seats_clockwise] == ["Ana", "Di", "Cy", "Ben"]
    assert game.players[game.dealer_seat] == "Ben"


def test_new_game_keeps_a_mended_order_and_says_it(user):
    user.start(team1="Sharks")
    user.edit("players", clockwise="0321")
    assert "Clockwise: Ana, Di, Cy, Ben." in user.get("/").text
    user.start(players=[])
    assert (user.card.game.players, user.card.game.side_names[1]) == (
        ["Ana", "Di", "Cy", "Ben"],
        "Sharks",
    )
