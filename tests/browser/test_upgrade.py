"""Hands that wait on a phone while its server is upgraded.

Some tests run each release, and upgrade it once with all its phones. The rest begin from the
storage that the second release left.
"""

from types import SimpleNamespace

import pytest

from tests.browser.conftest import phones_on
from tests.browser.phone import expect
from tests.builders import hand
from tests.old_release import SHOWN, saved_database, saved_phone
from tests.servers import APP, Server

# Two hands as they are tapped and as the sheet reads, and the first as another phone has it.
TWO_HANDS = "4 2 3 3 7 4 2 2 3 6"
MINE, SECOND, THEIRS = hand("4+3 7, 2+3 6"), hand("3+2 6, 4+2 7"), hand("4+3 8, 2+3 5")


def begin(phone):
    """On any release's page, as are `enter` and `choose`."""
    phone.open("/").button("Start game").press("Enter")
    expect(phone.key(4)).to_be_visible()
    phone.table = phone.page.url
    return phone


def enter(phone, keys):
    for key in keys.split():
        phone.key(key).press("Enter")
    return phone


def choose(phone, name):
    phone.page.get_by_role("button", name=name).press("Enter")
    return phone


def is_in_dispute(phone):
    expect(phone.page.get_by_role("button", name="Keep theirs")).to_be_visible()
    return phone


def close(phone):
    phone.page.close()
    return phone.mend()


def reopen(phone):
    phone.new_tab().goto(phone.table)
    return phone


def landed(phone, table=None):
    return phone.settled().recorded(table).game.hands


@pytest.fixture(scope="module")
def first(browser, old_release, tmp_path_factory):
    """Phones of the first release, each with a whole hand waiting."""
    url = f"sqlite:///{tmp_path_factory.mktemp('first') / 'spades.db'}"
    with Server(url, old_release) as server, phones_on(browser, server) as new_phone:
        phones = {name: begin(new_phone()) for name in ("open", "closed", "disputed")}
        for phone in phones.values():
            enter(phone.cut(), "4 nil 3 3 0 9").says("Hand 1 is waiting on this phone")
        close(phones["closed"])
        close(phones["disputed"])
        server.command = APP
        server.restart()
        yield SimpleNamespace(new_phone=new_phone, **phones)


@pytest.mark.slow
def test_an_open_page_of_the_first_release_posts_its_hand_and_is_told_to_reload(first):
    phone = first.open.mend().poll().says("Reload this page").shows(72, 131)
    expect(phone.key(4)).to_be_hidden()
    phone.follow("Reload this page")
    assert phone.asks("West bids").recorded().totals == [72, 131]


@pytest.mark.slow
def test_a_hand_that_the_first_release_left_in_storage_is_replayed(first):
    phone = reopen(first.closed)
    assert phone.shows(72, 131).settled().recorded().totals == [72, 131]
    assert phone.page.evaluate("Object.keys(localStorage)") == ["spades.table"]


@pytest.mark.slow
def test_a_hand_that_the_first_release_left_is_asked_about_if_the_game_differs(first):
    close(first.new_phone().open(first.disputed.table).tap("3 3 3 3 7").settled())
    phone = reopen(first.disputed).says("Hand 1 was waiting on this phone")
    choose(choose(phone, "Try again"), "Use mine")
    assert phone.shows(72, 131).settled().recorded().totals == [72, 131]
    assert phone.page.evaluate("Object.keys(localStorage)") == ["spades.table"]


@pytest.fixture(scope="module")
def second(browser, second_release, tmp_path_factory):
    """Phones of the second release, each with two hands waiting."""
    url = f"sqlite:///{tmp_path_factory.mktemp('second') / 'spades.db'}"
    with Server(url, second_release) as server, phones_on(browser, server) as new_phone:
        phones = {name: begin(new_phone()) for name in ("open", "open_disputed", "closed")}
        for phone in phones.values():
            enter(phone.cut(), TWO_HANDS).shows(121, 112)
        close(phones["closed"])

        cached = new_phone(host="127.0.0.1").open("/")
        cached.page.wait_for_function("() => navigator.serviceWorker.controller", polling=20)
        enter(begin(cached).cut(), TWO_HANDS).shows(121, 112)

        other = new_phone()
        for phone in (phones["open_disputed"], cached):
            enter(other.open(phone.table), "4 2 3 3 8").settled()
        close(other)
        is_in_dispute(cached.mend().poll())  # The other has yet to hear of its own.

        server.kill()
        cached.disputed = cached.table
        close(enter(begin(cached), "4 2 3 3 8").shows(71, 50))
        server.command = APP
        server.restart()
        yield SimpleNamespace(new_phone=new_phone, cached=cached, **phones)


