"""With no server in reach: an open page on plain HTTP, and the whole app in a secure context."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from spades_score.gamefile import read_game
from tests.browser.phone import expect
from tests.builders import NINE_HANDS, NINE_HANDS_TAPS, game
from tests.servers import APP, ROOT

pytestmark = pytest.mark.slow


def test_a_whole_evening_on_plain_http_lands_once_and_in_order(new_phone, own_server):
    phone = new_phone(own_server).start().asks("Ana bids")
    first = phone.page.url
    own_server.kill()
    phone.context.clear_cookies(name="spades_session")
    phone.tap("4 2 3 3 8 Undo Redo").shows(71, 50).press(phone.row(1)).tap("9").shows(72, -50)
    phone.tap("1 1").menu("Misdeal").choose("Deal again")
    for taps in NINE_HANDS_TAPS[1:]:
        phone.tap(taps)
    phone.says("Ana & Cy win").says("No connection. 9 hands are safe on this phone.")
    phone.press(phone.page.get_by_role("link", name="Print summary"))
    phone.says("Print summary needs the server.").shows(522, 424)

    phone.choose("Rematch").tap("4 2 3 3 9 4 2 2 3 6").press(phone.row(1)).choose("Delete")
    phone.rule("Renege", "Ana & Cy").rule("Adjustment", "Ben & Di", points=25).shows(-60, 77)
    phone.menu("Stop early").choose("Stop the game").says("Ana & Cy 1 Ben & Di 1")
    second = phone.page.url
    phone.choose("Rematch").tap("3 3 3 3 7")

    own_server.restart()
    phone.poll().settled()
    totals = [phone.recorded(url).totals for url in (first, second, phone.page.url)]
    assert totals == [[522, 424], [-60, 77], [61, 60]]
    assert phone.open("/games").page.locator('a[href^="/score/"]').count() == 3


def test_waiting_hands_are_shared_by_two_tabs_and_sent_from_any_page(phone):
    table, first_tab = phone.start().page.url, phone.page
    phone.new_tab()
    phone.open(table).asks("Ana bids").cut().tap("4 2 3 3 9")
    phone.page, second_tab = first_tab, phone.page
    phone.shows(72, -50).tap("4 2 2 3 6")
    for tab in (first_tab, second_tab):
        tab.close()
    phone.mend().new_tab()
    assert phone.open("/how-to-play").settled().recorded(table).totals == [123, 11]


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def test_after_an_older_backup_is_restored_the_phone_offers_what_it_alone_has(
    new_phone, own_server, tmp_path
):
    phone = new_phone(own_server).start().tap("4 2 3 3 9")
    phone.tap("4 2 2 3 6 3 1 3 4 8").settled()
    copy(tmp_path / "spades.db", tmp_path / "backup.db")
    phone.press(phone.row(1)).tap("8 3 1 3 3 7").settled()
    watcher = new_phone(own_server).open(phone.link("watch")).shows(227, 221)
    later = new_phone(own_server).start().tap("4 2 3 3 9").settled()
    copy(tmp_path / "backup.db", tmp_path / "spades.db")
    watcher.poll().shows(185, 61)
    later.page.reload()
    assert read_game(later.saved_file()).totals == [72, -50]
    card = (
        phone.poll()
        .says("The server has hand 1 differently")
        .choose("Use mine")
        .settled()
        .recorded()
    )
    assert (card.played, card.totals) == (4, [227, 221])


def test_a_game_that_is_newer_than_the_backup_stays_on_its_phone_and_is_imported(
    new_phone, own_server, tmp_path
):
    phone = new_phone(own_server).start().tap("4 2 3 3 9").settled()
    first = phone.page.url
    copy(tmp_path / "spades.db", tmp_path / "backup.db")
    phone.menu("Stop early").choose("Stop the game").choose("Rematch").tap("3 3 3 3 7").settled()
    copy(tmp_path / "backup.db", tmp_path / "spades.db")
    phone.poll().says("restored from a backup").page.reload()
    phone.shows(61, 60).says("This phone has the whole game.")
    phone.page.evaluate("""() => {
      const make = URL.createObjectURL;
      URL.createObjectURL = (blob) => make((window.saved = blob));
    }""")
    file = phone.saved_file()
    assert phone.page.evaluate("saved.type") == "application/json"

    phone.says("Another game on this phone needs your choice.").choose("Open it").choose("Use mine")
    phone.says("Another game on this phone is missing from the server.").choose("Open it")
    phone.follow("Import the file")
    phone.upload(file).press(phone.page.get_by_role("link", name="61 to 60"))
    assert phone.at_table().settled().tap("4 2 3 3 9").settled().recorded().played == 2
    assert phone.recorded(first).winner == 0


@pytest.mark.parametrize("page", ["the table", "/games"])
def test_a_hand_outlives_a_browser_that_had_not_written_local_storage_to_disk(phone, page):
    table = phone.start().tap("4 2 3 3").settled().page.url
    on_disk = phone.page.evaluate("({ ...localStorage })") if page == "the table" else {}
    phone.page.route("**/save", lambda route: route.abort())
    phone.tap("9").says("1 hand is safe").open("/healthz")
    phone.page.evaluate(
        "(old) => void (localStorage.clear(), Object.assign(localStorage, old))", on_disk
    )
    phone.page.unroute("**/save")
    with phone.page.expect_response("**/save"):
        phone.open(table if page == "the table" else page)
    assert phone.settled().recorded(table).totals == [72, -50]


def test_a_game_starts_where_session_storage_is_blocked(phone):
    phone.page.add_init_script("""Object.defineProperty(window, "sessionStorage",
      { get() { throw new DOMException("Blocked", "SecurityError") } })""")
    phone.start().tap("4 2 3 3 9").shows(72, -50)


def cached(phone):
    """Call it before leaving the first page: one that loads as the worker starts is never its."""
    phone.page.wait_for_function("() => navigator.serviceWorker.controller", polling=20)
    return phone


def test_after_one_visit_the_app_opens_starts_and_resumes_with_no_server(new_phone, own_server):
    phone = cached(new_phone(own_server, host="127.0.0.1").open("/"))
    own_server.kill()
    phone.start("books").tap("8 6 5 7").shows(130, 110)
    phone.open("/").follow("Resume")
    phone.shows(130, 110).page.reload()
    phone.says("2 hands are safe on this phone.")
    own_server.restart()
    assert phone.poll().settled().recorded().totals == [130, 110]
    phone.open("/games").says("Ana & Cy")

    phone.open("/").page.locator("[name=name0]").fill("Ann")
    phone.page.locator("[name=rules][value=classic]").check()
    own_server.kill()  # With the live page open.
    phone.choose("Start game").says("Ann & Cy").tap("4 2 3 3 9").shows(72, -50)


def test_a_cached_page_does_not_outlive_a_replaced_link(new_phone, own_server):
    owner = new_phone(own_server, host="127.0.0.1").load(game(*NINE_HANDS[:2]))
    guest = cached(new_phone(own_server, host="127.0.0.1").open(owner.page.url))
    owner.follow("Share")
    with owner.page.expect_navigation():
        owner.press(owner.page.locator("#score").get_by_role("button", name="Replace"))
    guest.poll().says("This link opens nothing.")
    own_server.kill()
    guest.page.reload()
    expect(guest.says("This link opens nothing.").key(4)).to_be_hidden()


def test_a_new_release_arrives_whole_at_the_next_visit(new_phone, own_server, tmp_path):
    phone = cached(new_phone(own_server, host="127.0.0.1").open("/")).start()
    own_server.kill()
    phone.tap("4 2 3 3 9")
    for part in ("spades_score", "templates", "static"):
        shutil.copytree(ROOT / part, tmp_path / part)
    with (tmp_path / "static/js/table/table.js").open("a") as script:
        script.write("window.isNewer = true;\n")
    own_server.command = [APP[0], shutil.copy(APP[1], tmp_path)]
    own_server.restart()
    phone.page.add_init_script("""navigator.serviceWorker.oncontrollerchange =
      () => sessionStorage.setItem("updated", 1)""")
    phone.page.reload()
    phone.page.wait_for_function("() => sessionStorage.updated", polling=20)
    assert phone.settled().recorded().totals == [72, -50]
    own_server.kill()
    phone.page.reload()
    assert phone.shows(72, -50).page.evaluate("isNewer")
    releases = """async () => (await (await caches.open("spades")).keys())
      .flatMap(({ url }) => url.match(/assets.\\w+/) ?? [])"""
    assert len(set(phone.page.evaluate(releases))) == 1


def test_no_script_or_style_is_fetched_again_on_a_second_visit(phone):
    phone.start().asks("Ana bids")
    fetched = """performance.getEntriesByType("resource")
      .filter(({ name }) => /\\.(js|css)$/.test(name)).map((each) => each.transferSize)"""
    sizes = phone.open("/").page.evaluate(fetched) + phone.start().page.evaluate(fetched)
    assert set(sizes) == {0}


def test_back_in_reach_a_game_begun_offline_opens_and_lists_show_its_score(new_phone, own_server):
    phone = cached(new_phone(own_server, host="127.0.0.1").open("/"))
    own_server.kill()
    table = phone.start().says("Classic · to 500", "#rules").tap("4 2 3 3 9").page.url
    phone.page.close()
    own_server.restart()
    phone.new_tab()
    phone.open(table).shows(72, -50).settled().page.route("**/save", lambda r: r.abort())
    phone.tap("4 2 2 3 6").page.close()
    phone.new_tab()
    phone.open("/games").says("123")


def test_one_games_failing_request_holds_up_no_other(phone):
    first = phone.start().page.url
    phone.context.route(f"{first}/save", lambda route: route.fulfill(status=502))
    second = phone.tap("4 2 3 3 9").start().page.url
    with phone.page.expect_response(f"{second}/save"):
        phone.tap("4 2 3 3")
    assert phone.recorded(first).totals == [0, 0]


def test_forms_over_the_table_take_a_plus_sign_and_an_automatic_set(phone):
    phone.start().tap("4 2 3 3 9").rule("Adjustment", "Ben & Di", points="+50").shows(72, 0)
    phone.menu("Renege").page.get_by_label("Tricks to lose").fill("0")
    for choice in ("Ana & Cy", "Automatic set"):
        phone.press(phone.page.get_by_role("radio", name=choice))
    phone.choose("Record the renege").shows(-70, 0)
    phone.menu("Stop early").choose("Stop the game").menu("Play on").says("Play on", "#panel h2")


def test_with_the_server_gone_the_game_is_saved_as_a_file_that_completes_it(phone):
    phone.start().tap("4 2 3 3 9").settled().cut().tap("4 2 2 3 6")
    file = phone.saved_file()
    assert read_game(file).totals == [123, 11]
    phone.page.close()
    devtools = phone.context.new_cdp_session(phone.new_tab())
    stores = {"origin": phone.origin, "storageTypes": "local_storage,indexeddb"}
    devtools.send("Storage.clearDataForOrigin", stores)
    phone.mend().new_tab()
    phone.upload(file).says("Updated 1 game").says("123 to 11")


def test_a_start_whose_reply_is_lost_makes_one_game(new_phone):
    phone = cached(new_phone(host="127.0.0.1").open("/"))
    phone.lose_a_reply(lambda url: url.endswith("/?start"))
    phone.choose("Start game").at_table().shows(0, 0).tap("4 2 3 3 9").settled()
    assert phone.lost
    expect(phone.open("/games").says("72").page.locator('a[href^="/score/"]')).to_have_count(1)


def test_a_game_finished_with_no_server_is_on_the_home_page_and_goes_from_it(new_phone, own_server):
    phone = cached(new_phone(own_server, host="127.0.0.1").open("/"))
    own_server.kill()
    table = phone.start().shows(0, 0).tap("4 2 3 3 9").page.url
    phone.menu("Stop early").choose("Stop the game").open("/")
    phone.says("Not sent yet Final: Ana & Cy 72")
    own_server.restart()
    assert phone.settled().recorded(table).winner == 0
    expect(phone.page.get_by_text("Not sent yet")).to_be_hidden()


def test_a_game_that_is_sent_from_the_home_page_is_offered_once(new_phone, own_server):
    phone = cached(new_phone(own_server, host="127.0.0.1").open("/"))
    own_server.kill()
    phone.start().tap("4 2 3 3 9").open("/").says("Resume")
    own_server.restart()
    expect(phone.page.locator("#resume a")).to_have_count(1)
    expect(phone.page.locator(".resume:visible")).to_have_count(1)
