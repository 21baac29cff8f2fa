"""Several phones at one table, and the conflicts between them."""

import pytest
from msgspec.structs import replace

from spades_score.gamefile import read_game
from tests.browser.phone import expect
from tests.builders import NINE_HANDS, NINE_HANDS_TAPS, game, hand

pytestmark = pytest.mark.slow


def disagree(phone, second, mine="4 2 3 3 7", theirs="4 2 3 3 8"):
    second.cut().tap(mine)
    phone.tap(theirs).settled()
    return second.mend().says("Another phone has hand 1 differently")


def test_polls_come_every_two_seconds_and_rest_while_the_page_is_hidden(phone):
    phone.page.add_init_script("""window.polls = 0;
      window.fetch = async () => (polls += 1) && new Response(null, { status: 304 })""")
    phone.page.clock.install()
    phone.start().asks("Ana bids").page.clock.pause_at(
        phone.page.evaluate("Date.now() / 1000 + 60")
    )

    def polls_in(seconds):
        before = phone.page.evaluate("polls")
        for _ in range(seconds):
            phone.page.clock.run_for(1000)
        return phone.page.evaluate("polls") - before

    assert polls_in(10) == 5
    phone.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert polls_in(10) == 0


def test_an_update_wipes_no_taps_and_moves_no_key(phone, second):
    place = second.tap("4 2").key(3).bounding_box()
    phone.menu("Players and dealer").page.locator("[name=name2]").fill("Cyrus")
    phone.choose("Save").at_table()
    assert second.poll().asks("Cyrus bids").key(3).bounding_box() == place
    second.tap("3 3 9").shows(72, -50)


def test_the_servers_reply_changes_nothing_on_the_screen(phone):
    phone.start().tap("4 2 3 3").settled()
    held = []
    phone.page.route("**/save", lambda route: held.append(route), times=1)
    with phone.page.expect_request("**/save"):
        phone.tap("9").shows(72, -50)
    phone.page.evaluate("""window.changes = [];
      const all = { subtree: true, childList: true, attributes: true, characterData: true };
      new MutationObserver((found) => changes.push(...found.map((each) => each.target.outerHTML)))
        .observe(document.body, all)""")
    held[0].continue_()
    assert phone.settled().page.evaluate("changes") == []


def test_a_conflict_survives_a_reload_and_ends_with_one_tap(phone, second):
    disagree(phone, second).page.reload()
    second.says("4+3, took 8").says("4+3, took 7").says("70 to 51, after 1 hand")
    second.page.evaluate("""const { animate } = shield;
      shield.animate = (frames, ms) => animate.call(shield, frames, (window.restsFor = ms))""")
    second.choose("Use mine").asks("Ben bids").settled()
    assert second.page.evaluate("restsFor") == 700  # A slow second tap would land on a key.
    phone.poll().shows(70, 51)


def test_lost_replies_make_no_conflict_and_no_false_word(phone):
    phone.start().lose_a_reply()
    phone.tap("4 2 3 3").says("No connection").tap("9").poll().settled()
    phone.lose_a_reply()
    phone.undo().says("No connection").says("Took back hand 1’s tricks.").poll().settled()
    assert phone.asks("Tricks for Ana & Cy").recorded().game.in_play == hand("4+3 -, 2+3 -")


def test_tricks_tapped_just_after_another_phones_become_no_bid(phone, second):
    phone.tap("4 2 3 3").settled()
    box = second.poll().asks("Tricks for Ana & Cy").key(9).bounding_box()
    second.page.evaluate("""const hold = () => document.getAnimations().map((a) => a.pause());
      new MutationObserver(hold).observe(question, { childList: true })""")
    phone.tap("9").settled()
    second.poll().shows(72, -50).page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    second.asks("Ben bids").tap("1")  # And a stray bid gives way to the other phone's.
    phone.tap("4 2 2 3").settled()
    second.poll().asks("Tricks for Ana & Cy")


def test_with_a_replaced_link_the_hand_is_kept_for_the_new_one(phone, second):
    second.cut().tap("4 2 3 3 9")
    phone.follow("Share")
    with phone.page.expect_navigation():
        phone.press(phone.page.locator("#score").get_by_role("button", name="Replace"))
    second.mend().says("What was not sent stays on this phone")
    expect(second.key(4)).to_be_hidden()
    assert read_game(second.saved_file()).totals == [72, -50]
    second.open(phone.page.url.removesuffix("/share"))
    assert second.settled().recorded().totals == [72, -50]


def test_a_database_error_is_shown_and_the_hand_is_sent_again(phone):
    down = {"status": 503, "headers": {"X-Live": "error"}, "body": "The database is locked."}
    phone.start().page.route("**/save", lambda route: route.fulfill(**down))
    phone.tap("4 2 3 3 9").says("The database is locked. 1 hand is safe on this phone.")
    phone.page.unroute("**/save")
    assert phone.poll().settled().recorded().totals == [72, -50]


