"""The rules editor in a browser, with and without its script, and the pages that compare rules."""

import re

import pytest

from tests.browser.phone import SIZE, expect
from tests.builders import rules


def question(page, start):
    return page.get_by_role("group", name=re.compile(f"^{start}"))


def answer(page, start, text):
    return question(page, start).get_by_role("radio", name=text, exact=True)


@pytest.mark.parametrize("has_script", [True, False])
def test_books_with_no_nil_and_no_sandbag_penalty_takes_six_taps(new_phone, has_script):
    phone = new_phone(java_script_enabled=has_script).open("/")
    page = phone.page
    phone.press(page.get_by_role("radio", name="Books")).follow("Make your own rules")
    assert page.locator("body").bounding_box()["height"] <= 3 * SIZE["height"]
    phone.press(answer(page, "Nil", "No")).press(answer(page, "Sandbag penalty", "No"))
    expect(question(page, "Blind nil")).to_be_hidden()
    expect(page.locator("#bag_penalty")).to_be_hidden()
    phone.choose("Save rules").choose("Start game").at_table()
    off = {"nil_win": None, "blind_nil_win": None, "bag_limit": None}
    assert phone.recorded().game.rules == rules("books", name="Our rules", **off)


def test_the_editor_follows_what_is_chosen_and_typed(phone):
    page = phone.open("/rules/classic/copy").page
    phone.press(page.get_by_text("More rules"))
    expect(question(page, "Must a side be behind")).to_be_hidden()
    phone.press(answer(page, "Blind bids", "Yes"))
    expect(page.locator("#blind_min_bid")).to_have_value("7")
    expect(question(page, "Must a side be behind")).to_be_visible()
    expect(page.locator("#in-use")).to_contain_text("Lowest blind bid: 7")

    page.fill("#blind_min_bid", "14")
    expect(page.locator(".error")).to_contain_text("Nobody can bid a blind 14")
    page.fill("#blind_min_bid", "6")
    expect(page.locator(".error, [aria-invalid]")).to_have_count(0)
    page.press("#name", "Enter")
    expect(page.locator(".offer:has([name=rules]:checked)")).to_contain_text("blind 6")


def test_a_value_typed_after_the_preview_is_shown_and_applied_and_back_still_works(phone):
    page = phone.start().page
    table = page.url
    phone.open(f"{table}/rules/change")
    page.fill("#win_score", "300")
    page.press("#win_score", "Enter")
    expect(page.locator("#outcome td").last).to_have_text("300")
    page.fill("#win_score", "350")
    expect(page.locator("#outcome td").last).to_have_text("350")
    phone.button("Change the rules").press("Enter")
    page.wait_for_url(table)
    page.go_back()
    expect(page.locator("#outcome td")).to_contain_text(["350", "300"])


def test_the_preview_keeps_the_notes_when_an_option_changes_again(phone):
    page = phone.open(f"{phone.start().page.url}/rules/change?notes=Jokers&win_score=400").page
    page.fill("#win_score", "350")
    phone.says("500 350", "#outcome").says("Jokers", "#outcome")


def test_compared_values_sit_under_names_that_stay_in_view(phone):
    page = phone.open("/rules/compare?set=classic&set=books").page
    page.get_by_role("link", name="Play by these").first.scroll_into_view_if_needed()
    name = page.locator("thead bdi").last
    expect(name).to_be_in_viewport()
    assert name.bounding_box()["x"] == page.locator("tbody bdi").last.bounding_box()["x"]
