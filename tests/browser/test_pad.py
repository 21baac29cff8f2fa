from datetime import timedelta

import pytest

from spades_score.scoring.commands import begun
from spades_score.scoring.presets import PRESETS
from spades_score.storage.models import now
from tests.browser.phone import expect
from tests.builders import NINE_HANDS, game


def enabled(phone):
    keys = phone.page.locator("#keys [data-key]:enabled")
    return " ".join(keys.evaluate_all("keys => keys.map(key => key.dataset.key)"))


@pytest.mark.parametrize("preset", ["classic", "books", "new-york"])
def test_a_hand_takes_five_taps_or_three_with_no_scrolling_and_no_key_moving(new_phone, preset):
    phone = new_phone(viewport={"width": 360, "height": 600})
    phone.load(game("7 7, 6 6", preset=preset))
    places = set()
    for key in "6 7 7" if PRESETS[preset].bidding == "team" else "3 3 3 4 7":
        phone.tap(key)
        places.add(tuple(phone.key(7).bounding_box().values()))
        assert phone.page.evaluate("document.documentElement.scrollHeight") == 600
    phone.shows(140, 120)
    [(_, _, width, height)] = places
    assert min(width, height) >= 44


def test_keys_that_the_rules_forbid_are_disabled(phone):
    phone.load(game(min_team_bid=4, max_team_bid=10)).tap("2 5")
    assert enabled(phone) == "2 3 4 5 6 7 8"
    phone.tap("2")
    assert enabled(phone) == "1 2 3 4 5 0 nil"


def test_zero_bids_nil_and_a_failed_nil_is_counted_into_the_side(phone):
    phone.start().tap("0 4 4 4 1")
    phone.says("bid 4, with the nil’s 1")
    expect(phone.key(0)).to_be_disabled()
    phone.tap("4").shows(-139, 81)


def test_both_partners_nil_settles_the_other_side(phone):
    phone.start().tap("nil 6 nil 6 0 1").shows(1, 120)


def test_a_blind_bid_stands_for_both_partners(phone):
    phone.load(game(blind_min_bid=6)).tap("blind")
    assert enabled(phone) == "6 7 8 9 10 11 12 13"
    phone.tap("7 3")
    phone.asks("Di bids")
    phone.tap("3 7").shows(140, 60)


def test_the_hint_watches_the_tables_total(phone):
    phone.start().tap("7 7")
    phone.says("14 bid: someone will be set")
    phone.undo()
    phone.tap("1 2")
    phone.says("10 of 13 tricks bid")


def test_tapping_a_seat_changes_its_bid_even_after_the_bids_are_saved(phone):
    phone.start().tap("4 2 3 3")
    phone.choose("Ben 2").tap("1")
    phone.page.reload()
    phone.tap("9").shows(72, 40)


def test_one_bid_for_a_side_from_the_menu(phone):
    phone.start().menu("One bid for Ben & Di")
    phone.tap("4")
    phone.asks("Ben & Di bid")
    phone.tap("6 3 7").shows(70, 60)


def test_undo_takes_back_taps_then_saves_and_offers_redo(phone):
    phone.start().tap("4 2")
    phone.undo()
    phone.says("Took back the bid for Ben.")
    phone.tap("Redo 3 3 9").shows(72, -50)
    phone.undo()
    phone.says("Took back hand 1’s tricks.")
    phone.asks("Tricks for Ana & Cy")
    phone.undo()
    phone.asks("Di bids")
    phone.tap("Redo")
    phone.asks("Tricks for Ana & Cy")
    phone.tap("Undo Undo")
    phone.asks("Cy bids")
    phone.tap("5 2 9").shows(90, 40)


def test_undoing_team_bids_with_a_nil_reopens_the_last_one(phone):
    phone.load(game("- 7, - 6", preset="books")).tap("6 nil Cy 5")
    phone.undo()
    phone.asks("Ana bids")
    phone.tap("7 0 7").shows(240, 120)


def test_taps_survive_a_reload_but_not_a_misdeal(phone):
    phone.start().tap("4 2").page.reload()
    phone.asks("Cy bids")
    phone.menu("Misdeal")
    phone.choose("Deal again")
    phone.asks("Ana bids")


def test_one_bid_for_a_side_replaces_a_partners_bid(phone):
    phone.load(game("7 7, 6 6")).tap("2 3").menu("One bid for Ana & Cy")
    phone.asks("Ana & Cy bid")
    phone.tap("7 4 7").shows(140, 120)


def test_stopping_in_mid_bidding_shows_the_result(phone):
    phone.load(game("7 7, 6 6")).tap("2").menu("Stop early")
    phone.choose("Stop the game")
    expect(phone.button("Rematch")).to_be_in_viewport()


