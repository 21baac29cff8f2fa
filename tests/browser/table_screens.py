"""Tours of a game's screens, empty and then full. Each yields a name at each stop."""

from datetime import timedelta

from msgspec.structs import replace

from spades_score.storage.models import now
from tests.builders import NINE_HANDS, entry, game

LONG = [(f"{name} " * 10)[:39] + "x" for name in ("Anastasia", "Bartholomew", "Cyprian")] + [
    "W" * 40
]
BIG = {"players": LONG, "start": [1234, -1234, 1000, -999], "win_score": 5000, "lose_score": None}
RULED = (entry("blind nil+4 1+6", adjust=-30, note="table talk"), entry("6 6", penalty_tricks=3))
FULL = game(*NINE_HANDS[:3], RULED, preset="books", name=LONG[0], **BIG)


def table(phone):
    yield "empty table", phone.start().asks("Ana bids")
    yield "bidding", phone.load(replace(FULL, ends_at=now() + timedelta(minutes=40)))
    yield "menu", phone.press(phone.page.get_by_label("Menu"))
    yield "more", phone.press(phone.page.locator("#more summary"))
    phone.page.keyboard.press("Escape")
    yield "whose nil", phone.tap("nil")
    yield "tricks, undone", phone.tap("Undo 10 4 3 Undo")
    yield "correction", phone.press(phone.row(4))
    for incident in ("Renege", "Adjustment", "Stop early"):
        yield incident, phone.choose("Cancel").menu(incident)
    phone.choose("Cancel").settled().page.route("**/s*/*/*", lambda route: route.abort())
    yield "waiting", phone.tap("3").says("No connection")
    other = phone.context.browser.new_page()
    other.goto(phone.page.url)
    with other.expect_response("**/save"):
        other.locator('[data-key="5"]').click()
    other.close()
    phone.page.unroute("**/s*/*/*")
    yield "conflict", phone.poll().says("differently")
    yield "final", phone.choose("Use mine").menu("Stop early").choose("Stop the game")
    for seats in ("Winners stay", "Swap partners"):
        yield seats, phone.choose(seats)
        phone.choose("Cancel")


def scored(phone):
    """The card, with as much to call out as a hand has. Its timer is stopped."""
    phone.context.add_init_script("""const wait = setTimeout;
      window.setTimeout = (work, ms, ...more) => ms !== 4000 && wait(work, ms, ...more)""")
    yield "two teams", phone.load(game(bags=[9, 9], **BIG)).tap("nil nil 9 2 1 0 4")
    yield "four", phone.load(replace(game(sides=4, **BIG), id="four")).tap("nil 5 5 5 1 3 3")


def night(phone):
    first = phone.load(game(*NINE_HANDS, players=LONG)).page.url
    watch = phone.link("watch")
    phone.choose("Rematch").tap("4 2 3 3 9").menu("Stop early").choose("Stop the game")
    yield "tonight", phone.settled()
    yield "seats", phone.choose("Winners stay")
    phone.choose("Start game").settled().open(first)
    yield "an old game", phone.says("Go to the game in play")
    yield "a rival", phone.choose("Swap partners").choose("Start game").says("different game")
    yield "watching it", phone.open(watch)


def other_pages_of_a_game(phone):
    here, watch = phone.load(FULL).page.url, phone.link("watch")
    for page in ("hands/4", "players", "sheet", "share", "rules/change", "summary", "rules"):
        yield page, phone.open(f"{here}/{page}")
    yield "watch", phone.open(watch)
    phone.open(here).menu("Stop early").choose("Stop the game").settled()
    yield "watch the end", phone.open(watch)
    yield "changes", phone.open(f"{here}/corrections")
    yield "a dead link", phone.open("/score/dead")
    six = [*LONG, "Ed", "Flo"]
    for name, played, taps in [
        ("six", game("2+3 5, 4+nil 6+0, 3+3 6", sides=3, **BIG | {"players": six}), "2 2 2 2 2 2"),
        ("four", game("3 4, nil 1, 5 4, 4 4", sides=4, sets_to_lose=3, **BIG), "3 3 3 3"),
    ]:
        yield name, phone.load(replace(played, id=name)).tap(taps)
        yield f"{name} summary", phone.open(f"{phone.page.url}/summary")
