"""The new-game screen's script."""

import msgspec
import pytest

from spades_score import gamefile
from tests.browser.phone import expect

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
        ([], {"score0": "510", "start_hands": "9", "played_on": "2020-11-20"}),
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
    game = gamefile.read_game(exported).game
    sides = [msgspec.structs.asdict(side) | {"players": [*side.players]} for side in game.sides]
    assert from_script == {
        "rules": vars(game.rules),
        "sides": sides,
        "dealer": game.dealer,
        "start_hands": game.start_hands,
        "played_on": game.played_on and str(game.played_on),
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

    press(phone, "a:has-text('Compare')")
    page.wait_for_url("**/compare")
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
    for day in ("2999-01-01", "0026-01-01"):
        fill(phone, name1="Ben", played_on=day)
        expect(phone.choose("Start game").page.locator("#played_on:invalid")).to_be_focused()
    fill(phone, played_on="2020-11-20")
    page.reload()
    fill(phone, score0="410")
    page.add_init_script("window.meantFor = JSON.parse(sessionStorage.starting ?? '{}').scorebook")
    result = phone.choose("Start game").at_table().says("410").page.url
    assert page.evaluate("meantFor") == mark != ""

    expect(phone.open("/").page.locator(".resume span")).to_have_text(
        [
            "Final: Strauß & Gus 410, Ben & Hal 0",
            "Hand 1: Eli & Gus 0, Flo & Hal 0",
            "Hand 2: Ana & Cy 72, Ben & Di −50",
        ]
    )
    phone.follow("Ana & Cy")
    phone.shows(72, -50)
    own_server.restart()
    assert str(phone.poll().settled().recorded(result).game.played_on) == "2020-11-20"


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
