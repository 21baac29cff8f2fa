from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from spades_score.scoring.play import begun
from spades_score.scoring.presets import PRESETS
from spades_score.storage.models import now
from tests.browser.phone import expect
from tests.builders import NINE_HANDS, game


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


def test_taps_survive_a_reload_but_not_a_misdeal(phone):
    phone.start().tap("4 2").page.reload()
    phone.asks("Cy bids")
    phone.menu("Misdeal")
    phone.choose("Deal again")
    phone.asks("Ana bids")


def test_stopping_in_mid_bidding_shows_the_result(phone):
    phone.load(game("7 7, 6 6")).tap("2").menu("Stop early")
    phone.choose("Stop the game")
    expect(phone.button("Rematch")).to_be_in_viewport()


def test_either_side_answers_for_the_tricks(phone):
    phone.start().tap("4 2 3 3").says("One side is enough").says("Cy bid 7 Ben & Di bid 5")
    phone.press(phone.page.locator('[data-side="1"]')).asks("Tricks for Ben & Di")
    phone.tap("4").shows(72, -50)


def test_six_players_play_a_hand(phone):
    phone.start(players=["Ana", "Ben", "Cy", "Di", "Ed", "Flo"], table="six")
    phone.tap("2 4 3 3 nil 3 0").press(phone.page.locator('[data-side="2"]'))
    phone.tap("6 5").shows(50, 142, 60)


def test_three_sides_show_a_whole_hand_and_its_sums_at_a_tap(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 600})
    phone.load(game("4 7, 6 6, 4 4", players=["Ana", "B" * 40, "Cy"], sides=3, bags=[8]))
    phone.tap("7 nil 4 1 4").says("failed nil").says("+40", ".row:last-child")
    expect(phone.row(2)).to_be_in_viewport(ratio=1)
    expect(phone.page.locator(".why:visible")).to_have_count(1)  # The bags from paper.
    phone.press(phone.row(1)).says("Ana Bid 4, took 7 40 + 3 bags − 100 penalty = −57")
    phone.choose("Cancel").tap("5 5 5").press(phone.page.locator('[data-side="1"]'))
    expect(phone.page.locator("#question")).to_be_in_viewport(ratio=1)
    watcher = new_phone().open(phone.settled().link("watch")).says("15 bid, 2 spare")
    watcher.press(watcher.row(1)).says("40 + 3 bags − 100 penalty = −57")


def test_the_rows_in_view_stay_while_one_is_corrected(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 600}).load(game(*NINE_HANDS[:6]))
    phone.page.screenshot()  # Each waits for a frame.
    phone.press(phone.row(6)).page.screenshot()
    assert phone.row(5).evaluate("row => getComputedStyle(row).opacity") == "1"


def test_after_a_correction_the_sheet_returns_to_the_next_new_hand_with_no_row_sliced(phone):
    phone.load(game(*NINE_HANDS[:7], win_score=900)).press(phone.row(1)).tap("7").shows(469, 515)
    expect(phone.row(7)).not_to_be_in_viewport()
    expect(phone.tap("4 4 2 3 7").row(8)).to_be_in_viewport(ratio=1)
    phone.page.wait_for_function("""() => {
      const edge = document.querySelector(".scroll").getBoundingClientRect().top;
      return [...document.querySelectorAll(".row")].every((row) => {
        const { top, bottom } = row.getBoundingClientRect();
        return (getComputedStyle(row).opacity === "0") === (top < edge - 3 && bottom > edge);
      });
    }""")


def test_deleting_a_hand_that_was_entered_twice_offers_to_move_the_deal_back(phone):
    phone.load(game("7 7, 6 6", "7 7, 6 6")).press(phone.row(2)).choose("Delete").asks("Cy bids")
    phone.choose("Move the deal back to Ana").asks("Ben bids")