@pytest.mark.slow
def test_an_open_page_lands_its_hands_and_follows_a_choice_made_on_a_new_one(second):
    old = second.open
    new = second.new_phone().open(old.table).cut().tap("4 2 3 3 8")
    assert landed(old.mend().poll()) == (MINE, SECOND)
    assert landed(choose(new.mend().poll(), "Use mine")) == (THEIRS, SECOND)
    close(new)

    enter(old.poll().shows(122, 111), "3 3 3 3 7").shows(183, 171)
    assert old.settled().recorded().totals == [183, 171]
    choose(old, "Undo").shows(122, 111)
    assert landed(old) == (THEIRS, SECOND)
    close(old)


@pytest.mark.slow
def test_an_open_page_settles_a_dispute_and_shares_its_storage_with_a_new_tab(second):
    phone = is_in_dispute(second.open_disputed.mend().poll())
    old_tab = phone.page
    new_tab = is_in_dispute(reopen(phone)).page
    assert phone.recorded().game.hands == (THEIRS,)

    phone.page = old_tab
    assert landed(choose(phone, "Use mine")) == (MINE, SECOND)
    phone.page = new_tab
    phone.poll().shows(121, 112).tap("3 3 3 3 7").settled()
    new_tab.close()
    phone.page = old_tab
    assert close(phone.poll().shows(182, 172)).recorded(phone.table).totals == [182, 172]


@pytest.mark.slow
def test_a_closed_pages_hands_are_sent_from_any_new_page(second):
    phone = second.closed
    phone.new_tab().goto("/how-to-play")
    assert landed(phone, phone.table) == (MINE, SECOND)
    close(phone.open(phone.table).shows(121, 112))


@pytest.mark.slow
def test_the_cached_app_lands_its_games_and_becomes_the_new_release(second):
    phone = second.cached
    phone.new_tab()
    is_in_dispute(phone.open(phone.disputed))
    assert phone.recorded().game.hands == (THEIRS,)
    assert landed(choose(phone, "Keep theirs")) == (THEIRS, SECOND)
    assert landed(phone, phone.table) == (THEIRS,)

    script = phone.page.locator("script[src]").get_attribute("src")
    phone.page.evaluate("""(async () => {
      const workers = await (await navigator.serviceWorker.ready).update();
      while (workers.installing || workers.waiting) await new Promise((go) => setTimeout(go, 20));
    })()""")
    phone.context.route("**/score/**", lambda route: route.abort())
    kept_page = phone.page.goto(phone.table).text()
    assert (script in kept_page, phone.table.rpartition("/")[2] in kept_page) == (True, False)
    close(phone.shows(71, 50))


@pytest.fixture(scope="module")
def saved_server(browser, tmp_path_factory):
    with Server(saved_database(tmp_path_factory.mktemp("saved"))) as server:
        yield server


@pytest.fixture
def saved(new_phone, saved_server):
    """A phone with the storage that the second release left, and the links to its games."""

    def phone_with(name):
        state, phone = saved_phone(name), new_phone(saved_server).open(SHOWN["scorebook"])
        phone.page.evaluate("(s) => localStorage['spades.table'] = JSON.stringify(s)", state)
        games = sorted(state["games"].values(), key=lambda kept: bool(kept.get("parent")))
        phone.tables = [f"{phone.origin}/score/{kept['key']}" for kept in games]
        return phone

    return phone_with


@pytest.mark.slow
def test_stored_hands_land_with_their_undo_correction_misdeal_and_rulings(saved):
    phone = saved("waiting")
    game = phone.open(*phone.tables).shows(22, 36).settled().recorded().game
    assert (len(game.hands), len(game.misdeals), game.hands[1][1].note) == (2, 1, "table talk")
    assert phone.recorded().totals == [22, 36]


def test_a_stored_draft_is_taken_up_at_the_next_bid(saved):
    phone = saved("draft")
    phone.open(*phone.tables).asks("Di bids").tap("2 3 6")
    assert landed(phone) == (hand("4+3 9, 2+3 4"), SECOND)


def test_a_stored_dispute_is_still_asked_and_the_hand_behind_it_lands(saved):
    phone = saved("dispute")
    assert is_in_dispute(phone.open(*phone.tables)).recorded().game.hands == (THEIRS,)
    assert landed(choose(phone, "Use mine")) == (MINE, SECOND)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "choice", "before", "after"),
    [
        ("halted-by-a-restored-backup", "Put them back", [72, -50], [166, 162]),
        ("halted-by-a-refusal", "Try again", [0, 0], [123, 192]),
    ],
)
def test_a_stored_halt_still_waits_for_the_player(saved, name, choice, before, after):
    phone = saved(name)
    button = phone.open(*phone.tables).page.get_by_role("button", name=choice)
    expect(button).to_be_visible()
    assert phone.recorded().totals == before
    assert phone.press(button).settled().recorded().totals == after


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "totals"), [("rematch", [[522, 424], [54, -70]]), ("begun-offline", [[130, 110]])]
)
def test_a_stored_game_that_the_server_never_heard_of_begins(saved, name, totals):
    phone = saved(name).open("/").settled()
    assert [phone.recorded(table).totals for table in phone.tables] == totals
    phone.open(phone.tables[-1]).shows(*totals[-1])
