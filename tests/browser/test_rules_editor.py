"""The rules editor's script, and a change of rules in a browser's history."""

from tests.browser.phone import expect


def open_group(page, title):
    page.locator(f".group summary:has(b:text-is('{title}'))").press("Enter")


def test_the_editor_follows_what_is_typed(phone):
    page = phone.open("/rules/classic/copy").page
    open_group(page, "Nil and blind bids")
    page.fill("#double_nil_win", "400")
    expect(page.locator("#double_nil_loss")).to_be_visible()
    page.fill("#nil_win", "")
    expect(page.locator("#double_nil_loss")).to_be_hidden()
    expect(page.locator(".group[open] summary")).to_contain_text("There is no nil.")

    page.fill("#blind_min_bid", "14")
    expect(page.locator(".error")).to_contain_text("Nobody can bid a blind 14")
    page.fill("#blind_min_bid", "7")
    expect(page.locator(".error, [aria-invalid]")).to_have_count(0)
    expect(page.locator("#origin")).to_have_text("From Classic · 2 changes")


def test_a_value_typed_after_the_preview_is_shown_and_applied_and_back_still_works(phone):
    page = phone.start().page
    table = page.url
    phone.open(f"{table}/rules/change")
    open_group(page, "Winning")
    page.fill("#win_score", "300")
    page.press("#win_score", "Enter")
    expect(page.locator("#outcome td").last).to_have_text("300")
    open_group(page, "Winning")
    page.fill("#win_score", "350")
    expect(page.locator("#outcome td").last).to_have_text("350")
    phone.button("Change the rules").press("Enter")
    page.wait_for_url(table)
    page.go_back()
    expect(page.locator("#outcome td")).to_contain_text(["350", "300"])


def test_another_start_keeps_what_was_typed_and_enter_still_saves(phone):
    page = phone.open("/rules/classic/copy").page
    page.fill("#name", "Ours")
    phone.press(page.get_by_text("Starting from")).choose("Books").says("From Books", "#origin")
    page.press("#name", "Enter")
    expect(page.locator(".offer:has([name=rules]:checked)")).to_contain_text("Ours")


def test_the_preview_keeps_the_notes_when_an_option_changes_again(phone):
    page = phone.open(f"{phone.start().page.url}/rules/change?notes=Jokers&win_score=400").page
    phone.press(page.locator("summary", has_text="Winning"))
    page.get_by_label("Play to").fill("350")
    phone.says("500 350", "#outcome").says("Jokers", "#outcome")
