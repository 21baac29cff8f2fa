"""Every printed page is one page, black on white, without the link's key."""

import io
import random
import re

import pytest
from msgspec.structs import replace

from spades_score.scoring.game import TABLES
from tests.browser.phone import expect, pypdf
from tests.builders import NINE_HANDS, ODD, game, rules
from tests.random_games import CLUB, random_hand
from tests.visitor import Visitor, over_http

pytestmark = pytest.mark.slow

LONG = [(f"{name} " * 10)[:39] + "x" for name in CLUB]


@pytest.fixture
def open_summary(server):
    def open_on(phone, played):
        owner = Visitor(over_http(server.port))
        owner.bring_in(played)
        return phone.open(f"{owner.table}/summary")

    return open_on


def endless(hands, table=(2, 2), names=CLUB):
    chance = random.Random(3)
    options = {"win_score": None, "first_hand_unbid": False, "min_team_bid": 0}
    empty = game(players=names[: sum(table)], sides=len(table), preset="books", **options)
    return replace(empty, hands=tuple(random_hand(chance, empty) for _ in range(hands)))


def pages(phone):
    files = (phone.page.pdf(format=paper) for paper in ("Letter", "A4"))
    return [len(pypdf.PdfReader(io.BytesIO(file)).pages) for file in files]


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_20_hands_print_on_one_page(phone, open_summary, table):
    for names in (CLUB, LONG) if len(table) == 3 else (LONG,):
        assert pages(open_summary(phone, endless(20, table, names))) == [1, 1], names[0]


def test_the_wordiest_rules_print_on_one_page(phone, open_summary):
    wordy = vars(ODD) | {"name": "Wordy", "notes": "Jokers are high. " * 29, "sets_in_all": None}
    wordy |= {"sets_to_lose": 99, "hand_limit": 99, "win_score": 9999, "lose_score": -9999}
    for hands in (14, 20):
        played = game(*["nil+4 1+6, 4+blind nil 7+0"] * hands, **wordy)
        assert pages(open_summary(phone, played)) == [1, 1], hands

    phone.load(played, house_rules=[rules(**wordy)])
    links = phone.open("/rules").page.locator("main a[href^='/rules/']")
    card = links.filter(has_text="Wordy").or_(links.filter(has_text="Rules card")).first
    card = card.get_attribute("href")
    for path in (card, f"{card}/sheet", f"{card}/sheet?table=four"):
        assert pages(phone.open(path)) == [1, 1], path
        expect(phone.page.locator(".paper")).to_contain_text("Wordy")


def test_the_chart_shrinks_and_then_goes_before_a_second_page(new_phone, open_summary):
    phone, heights = new_phone(viewport={"width": 816, "height": 1056}), []
    phone.page.emulate_media(media="print")
    for hands in (5, 42, 50):
        assert pages(open_summary(phone, endless(hands))) == [1, 1]
        heights.append(phone.page.locator("figure").evaluate("chart => chart.offsetHeight"))
    assert heights[0] > heights[1] > heights[2] == 0


def test_paper_has_whole_words_and_names_and_never_the_address(phone, open_summary):
    played = endless(80, names=["Alexandria", "Bartholomew", "Maximiliana", "Christopher"])
    address = open_summary(phone, played).page.url
    printed = phone.printed()
    assert len(printed) > 1
    assert "Hand Bid Took Why Points Sandbags Total" in printed[0]
    assert "Alexandria & Maximiliana Bartholomew & Christopher" in printed[0]
    assert not any("/score/" in page or "table.test" in page for page in printed)
    expect(phone.page).to_have_url(address)


@pytest.mark.parametrize("path", ["summary", "rules"])
def test_a_browser_that_prints_the_address_gets_one_that_cannot_score(phone, open_summary, path):
    table = open_summary(phone, game(*NINE_HANDS)).page.url.removesuffix("/summary")
    address_at = "(event) => dispatchEvent(new Event(event)) && location.href"
    page = phone.open(f"{table}/{path}?a=1").page
    printed = page.evaluate(address_at, "beforeprint")
    assert re.fullmatch(rf".*/watch/[\w-]+/{path}\?a=1", printed)
    assert table.rpartition("/")[2] not in printed
    assert page.evaluate(address_at, "afterprint") == f"{table}/{path}?a=1"

    paper = page.locator(".paper").inner_text()
    phone.open(printed)  # As a reload would, had `afterprint` never come.
    assert page.locator(".paper").inner_text() == paper
    assert page.evaluate(address_at, "beforeprint") == printed


def test_later_pages_have_a_margin_where_padding_is_not_repeated(phone, open_summary):
    page = open_summary(phone, endless(120)).page
    page.locator(".paper").evaluate("paper => paper.style.boxDecorationBreak = 'slice'")
    second = pypdf.PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages[1]
    heights = []

    def note(text, placed, line, *_):
        heights.extend([line[5] * placed[3] + placed[5]] if text.strip() else [])

    second.extract_text(visitor_text=note)
    quarter_inch = 18  # What a printer cannot reach.
    assert max(heights) + 7 < second.mediabox.height - quarter_inch


def test_paper_is_black_on_white_from_a_dark_phone(new_phone, open_summary):
    phone = open_summary(new_phone(color_scheme="dark"), game(*NINE_HANDS))
    phone.page.emulate_media(media="print")
    expect(phone.page.locator(".full .total").last).to_have_css("color", "rgb(0, 0, 0)")
    expect(phone.page.locator(".paper")).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.parametrize("preset", ["classic", "tournament"])
def test_the_blank_sheet_fills_its_page(phone, preset):
    for paper in ("Letter", "A4"):
        file = phone.open(f"/rules/{preset}/sheet").page.pdf(format=paper)
        [page], heights = pypdf.PdfReader(io.BytesIO(file)).pages, []
        page.extract_text(
            visitor_text=lambda text, cm, tm, *_, found=heights: (
                text.strip() and found.append(pypdf.mult(tm, cm)[5])
            )
        )
        assert min(heights) < 0.08 * page.mediabox.height
