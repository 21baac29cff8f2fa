"""From one game of a night to the next."""

import re

import pytest

from tests.browser import screens, test_screens
from tests.browser.phone import expect
from tests.builders import NINE_HANDS, game


def test_a_watcher_and_a_second_scorer_follow_the_night(phone, new_phone):
    phone.load(game(*NINE_HANDS[:8]))
    watcher, guest = new_phone().open(phone.link("watch")), new_phone().open(phone.page.url)
    phone.tap("5 2 3 3").settled()
    watcher.poll().says("Ana & Cy bid 5+3")
    phone.tap("9").settled()
    watcher.poll().says("Ana & Cy win").shows(522, 424)
    expect(watcher.page.get_by_role("button")).to_have_count(0)

    phone.press(phone.page.get_by_role("link", name="Winners stay"))
    phone.choose("Di").page.get_by_label("Player 4").fill("Eli")
    phone.says("Clockwise: Ana, Di, Cy, Eli.").choose("Start game").settled()
    for other in (watcher, guest):
        other.says("Di & Eli")
    assert "/watch/" in watcher.page.url
    phone.tap("4 2 3 3 7").menu("Stop early").choose("Stop the game").settled()
    watcher.poll().says("Ana & Cy 2 Ben, Di, Eli 0", "[data-tonight]")

    phone.cut().choose("Copy tonight’s results").says("Copied")
    phone.press(phone.page.get_by_role("link", name="Winners stay"))
    phone.page.get_by_label("Player 2").press("Control+V")
    expect(phone.page.get_by_label("Player 2")).to_have_value(re.compile("^♠ Tonight, 2 games"))


def test_two_next_games_are_both_told_and_a_watcher_follows_the_play(phone, new_phone):
    phone.load(game(*NINE_HANDS))
    watcher, guest = new_phone().open(phone.link("watch")), new_phone().open(phone.page.url).cut()
    guest.press(guest.page.get_by_role("link", name="Swap partners")).choose("Start game")
    phone.choose("Rematch").settled()
    watcher.poll().says("Ana deals")
    guest.tap("4 2 3 3").mend().poll().says("Another phone started a different game")
    watcher.poll().says("Ana & Di bid")
    phone.poll().press(phone.page.get_by_role("link", name="Another phone started"))
    phone.page.wait_for_url(guest.page.url)


def test_swap_partners_lets_the_table_choose_and_undo_takes_it_back(phone, new_phone):
    guest = new_phone().open(phone.load(game(*NINE_HANDS)).page.url)
    phone.press(phone.page.get_by_role("link", name="Swap partners"))
    phone.press(phone.page.get_by_role("radio", name="Ana & Ben v Cy & Di"))
    phone.choose("Start game").settled()
    guest.poll().says("Ana & Ben")
    phone.undo().says("Took back the rematch.").shows(522, 424).settled()
    guest.poll().shows(522, 424).says("The next game was taken back on another phone.")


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


@pytest.mark.slow
def test_the_nights_screens_are_accessible_and_whole(phone):
    def tour(phone):
        first = phone.load(game(*NINE_HANDS, players=screens.LONG)).page.url
        watch = phone.link("watch")
        phone.choose("Rematch").tap("4 2 3 3 9").menu("Stop early").choose("Stop the game")
        yield "tonight", phone.settled()
        yield "seats", phone.press(phone.page.get_by_role("link", name="Winners stay"))
        phone.choose("Start game").settled()
        yield "a rival", phone.open(f"{first}/swap").choose("Start game").says("different game")
        yield "an old game", phone.open(first)
        yield "watching it", phone.open(watch)

    test_screens.test_every_screen_is_accessible_and_whole(phone, tour)
