"""The new-game screen's script."""

import msgspec
import pytest

from spades_score import gamefile
from tests.browser.phone import expect
from tests.builders import game, rules

GAME_FROM_FORM = """async () => {
  const script = document.querySelector("script[type=module]").src;
  const { gameFromForm } = await import(new URL("game-from-form.js", script));
  return gameFromForm(document.querySelector(".seating"));
}"""


def press(phone, selector):
    """With the keyboard, which the guard against double taps leaves alone."""
    target = phone.page.locator(selector)
    target.press("Enter" if selector.startswith(("a", "summary")) else "Space")


def fill(phone, **fields):
    for name, value in fields.items():
        field = phone.page.locator(f'[name="{name}"]')
        is_list = name in ("table", "dealer") or name.endswith("-sign")
        field.select_option(value) if is_list else field.fill(value)


@pytest.mark.parametrize(
    ("ticks", "fields"),
    [
        (["[name=classic-blind_nil_win]"], {"name0": " Ana  B ", "bags1": "7", "dealer": "1"}),
        (
            ["[value=new-york]", '[name=new-york-win_score][value="250"]'],
            {"table": "six", "name4": "Eli", "team2": "Aces", "sets2": "1", "start_hands": "3"},
        ),
        (
            ["[value=tournament]", "[name=tournament-ten_bid_win]"],
            {"team0": "Aces", "table": "three", "score2": "40", "score2-sign": "-"},
        ),
        ([], {"score0": "510", "start_hands": "9"}),
    ],
)
def test_the_script_reads_the_same_game_from_the_form_as_the_server(phone, ticks, fields):
    phone.open("/")
    press(phone, "summary:has-text('More rule sets')")
    press(phone, "summary:has-text('from paper')")
    for selector in ticks:
        press(phone, selector)
    fill(phone, **fields)
    from_script = phone.page.evaluate(GAME_FROM_FORM)
    # The form's own post, whatever a script would do with a tap on its button.
    phone.page.evaluate("document.querySelector('.seating').submit()")
    phone.page.wait_for_url("**/score/*")
    exported = phone.page.evaluate("fetch(`${location.pathname}/export.json`).then(r => r.text())")
    begun = gamefile.read_game(exported).game
    sides = [msgspec.structs.asdict(side) | {"players": [*side.players]} for side in begun.sides]
    assert from_script == {
        "rules": vars(begun.rules),
        "sides": sides,
        "dealer": begun.dealer,
        "start_hands": begun.start_hands,
    }


def test_what_was_typed_outlasts_a_visit_and_the_switches_go_along(phone):
    page = phone.open("/").page
    fill(phone, table="three", name0="Ana", name2="Cy", dealer="0")
    press(phone, '[name=classic-win_score][value="300"]')
    press(phone, "[name=classic-blind_nil_win]")
    line = page.locator(".offer .help").first
    follows = "To 300 · out at −200 · 10 bags cost 100 · nil 100 · blind nil 200"
    expect(line).to_have_text(follows, use_inner_text=True)
    before = page.evaluate(GAME_FROM_FORM)

    phone.follow("Rules card")
    phone.says("First to 300 wins.").says("Blind nil wins or loses 200.").says("17 tricks")
    page.go_back()
    expect(line).to_have_text(follows, use_inner_text=True)
    assert page.evaluate(GAME_FROM_FORM) == before

    page.reload()
    assert page.evaluate(GAME_FROM_FORM) == before

    phone.open("/?rules=mirror")
    expect(page.locator("[value=mirror]")).to_be_in_viewport()
    after = page.evaluate(GAME_FROM_FORM)
    assert (after["rules"]["name"], after["sides"]) == ("Mirror", before["sides"])


def test_a_known_name_is_a_tap_away(phone):
    page = phone.start().open("/").page
    fill(phone, name1="", name2="")
    press(phone, ".known :text('Ben')")
    expect(page.locator("[name=name2]")).to_have_value("Ben")
    press(phone, ".known :text('Cy')")
    expect(page.locator("[name=name1]")).to_have_value("Cy")
    expect(page.locator("[name=dealer]")).to_have_text("Ana dealsCy dealsBen dealsDi deals")


def test_a_name_is_seated_however_it_is_typed(phone):
    page = phone.start(players=["Ana B", "Strauß", "Cy", "Di"]).open("/").page
    fill(phone, name0="", name1="")
    fill(phone, name0="ana  b", name1="STRAUSS")
    expect(page.locator(".known :disabled")).to_have_text(["Ana B", "Strauß"])


def test_the_tables_files_come_while_the_names_are_typed(phone):
    files = """performance.getEntriesByType("resource")
      .filter(({ name }) => /\\.(js|css)$/.test(name))"""
    phone.open("/").page.wait_for_function(
        f"""() => {files}.filter((each) => each.initiatorType === "fetch").length
        === JSON.parse(document.querySelector(".seating").dataset.tableFiles).length""",
        polling=20,
    )
    page = phone.choose("Start game").asks("South bids").page
    assert set(page.evaluate(f"{files}.map((each) => each.transferSize)")) == {0}