def words(phone):
    keys = phone.page.locator("#keys button:has(small:not(:empty))")
    return [" ".join(text.split()) for text in keys.all_inner_texts()]


def test_a_key_has_a_word_only_where_something_happens(phone):
    phone.load(game(start=[459, 0], bags=[8, 0])).tap("1 3 3 3")
    assert words(phone) == ["4 bid", "5 wins", "6 −100"]
    expect(phone.key("nil")).to_be_hidden()


def test_either_side_answers_for_the_tricks(phone):
    phone.start().tap("4 2 3 3").says("Ana & Cy took… bid 7 Ben & Di bid 5")
    phone.press(phone.page.locator('[data-side="1"]')).asks("Tricks for Ben & Di")
    phone.tap("4").shows(72, -50)


def test_suicide_skips_the_bid_that_must_be_nil(phone):
    phone.start("suicide").tap("5 nil").asks("Di bids")
    assert enabled(phone) == "4 5 6 7 8 9 10 11 12 13"
    phone.tap("6 0 0 6").shows(151, 161)


def test_six_players_play_a_hand(phone):
    phone.start(players=["Ana", "Ben", "Cy", "Di", "Ed", "Flo"], table="six")
    phone.tap("2 4 3 3 nil 3 0").press(phone.page.locator('[data-side="2"]'))
    phone.tap("6 5").shows(50, 142, 60)


def test_a_nil_that_moves_to_the_partner_asks_for_their_own_tricks(phone):
    phone.load(game("5+nil 6+0, 4+3 7")).shows(151, 70).press(phone.row(1))
    phone.choose("Ana 5").tap("nil").choose("Cy Nil").tap("5").asks("Tricks for Ana")
    phone.tap("0 6").says("Nil+5, took 6").shows(151, 70)


def test_a_correction_leaves_the_half_tapped_hand_as_it_was(phone):
    phone.load(game(*NINE_HANDS[:2])).tap("2").press(phone.row(1))
    phone.choose("Di 3").tap("2 9").shows(123, 101).asks("Di bids")
    phone.undo().shows(123, 11).asks("Di bids")


def test_deleting_a_hand_that_was_entered_twice_offers_to_move_the_deal_back(phone):
    phone.load(game("7 7, 6 6", "7 7, 6 6")).press(phone.row(2)).choose("Delete").asks("Cy bids")
    phone.choose("Move the deal back to Ana").asks("Ben bids")


def test_a_renege_and_an_adjustment_are_removed_alone_before_the_tricks_too(phone):
    phone.start().tap("4 2 3 3").rule("Renege", "Ana & Cy").rule("Adjustment", "Ana & Cy", points=5)
    phone.press(phone.page.locator(".row.pending"))
    phone.press(phone.page.get_by_role("button", name="Remove for Ana & Cy: renege"))
    phone.tap("9").shows(77, -50).press(phone.row(1))
    phone.press(phone.page.get_by_role("button", name="Remove for")).shows(72, -50)


def test_the_clock_is_the_servers_on_a_phone_whose_own_is_wrong(phone, new_phone):
    timed = begun(game(minutes=40), now() - timedelta(minutes=29, seconds=30))
    phone.load(timed).says("11 min", "#clock")
    wrong = new_phone()
    wrong.page.clock.set_system_time(now() + timedelta(hours=3))
    wrong.open(phone.page.url).says("11 min", "#clock").tap("4 2 3 3 9").says("Hand 2", "h1")
    wrong.press(wrong.page.locator("#clock")).page.get_by_label("Minutes left").fill("0")
    wrong.choose("Set the clock").says("Time", "#clock").settled().cut().page.clock.fast_forward(
        5000
    )
    wrong.tap("4 2 2 3 6").says("Ana & Cy win")


def test_a_browser_too_old_for_the_script_gets_the_plain_form(phone):
    phone.page.add_init_script("delete AbortSignal.timeout")
    phone.load(game("- 8, - 5", preset="books"))
    for label, bid in {"Ana bids": "6", "Ben bids": "7"}.items():
        phone.page.get_by_label(label).select_option(bid)
    phone.page.get_by_label("Books taken").first.fill("6")
    phone.choose("Save hand 2").shows(140, 120)


def test_the_wake_lock_is_asked_for_inside_a_tap(new_phone):
    phone = new_phone(host="127.0.0.1")
    phone.page.add_init_script("""WakeLock.prototype.request = async () => {
      window.askedIn = window.event?.type;
      throw new Error("not allowed");
    }""")
    assert phone.start().tap("4").page.evaluate("askedIn") == "click"


def test_a_half_tapped_bid_goes_when_its_hand_becomes_the_unbid_one(phone):
    phone.start("books").tap("8 6").press(phone.row(1)).choose("Delete")
    assert phone.tap("7").settled().recorded().totals == [70, 60]
