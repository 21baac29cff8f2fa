import re
from datetime import timedelta
from itertools import pairwise

import pytest
from msgspec.structs import replace

from spades_score.storage.models import now
from tests.browser.old_tv import old_tv
from tests.browser.phone import expect
from tests.builders import NAMES, NINE_HANDS, game
from tests.scorebooks import board_link
from tests.visitor import Visitor, over_http

pytestmark = pytest.mark.slow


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
    assert phone.page.evaluate("document.cookie") == "spades_zone=America/Phoenix"
    [sheet] = phone.printed()
    assert "Di 11 1 0 0% −98" in sheet
    assert "/records" not in sheet


def test_a_tv_shows_every_row_in_turn_and_asks_to_stay_awake_at_a_tap(new_phone, owner):
    owner.bring_in(*tables(30, NINE_HANDS))
    tv = new_phone(viewport={"width": 1280, "height": 720})
    page = tv.page
    page.clock.install()
    page.add_init_script("asked = 0; navigator.wakeLock = {request: () => Promise.reject(asked++)}")
    tv.open(board_link(owner)).press(page.locator("h1"))
    assert page.evaluate("asked") == 2
    in_view = """rows => rows.flatMap((row, n) => {
        const box = row.getBoundingClientRect();
        const at = (y) => row.contains(document.elementFromPoint(box.x + 40, y));
        return at(box.top + 2) && at(box.bottom - 2) ? [n] : [];
    })"""
    rows, turns = page.locator("tbody tr, #tonight li"), []
    for _ in range(5):
        turns.append(rows.evaluate_all(in_view))
        page.clock.fast_forward(8000)
    assert len(turns[0]) < len({row for turn in turns for row in turn}) == 90


@pytest.mark.parametrize("name", ["Christopher", "Wolfeschlegelstein"])
def test_a_name_is_not_broken_in_mid_word(new_phone, owner, name):
    owner.bring_in(game(*NINE_HANDS, players=[name, "Ben", "Cy", "Di"]))
    phone = new_phone(viewport={"width": 360, "height": 600})
    link = phone.open(f"{board_link(owner)}?of=players").page.get_by_role("link", name=name)
    lines = (
        "a => { const r = new Range(); r.selectNodeContents(a); return r.getClientRects().length }"
    )
    assert link.evaluate(lines) == 1


def copied(phone, button):
    page = phone.choose(button).says("Copied").open("/records?who=ana").page
    page.evaluate("addEventListener('paste', (e) => (pasted = e.clipboardData.getData('text')))")
    page.get_by_label("Name").press("Control+V")
    return page.evaluate("pasted").splitlines()


def test_the_standings_are_copied_as_they_are_shown(phone, owner):
    owner.bring_in(*(replace(game(*NINE_HANDS), id=name) for name in "ab"))
    phone.open(owner.scorebook_link()).open("/records")
    assert copied(phone, "Copy the standings") == [
        "♠ Our scorebook: standings, all time",
        "1. Ana & Cy: won 2 of 2 (100%), 1,044 points",
        "2. Ben & Di: won 0 of 2 (0%), 848 points",
    ]


@pytest.mark.parametrize("width", [360, 390])
def test_each_figure_stands_clear_of_the_next(new_phone, owner, width):
    owner.bring_in(game(*NINE_HANDS))
    phone = new_phone(viewport={"width": width, "height": 600}).open(board_link(owner))
    text_box = """cell => {
        const text = new Range();
        text.selectNodeContents(cell);
        return text.getBoundingClientRect().toJSON();
    }"""
    cells = [phone.page.locator(each).first for each in (".wins", ".rate", ".margin", ".points")]
    boxes = [cell.evaluate(text_box) for cell in cells]
    after_won, *others = (round(right["left"] - left["right"]) for left, right in pairwise(boxes))
    assert (after_won >= 18, min(others) >= 12) == (True, True)


@pytest.mark.parametrize(("rows", "points"), [(2, 16), (12, 16), (30, 12), (44, 10)])
def test_the_standings_print_as_large_as_one_page_allows(phone, owner, rows, points):
    names = [f"Alexandrina Robertson {number}" for number in range(rows)]
    owner.bring_in(
        *(game(*NINE_HANDS, players=[*names[n : n + 2], "", ""]) for n in range(0, rows, 2))
    )
    page = phone.open(board_link(owner)).page
    assert [len(phone.printed(paper)) for paper in ("Letter", "A4")] == [1, 1]
    page.emulate_media(media="print")
    pixels = page.locator(".wins").first.evaluate("td => parseFloat(getComputedStyle(td).fontSize)")
    assert round(pixels * 3 / 4) >= points