def test_a_renege_and_an_adjustment_are_removed_alone_before_the_tricks_too(phone):
    phone.start().tap("4 2 3 3").rule("Renege", "Ana & Cy").rule("Adjustment", "Ana & Cy", points=5)
    phone.press(phone.page.locator(".row.pending"))
    phone.press(phone.page.get_by_role("button", name="Remove for Ana & Cy: renege"))
    phone.tap("9").shows(77, -50).press(phone.row(1))
    phone.press(phone.page.get_by_role("button", name="Remove for")).shows(72, -50)


@pytest.mark.slow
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
    phone.page.add_init_script("CSS.supports = () => false")
    phone.load(game("- 8, - 5", preset="books")).follow("Open the plain score sheet")
    for label, bid in {"Ana bids": "6", "Ben bids": "7"}.items():
        phone.page.get_by_label(label).select_option(bid)
    phone.page.get_by_label("Books taken").first.fill("6")
    phone.choose("Save hand 2").shows(140, 120)


def test_the_wake_lock_is_asked_for_inside_a_tap_and_when_the_page_comes_back(new_phone):
    phone = new_phone(host="127.0.0.1")
    phone.page.add_init_script("""WakeLock.prototype.request = async () => {
      window.askedIn = window.event?.type;
      throw new Error("not allowed");
    }""")
    page = phone.start().tap("4").page
    assert page.evaluate("askedIn") == "click"
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("askedIn") == "visibilitychange"


def test_a_bid_is_called_out_of_turn(phone):
    phone.start().press(phone.page.locator("#bids button", has_text="Cy")).asks("Cy bids")
    phone.tap("5").asks("Ana bids").says("Cy 5", "#bids")


def test_delete_is_not_where_undo_was_and_any_row_answers_a_tap(phone):
    undo = phone.load(game(start=[120])).menu("Misdeal").choose("Deal again").button("Undo")
    was = undo.bounding_box()
    delete = phone.tap("4 2 3 3 9").press(phone.page.locator(".misdeal")).button("Delete")
    assert delete.bounding_box()["x"] + delete.bounding_box()["width"] < was["x"]
    expect(phone.press(delete).page.locator(".misdeal")).to_have_count(0)
    phone.follow("From paper")
    expect(phone.page.locator("#score0")).to_be_in_viewport()


def test_one_notice_at_a_time_and_a_menu_that_leads_with_the_hand(phone):
    phone.start().tap("4 2 3 3 9").settled()
    phone.open(f"{phone.page.url}/rules/change?win_score=300").choose("Change the rules").at_table()
    phone.says("Saved the change of rules.").undo()
    expect(phone.page.locator(".note:visible span")).to_have_text(
        ["Took back the change of rules."]
    )
    phone.press(phone.page.get_by_label("Menu"))
    first = ["Renege", "Adjustment", "Misdeal", "End after this hand", "Stop early", "More"]
    expect(phone.page.locator(".menu > div :is(a, button, summary):visible")).to_have_text(first)
    phone.press(phone.page.locator("#more summary"))
    phone.follow("Standings")


def test_the_players_form_saves_what_it_shows(phone):
    page = phone.start().menu("Players and dealer").page
    for seat, name in [(1, "Di"), (3, "Ben")]:
        page.locator(f"[name=name{seat}]").fill(name)
    page.get_by_label("Clockwise").select_option(label="Ana, Di, Cy, Ben")
    page.get_by_label("Dealer", exact=True).select_option(label="Ben deals")
    phone.choose("Save").says("Ana ? Di · Cy · Ben deals", "#bids")


def test_a_renege_gives_tricks_to_the_other_side_with_the_result_shown(phone):
    phone.load(game("- 8, - 5", "6 5, 5 8", preset="books")).menu("Renege")
    phone.press(phone.page.get_by_role("radio", name="Ben & Di")).says("Ana & Cy: still 20.")
    award = phone.page.get_by_label("The other side gets them")
    phone.press(award).says("Ana & Cy: from 20 to 140. Ben & Di: still 100.")
    phone.page.get_by_label("In which hand").select_option(label="Hand 1")
    expect(award).to_be_hidden()
    phone.says("This hand has no bids, so no books can be awarded.").says("use Adjustment")
    phone.page.get_by_label("In which hand").select_option(label="Hand 2")
    assert phone.choose("Record the renege").settled().recorded().totals == [140, 100]