@pytest.mark.slow
def test_with_no_server_the_form_is_checked_and_every_game_can_be_resumed(new_phone, own_server):
    phone = new_phone(own_server, host="127.0.0.1").open("/")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller", polling=20)
    page = phone.start().tap("4 2 3 3 9").settled().open("/").page
    phone.start(players=["Eli", "Flo", "Gus", "Hal"]).asks("Eli bids").open("/")
    mark = page.locator("[name=scorebook]").input_value()
    own_server.kill()

    phone.open("/").press(page.locator("summary:has-text('from paper')"))
    fill(phone, name0="Strauß", name1="STRAUSS", name2="Gus", name3="Hal")
    phone.choose("Start game").says("add an initial", ".error")
    fill(phone, name1="Ben", score0="lots")
    expect(phone.choose("Start game").page.locator("#score0:invalid")).to_be_focused()
    page.reload()
    fill(phone, score0="510")
    page.add_init_script("window.meantFor = JSON.parse(sessionStorage.starting ?? '{}').scorebook")
    result = phone.choose("Start game").at_table().says("510").page.url
    assert page.evaluate("meantFor") == mark != ""

    expect(phone.open("/").page.locator(".resume span")).to_have_text(
        [
            "Final: Strauß & Gus 510, Ben & Hal 0",
            "Hand 1: Eli & Gus 0, Flo & Hal 0",
            "Hand 2: Ana & Cy 72, Ben & Di −50",
        ]
    )
    phone.follow("Ana & Cy")
    phone.shows(72, -50)
    own_server.restart()
    assert phone.poll().settled().recorded(result).winner == 0


@pytest.mark.slow
def test_a_game_begun_with_no_server_has_the_rules_that_the_last_one_ended_with(
    new_phone, own_server
):
    phone = new_phone(own_server, host="127.0.0.1").open("/")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller", polling=20)
    table = phone.start("books").page.url
    phone.open(f"{table}/rules/change?bag_limit=").choose("Change the rules").at_table()
    is_kept = """async () => {
      const page = await caches.match("/?offline", { ignoreVary: true });
      return (await page.text()).includes("Last game");
    }"""
    phone.open("/")
    for _ in range(200):
        if phone.page.evaluate(is_kept):
            break
        phone.page.wait_for_timeout(50)
    own_server.kill()

    phone.open("/").says("Last game’s rules")
    press(phone, '[name^=game-][value="350"]')
    begun = phone.choose("Start game").at_table().page.url
    own_server.restart()
    expected = rules("books", bag_limit=None, win_score=350)
    assert phone.poll().settled().recorded(begun).game.rules == expected


def test_the_screen_works_with_session_storage_blocked(phone):
    phone.page.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('Blocked'); } })"
    )
    fill(phone.open("/"), name0="Ana")
    phone.says("Clockwise: Ana, West, North, East.")
    assert phone.faults == []


def test_a_second_tap_on_a_rule_set_misses_the_links_that_move_under_it(phone):
    phone.open("/").rest()
    under_the_finger = """() => {
      document.querySelector("[name=rules][value=books]").click();
      return document.elementFromPoint(80, 550).id;
    }"""
    assert phone.page.evaluate(under_the_finger) == "shield"


def test_players_shows_who_deals_and_bids_next_as_the_order_changes(phone):
    table = phone.load(game("7 7, 6 6", "7 7, 6 6")).page.url
    page = phone.open(f"{table}/players").says("Ben deals. Bidding starts with Cy.").page
    page.get_by_label("Clockwise").select_option(label="Ana, Di, Cy, Ben")
    phone.says("Di deals. Bidding starts with Cy.")
    fill(phone, dealer="1")
    phone.says("Ben deals. Bidding starts with Ana.").choose("Save").asks("Ana bids")


def test_a_result_takes_its_names_its_scores_and_one_tap(phone):
    page = phone.open("/games/result").page
    fill(phone, played_on="2020-11-20")
    for number in range(12):
        fill(phone, team0=f"Aces {number}", team1="Kings", score0="410", score1=f"{number}")
        phone.choose("Add result").says(f"Added: Aces {number} beat Kings, 410 to {number}.")
    phone.open("/records?from=2020-11-20&to=2020-11-20").says("12 finished games")
    page.go_back()
    phone.choose("Undo").says("Took back: Aces 11 beat Kings")


def test_a_fault_that_the_browser_finds_opens_its_section(phone):
    page = phone.open("/").page
    press(phone, "summary:has-text('from paper')")
    fill(phone, score0="lots")
    press(phone, "summary:has-text('from paper')")
    phone.button("Start game").press("Enter")
    expect(page.locator("#score0")).to_be_focused()


def test_with_no_script_back_and_save_enters_a_paper_result_once(new_phone):
    phone = new_phone(java_script_enabled=False).open("/")
    for _ in range(2):
        if not phone.page.locator("#score0").is_visible():
            press(phone, "summary:has-text('from paper')")
        fill(phone, score0="510", score1="300")
        phone.choose("Start game").at_table().page.go_back()
    expect(phone.open("/games").page.locator('a[href^="/score/"]')).to_have_count(1)


def test_play_by_these_opens_on_the_cards_table_whatever_was_typed(phone):
    fill(phone.open("/"), table="two", name0="Ana")
    phone.open("/rules/classic?table=three").follow("Play by these")
    expect(phone.page.locator("[name=table]")).to_have_value("three")
    phone.says("Clockwise: Ana, Player 2, Player 3.")
