from datetime import timedelta

import pytest
from msgspec.structs import replace

from spades_score.storage.models import now
from tests.browser.phone import expect
from tests.builders import NAMES, NINE_HANDS, game
from tests.visitor import Visitor, over_http
from tests.web.test_scorebook import board_link


def tables(count, hands, **details):
    seated = ([f"{name} {table}" for name in NAMES] for table in range(count))
    return [replace(game(*hands, players=each), started=now(), **details) for each in seated]


@pytest.fixture
def owner(server):
    return Visitor(over_http(server.port))


def test_a_tv_with_a_wrong_clock_shows_ten_tables_until_its_link_is_replaced(new_phone, owner):
    playing = tables(10, NINE_HANDS[:2], ends_at=now() + timedelta(minutes=12))
    owner.bring_in(*tables(10, NINE_HANDS), *playing)
    tv = new_phone(viewport={"width": 1920, "height": 1080})
    page = tv.page
    page.clock.install(time=now() - timedelta(days=400))
    tv.open(board_link(owner))
    for each in (*page.locator(".side").all(), page.locator("tbody tr").last):
        expect(each).to_be_in_viewport(ratio=1)
    assert (
        page.locator(".side b").first.evaluate("b => parseInt(getComputedStyle(b).fontSize)") > 48
    )

    page.evaluate("document.querySelector('tbody').dataset.kept = 1")
    owner.play("13 13, 1 0")
    tv.says("Hand 4 · 12 min left", "#playing")
    expect(page.locator("[data-kept]")).to_be_visible()
    tv.context.set_offline(True)
    tv.says("No connection")
    tv.context.set_offline(False)
    owner.submit("/records/share")
    tv.says("This board’s link was replaced")
    expect(page.locator(".side")).to_have_count(0)


def test_the_standings_learn_the_phones_zone_and_print_on_one_page(new_phone, owner):
    owner.bring_in(*tables(12, NINE_HANDS))
    phone = new_phone(timezone_id="America/Phoenix")
    phone.open(owner.scorebook_link()).open("/records?of=players")
    assert phone.page.evaluate("document.cookie") == "spades_zone=-420"
    [sheet] = phone.printed()
    assert "Di 11 1 0 1 424 522" in sheet
    assert "/records" not in sheet
