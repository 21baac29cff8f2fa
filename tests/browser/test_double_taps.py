"""A double tap is one tap, on every button that leads to another screen."""

import pytest

from tests.browser.phone import expect
from tests.builders import NINE_HANDS, game

# Time stands still for the shield, so the second tap is as quick on any machine.
HOLD_THE_SHIELD = """new MutationObserver(() => document.getAnimations().map((a) => a.pause()))
  .observe(document, { childList: true, subtree: true, attributes: true })"""


def twice(phone, control, then):
    """The second tap lands on the same spot, once the next screen is there."""
    phone.rest()
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.page.touchscreen.tap(*spot)
    phone.says(then, "body")
    assert phone.page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", spot) == "shield"
    phone.page.touchscreen.tap(*spot)
    phone.says(then, "body")


def test_at_the_table(phone):
    phone.page.add_init_script(HOLD_THE_SHIELD)
    twice(phone, phone.open("/").button("Start game"), "South bids")
    twice(phone, phone.tap("4 2 3").key(3), "Tricks for Us")
    twice(phone, phone.key(9), "West bids")
    twice(phone, phone.row(1), "Correct hand 1")
    twice(phone, phone.key(8), "West bids")
    phone.tap("4 2 2 3").menu("Renege").press(phone.page.get_by_role("radio", name="Them"))
    twice(phone, phone.button("Record the renege"), "Tricks for Us")
    phone.menu("Adjustment").press(phone.page.get_by_role("radio", name="Us"))
    phone.page.get_by_label("Points").fill("5")
    twice(phone, phone.button("Adjust the score"), "Tricks for Us")
    twice(phone, phone.menu("Misdeal").button("Deal again"), "West bids")
    twice(phone, phone.menu("End after this hand").button("Save"), "West bids")
    twice(phone, phone.tap("4 2 2 3").key(6), "A win for Us")
    assert phone.settled().recorded().totals == [127, 111]
    twice(phone, phone.button("Winners stay"), "Clockwise")
    twice(phone, phone.button("Start game"), "North bids")
    twice(phone, phone.menu("Stop early").button("Stop the game"), "A draw")
    twice(phone, phone.button("Rematch"), "North bids")


@pytest.mark.slow
def test_on_the_other_pages(phone):
    phone.load(game(*NINE_HANDS[:2]), game(*NINE_HANDS[:3]))
    phone.page.add_init_script(HOLD_THE_SHIELD)
    table = phone.page.url
    twice(phone, phone.open(f"{table}/hands/1").button("Save hand 1"), "Save hand 4")
    twice(phone, phone.open(f"{table}/players").button("Save"), "bids")
    replace = phone.open(f"{table}/share").page.locator("#score button", has_text="Replace")
    twice(phone, replace, "The link to score is new.")
    phone.open("/games").page.locator(".game details").first.evaluate("more => more.open = true")
    twice(phone, phone.button("Delete"), "Deleted")
    twice(phone, phone.page.get_by_role("button", name="Bring it back"), "Brought back")
    expect(phone.page.locator('a[href^="/score/"]')).to_have_count(2)


def test_a_second_tap_before_the_next_page_has_come_posts_nothing(phone):
    phone.open(f"{phone.start().page.url}/share").rest()
    sent = phone.page.evaluate("""() => {
      const sent = [];
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      for (const _ of [1, 2]) document.querySelector("#score form button").click();
      return sent;
    }""")
    assert sent == [True, False]


def test_the_same_key_twice_is_one_bid_and_another_key_is_the_next(phone):
    phone.start().asks("Ana bids").rest()
    phone.page.evaluate(HOLD_THE_SHIELD)
    for key in (3, 3, 4):
        box = phone.key(key).bounding_box()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.asks("Cy bids").says("Ana 3 Ben 4").tap("4").asks("Di bids").rest()
    phone.button("Undo").dblclick()
    phone.asks("Cy bids")


def test_nothing_that_destroys_opens_under_the_finger_on_a_row(phone):
    phone.load(game(*NINE_HANDS[:8]))
    sheet = phone.page.locator(".scroll").bounding_box()
    delete = phone.press(phone.row(8)).button("Delete").bounding_box()
    assert delete["y"] + delete["height"] <= sheet["y"]


def test_back_closes_what_is_open_over_the_table_and_then_leaves_it(phone):
    table = phone.start().tap("4 2 3 3 9").page.url
    for opened in (lambda: phone.menu("Misdeal"), lambda: phone.press(phone.row(1))):
        expect(opened().button("Cancel")).to_be_visible()
        phone.page.go_back()
        expect(phone.button("Cancel")).to_be_hidden()
        assert phone.asks("Ben bids").page.url == table
    phone.menu("Misdeal").choose("Cancel").page.evaluate("history.back()")
    expect(phone.button("Start game")).to_be_visible()


def test_the_shield_lifts_by_itself(phone):
    phone.open("/").button("Start game").tap()
    for key in (4, 2, 3, 3, 9):
        phone.key(key).tap()
    phone.shows(72, -50)