def test_an_old_tv_shows_the_winner_largest_and_follows_the_rematch(new_phone, owner):
    owner.start(*NINE_HANDS[:-1])
    tv = old_tv(new_phone).open(owner.link("watch")).shows(441, 474)
    owner.play(NINE_HANDS[-1])
    page = tv.poll().shows(522, 424).page
    winner, loser = (total.bounding_box()["height"] for total in page.locator("[data-total]").all())
    assert winner > 2 * loser > 100
    expect(page.locator("#tally").get_by_text("Ben & Di")).to_be_visible()
    expect(page.locator(".counts").first).to_be_hidden()
    expect(page.locator("#gone")).to_be_hidden()
    assert page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") > 30
    owner.rematch("7 7, 6 6", "4 -, 5 -")
    tv.poll().shows(70, 60)


def test_an_old_tv_fits_ten_tables_on_the_board(new_phone, owner):
    owner.bring_in(*tables(10, NINE_HANDS[:2], ends_at=now() + timedelta(minutes=12)))
    page = old_tv(new_phone).open(board_link(owner)).says("12 min left").page
    expect(page.locator("#stale")).to_be_hidden()
    for side in page.locator(".side").all():
        expect(side).to_be_in_viewport(ratio=1)
    assert page.locator(".side b").first.bounding_box()["height"] > 40


def test_a_board_says_what_each_side_needs_once_its_clock_runs_out(phone, owner):
    owner.bring_in(*tables(1, ["7 7, 6 6"], ends_at=now() + timedelta(minutes=2)))
    phone.page.clock.install()
    playing = phone.open(board_link(owner)).says("430 to go").page.locator("#playing")
    expect(playing).not_to_contain_text("10 ahead", use_inner_text=True)
    phone.cut().page.clock.fast_forward(180_000)
    phone.says("time is up").says("10 ahead")
    expect(playing).not_to_contain_text(re.compile("to go|min left"), use_inner_text=True)


def test_tonights_results_are_copied_as_they_now_stand(phone, owner):
    owner.bring_in(replace(game(*NINE_HANDS[:-1]), started=now()))
    phone.open(owner.scorebook_link()).open("/records")
    expect(phone.button("Copy tonight’s results")).to_be_hidden()
    owner.play(NINE_HANDS[-1])
    assert copied(phone, "Copy tonight’s results")[1:] == [
        "1. Ana & Cy beat Ben & Di, 522 to 424",
        "",
        "Ana & Cy: 1 win",
        "Ben & Di: 0 wins",
    ]


def test_an_open_table_shows_a_renaming(phone, owner):
    owner.start("7 7, 6 6")
    phone.open(owner.table).asks("Ben bids")
    owner.submit("/records?who=ana", "rename-form", name="Anya")
    phone.poll().says("Anya & Cy").says("Ana is now Anya.")


def test_a_tv_with_an_old_browser_keeps_up_or_says_that_it_is_old(new_phone, owner):
    owner.start("7 7, 6 6")
    tvs = [new_phone(), new_phone()]
    for tv, link in zip(tvs, (board_link(owner), owner.link("watch")), strict=True):
        tv.page.add_init_script("delete AbortSignal.timeout; CSS.supports = () => false")
        expect(tv.open(link).says("70").page.get_by_text("may be old")).to_be_hidden()
    owner.play("7 7, 6 6")
    for tv in tvs:
        tv.poll().says("140")
    no_script = new_phone(java_script_enabled=False)
    no_script.open(board_link(owner)).says("These scores may be old.")


def test_a_board_with_no_answer_waits_longer_each_time_until_someone_acts(phone, owner):
    owner.start()
    page = phone.page
    page.clock.install()
    phone.open(board_link(owner)).says("Hand 1")
    page.clock.pause_at(now() + timedelta(hours=1))
    page.wait_for_load_state("networkidle")
    page.evaluate("() => { asked = []; fetch = () => Promise.reject(asked.push(Date.now())) }")
    page.clock.run_for(190_000)
    asked = page.evaluate("asked")
    waits = [round((later - earlier) / 1000) for earlier, later in pairwise(asked)]
    assert waits == [4, 8, 16, 32, 60, 60]
    for more, act in enumerate([page.locator("h1").tap, lambda: page.keyboard.press("a")], 1):
        act()
        assert page.evaluate("asked.length") == len(asked) + more
