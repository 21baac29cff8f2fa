"""The table and the board with names of up to 12 letters, on small screens and in large text."""

import pytest
from msgspec.structs import replace

from tests.browser.phone import expect
from tests.builders import NINE_HANDS, game

NAMES = ["Marcus", "Bernadette", "Christopher", "Aunt Dee"]
SMALL = {"width": 360, "height": 600}

# How many lines each name takes in these elements, or 0 if it is cut off or missing.
LINES = """(boxes, names) => names.map((name) => {
  const box = boxes.find((each) => each.textContent.includes(name));
  const texts = box ? [...box.childNodes, ...box.querySelectorAll("*")] : [];
  const text = texts.map((each) => each.firstChild ?? each)
    .find((each) => each.data?.includes(name));
  if (!text || box.scrollWidth > box.clientWidth + 1) return 0;
  const range = new Range();
  range.setStart(text, text.data.indexOf(name));
  range.setEnd(text, text.data.indexOf(name) + name.length);
  return new Set([...range.getClientRects()].map((line) => line.top)).size;
})"""


@pytest.mark.parametrize("sides", [2, 4])
def test_names_are_whole_in_the_totals_and_the_question(new_phone, sides):
    phone = new_phone(viewport=SMALL).load(game(players=NAMES, sides=sides, start=[440]))
    phone.says("Bid 6 to reach 500").tap("3 3 3 3")
    assert phone.page.locator("#tally h2").evaluate_all(LINES, NAMES) == [1] * 4
    assert phone.page.locator("#question").evaluate_all(LINES, NAMES[:1]) == [1]
    assert phone.page.evaluate("document.documentElement.scrollHeight") == 600


@pytest.mark.parametrize("width", [360, 960])
def test_the_board_never_breaks_a_name(new_phone, width):
    phone = new_phone(viewport={"width": width, "height": 720})
    phone.load(game(*NINE_HANDS, players=NAMES), game(players=NAMES)).open("/records/share")
    phone.open(phone.page.locator(".copyable").get_attribute("href"))
    for part in (".side > span", "tbody a"):
        assert phone.page.locator(part).evaluate_all(LINES, NAMES) == [1] * 4


@pytest.mark.parametrize(("width", "height", "text"), [(195, 332, 100), (390, 664, 200)])
def test_zoomed_or_in_large_text_the_sheet_has_room_for_a_hand(new_phone, width, height, text):
    phone = new_phone(viewport={"width": width, "height": height})
    phone.set_text_size(text)
    phone.load(game(*NINE_HANDS[:6], players=NAMES))
    expect(phone.key(13)).to_be_in_viewport(ratio=1)
    phone.row(6).scroll_into_view_if_needed()
    expect(phone.row(6)).to_be_in_viewport(ratio=0.99)


def test_the_end_shows_the_last_hand_and_the_feats(new_phone):
    hands = "4+3 4, 2+3 9", "blind nil+4 0+5, 4+3 8", "5+5 13, 2+1 0"
    played = game(*hands, players=NAMES, blind_nil_win=200, win_score=250)
    phone = new_phone(viewport=SMALL).load(replace(played, id="feats"))
    phone.says("Marcus made a blind nil in hand 2").says("ran a Boston in hand 3")
    expect(phone.row(3)).to_be_in_viewport(ratio=1)
    expect(phone.row(2)).to_be_hidden()
