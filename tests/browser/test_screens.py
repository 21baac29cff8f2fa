"""Every screen is accessible, and nothing on it is clipped, at any size."""

import pytest

from tests.browser import scorebook_screens, table_screens
from tests.browser.flaws import flaws_on
from tests.browser.phone import expect


def busiest_table(phone):
    yield "tricks", phone.load(table_screens.FULL).tap("10 4")


TOURS = [
    scorebook_screens.scorebook,
    table_screens.table,
    table_screens.scored,
    table_screens.night,
    table_screens.other_pages_of_a_game,
]


@pytest.mark.parametrize(
    "tour", [busiest_table, *(pytest.param(each, marks=pytest.mark.slow) for each in TOURS)]
)
def test_every_screen_is_accessible_and_whole(phone, tour):
    assert flaws_on(phone, tour) == []


def test_a_tap_beside_the_menu_closes_it(phone):
    page = phone.open("/how-to-play").press(phone.page.get_by_label("Menu")).page
    expect(page.locator("h1")).to_have_css("cursor", "pointer")  # Or iOS sends no click.
    page.locator("h1").tap()
    expect(page.locator(".menu > div")).to_be_hidden()
    expect(page.locator("h1")).to_have_css("cursor", "auto")
