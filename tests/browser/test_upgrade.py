"""Work that an earlier release left waiting on a phone, from the storage in tests/fixtures."""

from contextlib import ExitStack

import pytest

from tests.browser.phone import expect
from tests.builders import hand
from tests.old_release import FIRST, FOURTH, SECOND, THIRD, saved, saved_database
from tests.servers import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def servers(browser, tmp_path_factory):
    """This release, on a copy of each earlier one's database."""
    with ExitStack() as stack:
        yield {
            release: stack.enter_context(
                Server(saved_database(release, tmp_path_factory.mktemp(release)))
            )
            for release in (FIRST, SECOND, THIRD, FOURTH)
        }


@pytest.fixture
def left_by(new_phone, servers):
    """A phone with what a release stored, and the links to its games."""

    def phone_with(release, name):
        shown, state = saved(release, "shown"), saved(release, f"phones/{name}")
        phone = new_phone(servers[release]).open(shown["scorebook"])
        if release in (FIRST, FOURTH):
            phone.page.evaluate("(state) => void Object.assign(localStorage, state)", state)
            links = shown[name] if release == FOURTH else [shown[name]]
        else:
            phone.page.evaluate("(s) => localStorage['spades.table'] = JSON.stringify(s)", state)
            games = sorted(state["games"].values(), key=lambda kept: bool(kept.get("parent")))
            links = [f"/score/{kept['key']}" for kept in games]
        phone.tables = [phone.origin + link for link in links]
        return phone

    return phone_with


def sheet(phone):
    return phone.settled().recorded().game.hands


def hands(*texts):
    return tuple(map(hand, texts))


@pytest.mark.parametrize(
    ("release", "name", "totals"),
    [
        (SECOND, "waiting", [[22, 36]]),
        (SECOND, "rematch", [[522, 424], [54, -70]]),
        (SECOND, "begun-offline", [[130, 110]]),
        (THIRD, "waiting", [[184, 186]]),
        (THIRD, "begun-offline", [[72, -50], [61, 60]]),
        (SECOND, "halted-by-a-refusal", [[123, 192]]),
        (THIRD, "choice", [[246, 121]]),
        (FOURTH, "waiting", [[123, 11]]),
        (FOURTH, "lost-reply", [[0, 0]]),
        (FOURTH, "rematch", [[72, -50], [61, 60]]),
        (FOURTH, "refused", [[52, -70]]),
        (FOURTH, "replaced-link", [[72, -50]]),
    ],
)
def test_what_waits_is_sent_from_any_page(left_by, release, name, totals):
    phone = left_by(release, name).open("/").settled()
    assert [phone.recorded(table).totals for table in phone.tables] == totals
    phone.open(phone.tables[-1]).shows(*totals[-1])


def test_a_stored_draft_is_taken_up_at_the_next_bid(left_by):
    phone = left_by(SECOND, "draft")
    phone.open(*phone.tables).asks("Di bids").tap("2 3 6")
    assert sheet(phone) == hands("4+3 9, 2+3 4", "3+2 6, 4+2 7")


@pytest.mark.parametrize(
    ("release", "name", "theirs", "mine"),
    [
        (FIRST, "differs", [134, -110], [144, 81]),
        (SECOND, "dispute", [71, 50], [121, 112]),
        (SECOND, "halted-by-a-restored-backup", [72, -50], [166, 162]),
        (THIRD, "dispute", [122, 12], [185, 61]),
        (FOURTH, "conflict", [71, 50], [70, 51]),
    ],
)
def test_what_was_in_doubt_is_put_to_the_player(left_by, release, name, theirs, mine):
    phone = left_by(release, name)
    expect(phone.open(*phone.tables).button("Use mine")).to_be_visible()
    before = phone.recorded().totals
    assert (before, phone.choose("Use mine").settled().recorded().totals) == (theirs, mine)


def test_the_first_releases_hand_lands_and_its_key_goes(left_by):
    phone = left_by(FIRST, "hand")
    assert sheet(phone.open(*phone.tables).shows(144, 81))[1] == hand("4+3 9, nil+3 0+4")
    assert phone.page.evaluate("Object.keys(localStorage).filter((key) => key[6] === '-')") == []


def test_the_first_releases_bids_land(left_by):
    phone = left_by(FIRST, "bids")
    phone.open(*phone.tables).says("for", "#question").settled()
    assert phone.recorded().game.in_play[0].bids


def test_what_cannot_be_placed_is_not_thrown_away(phone):
    stored = '{"games":{"odd":{"uid":"odd","heard":{},"outbox":[{"type":"edit"}]}}}'
    phone.start().page.evaluate("(text) => localStorage['spades.table'] = text", stored)
    phone.page.reload()
    phone.tap("4 2 3 3 9").shows(72, -50)
    assert phone.page.evaluate("localStorage['spades.table']") == stored