def test_the_result_is_copied_on_plain_http_and_dated_in_local_time(new_phone):
    phone = new_phone(timezone_id="Pacific/Auckland")
    phone.load(replace(game(*NINE_HANDS), started="2026-12-18T20:00:00Z")).follow("Print summary")
    phone.says("Saturday, 19 December 2026").follow("Back")
    phone.follow("Share")
    phone.choose("Copy the result")
    box = phone.open("/").page.locator("[name=name0]")
    box.press("ControlOrMeta+a")
    box.press("ControlOrMeta+v")
    assert box.input_value().startswith("♠ Ana & Cy beat Ben & Di, 522 to 424")


def test_a_form_about_the_hand_in_play_closes_when_the_hand_or_the_score_has_changed(phone, second):
    second.menu("End after this hand").says("After the hand in play")
    phone.tap("4 2 3 3 9").settled()
    expect(second.poll().key(4)).to_be_visible()
    second.menu("Stop early").says("Ana & Cy win")
    phone.press(phone.row(1)).tap("6").settled()
    expect(second.poll().key(4)).to_be_visible()


def test_a_file_holds_the_hands_behind_a_question(phone, second):
    disagree(phone, second, mine="4 2 3 3 7 4 2 2 3 6").cut().poll()
    assert read_game(second.saved_file()).totals == [121, 112]


def test_a_question_about_one_game_holds_back_no_rematch(phone, second):
    second.cut()
    phone.tap("4 2 3 3 8").settled()
    second.tap("4 2 3 3 7").menu("Stop early").choose("Stop the game").choose("Rematch")
    with second.page.expect_response("**/score/*/rematch"):
        second.tap("3 3 3 3 7").mend().poll()
    second.says("Another game on this phone needs your choice.").page.reload()
    second.shows(61, 60).choose("Open it").choose("Use mine").settled()
    assert phone.recorded().totals == [70, 51]


def test_a_member_who_opens_the_new_invite_carries_on_with_their_waiting_hand(phone, new_phone):
    def invite():
        return phone.page.locator(".copyable").get_attribute("href")

    table = phone.start().page.url
    phone.open("/scorebook")
    member = new_phone().open(invite()).open(table).cut().tap("4 2 3 3 9")
    phone.choose("Replace the invite").says("The invite is new")
    member.mend().says("The invite that this phone had was replaced")
    member.open(invite()).settled().follow("Resume")
    assert member.shows(72, -50).recorded().totals == [72, -50]


def test_a_whole_game_on_two_phones_with_one_cut_off_for_part_of_it(phone, second):
    phone.tap(NINE_HANDS_TAPS[0]).settled()
    second.poll().says("From another phone: hand 1").tap(NINE_HANDS_TAPS[1]).settled().cut()
    phone.poll().shows(123, 11).tap(NINE_HANDS_TAPS[2]).tap("4 3 1 3 7").settled()
    for taps in NINE_HANDS_TAPS[2:6]:
        second.tap(taps)
    second.mend().says("Another phone has hand 4 differently").says("Drops their hand 4")
    second.choose("Use mine").tap(NINE_HANDS_TAPS[6]).settled()
    phone.poll().shows(371, 414).tap(NINE_HANDS_TAPS[7]).tap(NINE_HANDS_TAPS[8]).settled()
    assert second.poll().shows(522, 424).recorded().game.hands == game(*NINE_HANDS).hands


def test_undo_after_go_back_to_this_brings_back_what_was_removed(phone):
    phone.start().tap("4 2 3 3 9").settled().press(phone.row(1)).tap("8 4 2 2 3 6").settled()
    phone.menu("History of this game").says("including 1 later hand").choose("Go back to this")
    phone.shows(72, -50).says("Saved the return to an earlier sheet.").undo().shows(122, 111)


def test_a_change_by_this_phones_form_is_its_own_and_is_another_phones_elsewhere(phone, second):
    phone.menu("Players and dealer").page.locator("[name=name2]").fill("Cyrus")
    phone.choose("Save").says("Saved the change to the players.")
    second.poll().says("From another phone: the change to the players.")


def test_share_keeps_undo_and_says_at_once_that_it_waits_for_a_hung_server(phone):
    held = []
    phone.start().tap("4 2 3 3 9").settled().press(phone.row(1))
    phone.page.route("**/save", lambda route: held.append(route), times=1)
    phone.tap("8").press(phone.page.get_by_role("link", name="Share")).says(
        "Waiting for the server"
    )
    phone.page.evaluate("window.setTimeout = () => {}")  # Only leaving the page can store Undo now.
    with phone.page.expect_navigation():
        held[0].continue_()
    phone.follow("Back")
    phone.undo().says("Took back the correction to hand 1.")