def test_a_no_show_forfeits(phone):
    phone.start().menu("Stop early").press(phone.page.get_by_label("A forfeit by Ana & Cy"))
    assert phone.choose("Stop the game").says("Ben & Di win").settled().recorded().forfeit == 0
    phone.menu("Play on").choose("Save").asks("Ana bids").settled()
    assert phone.recorded().ending is None


def test_a_renege_that_striking_would_reward_comes_with_the_set_chosen(phone):
    phone.load(game("5 8, 4 5", preset="books", start=[150, 0], bags=[3, 0])).shows(100, 40)
    phone.menu("Renege").press(phone.page.get_by_role("radio", name="Ana & Cy"))
    expect(phone.page.get_by_label("Automatic set")).to_be_checked()
    phone.press(phone.page.get_by_label("Lose books")).says("Ana & Cy: from 100 to 200.")


def test_with_a_panel_open_undo_only_closes_it(phone):
    phone.start().tap("4 2 3 3 9").menu("End after this hand").undo().asks("Ben bids").shows(
        72, -50
    )


def touch(phone, key):
    """A finger where a key is, whatever lies over it."""
    box = phone.key(key).bounding_box()
    phone.rest()
    phone.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)


def test_the_other_sides_tricks_only_lift_the_card(phone):
    card = phone.start().tap("nil 2 4 3 0 8").page.locator("#scored")
    expect(card).to_have_text(
        "Hand 1 scored Ana & Cy took 8 +144 Ben & Di took 5 +50 "
        "Ana made nil. Tap for the next hand",
        use_inner_text=True,
    )
    assert card.bounding_box() == phone.page.locator("#keys").bounding_box()
    phone.says("Hand 1 scored. Ana & Cy took 8, +144. Ben & Di took 5, +50. Ana made nil.", "#say")
    touch(phone, 5)
    expect(card).to_be_hidden()
    touch(phone.asks("Ben bids"), 5)
    phone.asks("Cy bids")


def test_the_card_lifts_by_itself_after_four_seconds_and_undo_works_under_it(new_phone):
    phone = new_phone(reduced_motion="reduce")
    clock, card = phone.page.clock, phone.page.locator("#scored")
    clock.install()
    phone.start().tap("4 2 3 3 8").undo().asks("Tricks for Ana & Cy")
    expect(card).to_be_hidden()
    clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 60"))
    touch(phone, 9)
    clock.run_for(3900)
    assert card.is_visible()
    clock.run_for(200)
    assert not card.is_visible()


def test_a_keyboard_lifts_the_card_or_types_straight_through_it(phone):
    page = phone.start().asks("Ana bids").page
    page.keyboard.type("42339")
    expect(page.locator("#scored")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_be_focused()
    page.keyboard.type("422362")
    phone.shows(123, 11).asks("Di bids")
    expect(page.locator("#scored")).to_be_hidden()


def test_a_team_bid_is_changed_while_tricks_are_asked(phone):
    phone.start("cookout").tap("6 5").choose("Change a bid").asks("Ana & Cy bid")
    phone.tap("7 7").shows(70, 50)


def test_a_result_from_paper_shows_its_date(phone):
    result = replace(game(start=[410, 380]), stopped="leader", played_on=date(2026, 11, 20))
    phone.load(result).says("A result from paper, 20 Nov 2026").menu("Correct this result")
    phone.page.get_by_label("Final score").first.fill("420")
    phone.choose("Save").shows(420, 380).says("Saved the change to the scores from paper.")
