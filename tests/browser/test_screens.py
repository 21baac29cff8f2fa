"""Every screen is accessible and unclipped, and every printed page is one page."""

import random

import pytest
from msgspec.structs import replace

from spades_score.scoring.game import TABLES
from tests.browser.phone import expect
from tests.browser.screens import LONG, tour
from tests.builders import NAMES, NINE_HANDS, game, rules
from tests.random_games import random_hand
from tests.words.test_rulebook import ODD

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Text that runs off the screen, or out of a card or a button; parts of the table that overlap.
CLIPPED = """() => {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  for (const box of document.querySelectorAll(".card, button, .button, .cell, .note, .scroll"))
    if (box.checkVisibility() && box.scrollWidth > box.clientWidth + 2)
      found.push(box.outerHTML.slice(0, 90));
  const parts = [...document.querySelectorAll(".table :is(.bar, #tally, .scroll, .note, .dock)")];
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
    && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  for (const a of parts) for (const b of parts)
    if (a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect()))
      found.push(`${a.id || a.className} is over ${b.id || b.className}`);
  return found;
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_on_any_screen(new_phone, theme):
    from axe_playwright_python.sync_playwright import Axe

    axe, phone, found = Axe(), new_phone(color_scheme=theme), []
    for name in tour(phone):
        results = axe.run(phone.page, options={"runOnly": WCAG_22_AA}).response
        found += [(name, v["id"], n["target"]) for v in results["violations"] for n in v["nodes"]]
    assert found == []


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(320, 568, 100), (390, 664, 200), (664, 340, 100), (1280, 720, 100)],
)
def test_nothing_is_clipped_on_any_screen(new_phone, width, height, text):
    phone = new_phone(viewport={"width": width, "height": height})
    phone.set_text_size(text)
    found = [(name, box) for name in tour(phone) for box in phone.page.evaluate(CLIPPED)]
    assert found == []


@pytest.mark.parametrize("names", [NAMES, LONG], ids=["short names", "long names"])
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_20_hands_print_on_one_page(phone, table, names):
    chance = random.Random(3)
    endless = {"win_score": None, "first_hand_unbid": False, "min_team_bid": 0}
    empty = game(players=names[: sum(table)], sides=len(table), preset="books", **endless)
    phone.load(replace(empty, hands=tuple(random_hand(chance, empty) for _ in range(20))))
    phone.open(f"{phone.page.url}/summary")
    assert [len(phone.printed(paper)) for paper in ("Letter", "A4")] == [1, 1]


@pytest.mark.parametrize("hands", [4, 14, 20])
def test_the_wordiest_rules_print_on_one_page(phone, hands):
    wordy = vars(ODD) | {"name": "Wordy", "notes": "Jokers are high. " * 29, "sets_to_lose": 99}
    wordy |= {"hand_limit": 99, "win_score": 9999, "lose_score": -9999}
    phone.load(game(*["nil+4 1+6, 4+blind nil 7+0"] * hands, **wordy), house_rules=[rules(**wordy)])
    table = phone.page.url
    card = phone.open("/rules").page.get_by_text("Rules card").first.get_attribute("href")
    for path in (f"{table}/summary", card, f"{card}/sheet", f"{card}/sheet?table=four"):
        assert [len(phone.open(path).printed(paper)) for paper in ("Letter", "A4")] == [1, 1], path


def test_paper_is_black_on_white_from_a_dark_phone(new_phone):
    phone = new_phone(color_scheme="dark").load(game(*NINE_HANDS))
    phone.follow("Print summary")
    phone.page.emulate_media(media="print")
    expect(phone.page.locator(".total").last).to_have_css("color", "rgb(0, 0, 0)")
    expect(phone.page.locator(".paper")).to_have_css("background-color", "rgb(255, 255, 255)")
