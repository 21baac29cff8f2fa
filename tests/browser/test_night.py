"""From one game of a night to the next."""

import re

import pytest

from tests.browser.phone import expect
from tests.builders import NINE_HANDS, game

pytestmark = pytest.mark.slow


def test_a_watcher_and_a_second_scorer_follow_the_night(phone, new_phone):
    phone.load(game(*NINE_HANDS[:8]))
    watcher, guest = new_phone().open(phone.link("watch")), new_phone().open(phone.page.url)
    phone.tap("5 2 3 3").settled()
    watcher.poll().says("Ana & Cy bid 5+3")
    phone.tap("9").settled()
    watcher.poll().says("Ana & Cy win").shows(522, 424)
    expect(watcher.page.get_by_role("button")).to_have_count(0)

    phone.choose("Winners stay")
    phone.choose("Di").page.get_by_label("Player 4").fill("Eli")
    phone.says("Clockwise: Ana, Di, Cy, Eli.").choose("Start game").settled()
    for other in (watcher, guest):
        other.says("Di & Eli")
    assert "/watch/" in watcher.page.url
    phone.tap("4 2 3 3 7").menu("Stop early").choose("Stop the game").settled()
    watcher.poll().says("Ana & Cy 2 Ben, Di, Eli 0", "[data-tonight]")

    phone.cut().choose("Copy tonight’s results").says("Copied")
    phone.choose("Winners stay")
    phone.page.get_by_label("Player 2").press("Control+V")
    expect(phone.page.get_by_label("Player 2")).to_have_value(re.compile("^♠ Tonight, 2 games"))


def test_two_next_games_are_both_told_and_a_watcher_follows_the_play(phone, new_phone):
    phone.load(game(*NINE_HANDS))
    watcher, guest = new_phone().open(phone.link("watch")), new_phone().open(phone.page.url).cut()
    guest.choose("Swap partners").choose("Start game")
    phone.choose("Rematch").settled()
    watcher.poll().says("Ana deals")
    guest.tap("4 2 3 3").mend().poll().says("Another phone started a different game")
    watcher.poll().says("Ana & Di bid")
    phone.poll().press(phone.page.get_by_role("link", name="Another phone started"))
    phone.page.wait_for_url(guest.page.url)


def test_swap_partners_lets_the_table_choose_and_undo_takes_it_back(phone, new_phone):
    guest = new_phone().open(phone.load(game(*NINE_HANDS)).page.url)
    phone.choose("Swap partners")
    phone.press(phone.page.get_by_role("radio", name="Ana & Ben v Cy & Di"))
    phone.choose("Start game").settled()
    guest.poll().says("Ana & Ben")
    phone.undo().says("Took back the rematch.").shows(522, 424).settled()
    guest.poll().shows(522, 424).says("The rematch was taken back.")


def test_a_rematch_begun_offline_stops_when_its_link_is_replaced(phone, second):
    second.menu("Stop early").choose("Stop the game").settled().cut()
    second.choose("Rematch").tap("4 2 3 3 9")
    phone.follow("Share")
    with phone.page.expect_navigation():
        phone.press(phone.page.locator("#score").get_by_role("button", name="Replace"))
    second.mend().says("What was not sent stays on this phone")
    second.open(phone.page.url.removesuffix("/share")).settled()
    assert second.shows(72, -50).recorded().totals == [72, -50]


def test_a_rematch_that_needs_the_server_to_be_taken_back_leaves_the_table(phone, new_phone):
    phone.load(game(*NINE_HANDS)).choose("Rematch").settled()
    guest = new_phone().open(phone.page.url).asks("Ben bids").cut()
    guest.undo().says("Taking back this rematch needs the server.").tap("4")


def test_a_correction_and_its_undo_stay_in_the_game_that_was_opened(phone):
    first = phone.load(game(*NINE_HANDS)).page.url
    phone.choose("Rematch").tap("4 2 3 3 9").settled().open(first)
    phone.press(phone.page.locator("#all-hands")).press(phone.row(9)).tap("7").shows(361, 525)
    phone.says("The result has changed. Ben & Di win.").undo().shows(522, 424).settled()
    phone.page.locator("#hands").evaluate("hands => hands.open = true")
    phone.press(phone.row(9)).choose("Delete").shows(441, 474).undo().shows(522, 424).settled()
    assert phone.poll().says("Go to the game in play").page.url == first


def test_a_rematch_that_was_taken_back_returns_for_an_offline_phones_hand(phone, new_phone):
    phone.load(game(*NINE_HANDS)).choose("Rematch").settled()
    guest = new_phone().open(phone.page.url).cut().tap("4 2 3 3").says("No connection").tap("9")
    phone.undo().shows(522, 424).settled()
    assert guest.mend().poll().settled().recorded().played == 1
